/** A text without the marks of typesetting that would hide a citation, and the way back to its own offsets. */
import { SUPERSCRIPTS } from "./superscripts.ts";

export interface CleanText {
  text: string;
  /** Where a character of the clean text stands in the original. */
  originalOffset(offset: number): number;
}

const INVISIBLE = String.raw`\u00ad\s*|[\u200b-\u200d\u2060]`;
/** The line's end may have become a space. "Pre- and post-" is no broken word. */
const BROKEN_WORD = String.raw`[-\u2010](?<=[a-z].)(?: ?\r?\n *| )(?!and\b|or\b|to\b)(?=[a-z])`;
/** A line break in an address, unless the address may be whole and a number open the next line. */
const BROKEN_ADDRESS = String.raw`\r?\n(?:(?=[a-z\d.]{0,30}/)|(?<=/\d{4}/\r?\n)(?=\d)|(?<=/\d{1,3}\r?\n)(?=\d{1,3}(?:[)>,;]| [a-z]|\.?\s*$)))(?<=(?:https?:|www\.|\.gov\.uk/)\S{0,80}\r?\n)`;
const CUT = new RegExp(`[${SUPERSCRIPTS}]|${INVISIBLE}|${BROKEN_WORD}|${BROKEN_ADDRESS}`, "g");

export function cleanText(original: string): CleanText {
  const cutAt: number[] = [];
  const cutSoFar: number[] = [];
  let total = 0;
  const text = original.replace(CUT, (cut, at: number) => {
    if (SUPERSCRIPTS.includes(cut)) return " ";
    cutAt.push(at - total);
    total += cut.length;
    cutSoFar.push(total);
    return "";
  });
  const originalOffset = (offset: number): number => {
    let [low, high] = [0, cutAt.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (cutAt[middle] <= offset) low = middle + 1;
      else high = middle;
    }
    return offset + (low > 0 ? cutSoFar[low - 1] : 0);
  };
  return { text, originalOffset };
}
