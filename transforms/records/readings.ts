/** Every record read ends as exactly one of these. */
export type Reading<T> =
  | { status: "read"; record: T }
  | { status: "skipped"; reason: string }
  | { status: "failed"; reason: string; excerpt?: string };

export type SourcedReading<T> = Reading<T> & { source: string; line?: number };

/** A record that was read, and where from. */
export interface Sourced<T> {
  record: T;
  source: string;
  line?: number;
}
