/** A user's regular expressions. They run in RE2, whose time is linear whatever the expression. */
import { messageOf, SiglegError } from "../values/errors.ts";

export interface Pattern {
  source: string;
  test(text: string): boolean;
}

export async function compilePatterns(sources: readonly string[]): Promise<Pattern[]> {
  if (sources.length === 0) return [];
  const { RE2JS } = await import("re2js");
  return sources.map((source) => {
    try {
      const compiled = RE2JS.compile(RE2JS.translateRegExp(source), RE2JS.CASE_INSENSITIVE);
      return { source, test: (text) => compiled.test(text) };
    } catch (cause) {
      const reason = /\(\?<?[=!]|\\[1-9k]/.test(source)
        ? "look-arounds and back-references are not supported"
        : messageOf(cause);
      throw new SiglegError("BAD_INPUT", `the pattern ${source} cannot be used: ${reason}`, { cause });
    }
  });
}
