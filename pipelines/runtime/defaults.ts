export const DEFAULT_STORE = "sigleg.db";
export const DEFAULT_SETTINGS = "sigleg.yaml";

const UNCHECKED: readonly string[] = ["db", "config", "json", "reporter", "now", "signal"];

export function hasOptionsToCheck(options: object): boolean {
  return Object.keys(options).some((name) => !UNCHECKED.includes(name));
}
