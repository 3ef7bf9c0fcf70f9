/** Recipients may be a list, or one text with commas or semicolons between them, as a mail program takes. */
export function recipientsIn(given: string | string[]): string[] {
  return typeof given === "string" ? given.split(/[,;]/).flatMap((one) => one.trim() || []) : given;
}

/** "Ann <Ann@example.org>" and "ann@example.org" are one reader. */
export function mailboxOf(address: string): string {
  return (/<(.*)>/.exec(address)?.[1] ?? address).trim().toLowerCase();
}
