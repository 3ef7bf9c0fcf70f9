import { closest, distance } from "fastest-levenshtein";

/** What to tell someone who gave a name that is not among those known. */
export function suggestion(given: string, known: readonly string[]): string {
  const near = closest(given, known) ?? "";
  return distance(given, near) <= given.length / 2
    ? `Did you mean "${near}"?`
    : `There are: ${known.join(", ") || "none"}.`;
}
