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
  const mention: Mention = {
    id: ids.length === 1 ? ids[0] : null,
    start,
    end,
    text: text.slice(start, end),
    form,
  };
  if (ids.length === 0) return { ...mention, problem: "not in the store" };
  return ids.length > 1 ? { ...mention, problem: "ambiguous", candidates: ids } : mention;
}

export function contradicted({ start, end, text, form }: Mention): Mention {
  return { id: null, start, end, text, form, problem: "contradicted" };
}
