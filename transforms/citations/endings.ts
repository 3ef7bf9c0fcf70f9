/** The places where a name may end: at a kind of instrument, with or without a year. */
import { matchAt } from "./landmarks.ts";
import type { TitleIndex } from "./title-index.ts";
import { keyOf } from "./words.ts";

export interface Ending {
  kindEnd: number;
  end: number;
  year?: number;
}

/** Between a kind and its year there may be a footnote's number, but not the end of a sentence or paragraph. */
const BEFORE_YEAR = String.raw`(?:(?!(?<![Rr]egs|REGS)\.\s|\s*\n\s*\n)[\s,.()]{1,40}(?:of |\[?\d\d?\]? )?)?`;
/** A year, perhaps with a footnote's number run on; or a kind that neither a year nor more of a name follows. */
const ENDING = new RegExp(
  String.raw`(?<=((?:19|20)\d\d))(?=\d{0,2}(?!\w))|(?<=(Regulations|Regs|Rules|Order|REGULATIONS))(?!${BEFORE_YEAR}(?:19|20)\d\d|\) [(\d]| \(?(?:N\.?I\b|No\.|Amendment|Northern|Committee|Act|Bill|of Council|in Council))`,
  "y",
);
const KIND_BEFORE_YEAR = new RegExp(`(?<=([A-Za-z]{3,20})(${BEFORE_YEAR}))`, "y");
export const KINDS: ReadonlySet<string> = new Set(["regulations", "order", "rules", "scheme", "ireland"]);

export function* endingsIn(text: string, landmarks: Int32Array, index: TitleIndex): Generator<Ending> {
  for (const end of landmarks) {
    const match = matchAt(ENDING, text, end);
    if (!match) continue;
    const [, digits, loneKind] = match;
    const at = end - (digits ?? loneKind).length;
    if (digits) {
      const [, word = "", gap = ""] = matchAt(KIND_BEFORE_YEAR, text, at) ?? [];
      const [kind, year] = [keyOf(word), Number(digits)];
      if (KINDS.has(kind) || index.hasEnding(kind, year)) yield { kindEnd: at - gap.length, end, year };
    } else if (followsCapital(text, at)) yield { kindEnd: end, end };
  }
}

function followsCapital(text: string, at: number): boolean {
  return /(?:\b(?!The\b)[A-Z][\w’'-]*|\)|etc\.?)\s+$/.test(text.slice(Math.max(0, at - 30), at));
}
