/** What went wrong, for programs to act on. The message says it for people. */
export type ErrorCode =
  /** The options or settings ask for something that cannot be meant. */
  | "USAGE"
  /** A file or record is damaged, ambiguous or of the wrong kind. */
  | "BAD_INPUT"
  /** Input is past a stated limit. */
  | "LIMIT"
  /** A store, instrument, firm, model or part of that name does not exist. */
  | "NOT_FOUND"
  /** The store holds too little for the job. */
  | "TOO_LITTLE_DATA"
  /** A service gave no usable answer. */
  | "NETWORK"
  /** The store is damaged, foreign, too new or out of space. */
  | "STORE"
  /** A file could not be written, or would have overwritten the user's own. */
  | "OUTPUT"
  /** The same job is already running on the store. */
  | "BUSY";

export class SiglegError extends Error {
  override name = "SiglegError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The command line exits with 2. */
export class UsageError extends SiglegError {
  override name = "UsageError";

  constructor(message: string, options?: ErrorOptions) {
    super("USAGE", message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` that sigleg, Node and SQLite put on their errors. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && "code" in error ? String(error.code) : undefined;
}

/** The job's signal stopped it, which is no fault of any file or record. */
export function isAbort(error: unknown): boolean {
  return error instanceof Error && error.name === "AbortError";
}
