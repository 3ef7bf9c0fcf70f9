/** Nearly every citation has a year or a kind of instrument. A text is searched for those once, and read only there. */

/** In square brackets it dates a law report. */
const YEAR = /(?:19|20)\d\d(?<!\[....)/g;
const KIND = /r(?:eg(?:ulation)?s|ules|der(?<=order))\b/gi;
const CLOSING_LANDMARK = /\b(?:(?:19|20)\d\d|regulations|regs|rules|order)$/i;

/** The offsets, in order, at which a year or a word such as "Regulations" ends. */
export function landmarksIn(text: string): Int32Array {
  const ends: number[] = [];
  // Apart, each pattern can skip ahead; as one, it would stop at every character.
  for (const pattern of [YEAR, KIND]) while (pattern.test(text)) ends.push(pattern.lastIndex);
  return Int32Array.from(ends).sort();
}

export function endsInLandmark(name: string): boolean {
  return CLOSING_LANDMARK.test(name);
}

/** The pattern must be sticky. */
export function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}
