/**
 * The matches of a global pattern that never matches nothing. `matchAll` would copy the pattern for each text,
 * and for a long pattern that costs more than searching a sentence.
 */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
