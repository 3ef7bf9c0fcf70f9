/** Addresses and titles as plain lower-case words, for patterns to match. */

const LANGUAGE = /^[a-z]{2}(?: [a-z]{2})?$/;
const HOME = /^(?:home|index|default)$/;
/** Longer names are cut, so that no pattern is slow. */
const MAX_NAME_CHARACTERS = 200;

export function nameOf(text: string): string {
  return text
    .slice(0, MAX_NAME_CHARACTERS)
    .replace(/%[\dA-F]{2}|(?<=[a-z])(?=[A-Z][a-z])/g, " ")
    .toLowerCase()
    .replaceAll("&", " and ")
    .replace(/[^a-z\d]+/g, " ")
    .trim();
}

/**
 * The parts of a path, without a language, a file's ending or "index". `address` may be a link or a file's path.
 * Its first `skipped` parts name the site, and say nothing of the page.
 */
export function namesInPath(address: string, skipped = 0): string[] {
  const path = address.replace(/^https?:\/\/[^/]*|[?#].*/gs, "").replace(/\.[a-z]{2,5}$/i, "");
  const names = path.split("/").filter(Boolean).slice(skipped).map(nameOf);
  return names.filter((name, at) => name && !HOME.test(name) && !(at < 2 && LANGUAGE.test(name)));
}

export function wordCount(name: string): number {
  return name === "" ? 0 : name.split(" ").length;
}
