/** Something in a text that cites an instrument, or looks as if it did. */
export interface Mention {
  /** Null unless exactly one instrument in the store fits. */
  id: string | null;
  /** Offsets in the text, in UTF-16 code units. */
  start: number;
  end: number;
  text: string;
  form: "number" | "url" | "title" | "short title" | "alias";
  /**
   * Why there is no id. `contradicted`: the number belongs to an instrument with a quite different title,
   * or the title comes with a number from another country's series.
   */
  problem?: "ambiguous" | "not in the store" | "contradicted";
  /** What an ambiguous mention may mean. */
  candidates?: string[];
}

export function mentionOf(
  text: string,
  start: number,
  end: number,
  form: Mention["form"],
  ids: string[],
): Mention {
  // Each shape is written out, since an object made by spreading takes several times the memory.
  const written = text.slice(start, end);
  if (ids.length === 1) return { id: ids[0], start, end, text: written, form };
  if (ids.length === 0) return { id: null, start, end, text: written, form, problem: "not in the store" };
  return { id: null, start, end, text: written, form, problem: "ambiguous", candidates: ids };
}

export function contradicted({ start, end, text, form }: Mention): Mention {
  return { id: null, start, end, text, form, problem: "contradicted" };
}
