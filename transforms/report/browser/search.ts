import type { ReportRow } from "../row.ts";

export interface Search {
  finds(row: ReportRow): boolean;
  /** The row is itself the instrument that the search cites. */
  cites(row: ReportRow): boolean;
  hasCitation: boolean;
}

/** Makes searches for every word, "quoted phrase" and citation. A word also finds longer ones that it begins. */
export function searcher(): (words: string) => Search {
  const SERIES = /\b(?:[sw]\.? ?)?s\.? ?[ir]\.? ?(?:no\.? ?)?(?=\d{4})|statutory instrument (?=\d{4})/g;
  const ADDRESS =
    /(?:https?:\/\/|www\.|legislation\.gov\.uk\/|\bid\/)*\b[a-z]{1,4}s[ir]\/(\d{4}\/\d+x?)[^\s"]*/g;
  const YEAR_AND_NUMBER = /\b((?:19|20)\d\d)(?: ?\/ ?|,? no\.? ?)0*(\d+)/g;
  const CITATION = /^\d{4}_\d+x?$/;

  /** Lower-case words between single spaces. A citation in any spelling becomes one word, such as 2013_376. */
  const plain = (text: string): string =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'’]/gu, "")
      .replace(/\s{2,}|[^\S ]/g, " ")
      .replace(ADDRESS, "$1")
      .replace(SERIES, "")
      .replace(YEAR_AND_NUMBER, "$1_$2")
      .replace(/[^\p{L}\p{N}_ ]+/gu, " ")
      .replace(/ {2,}/g, " ")
      .trim();

  const texts = new Map<ReportRow, string>();
  const textOf = (row: ReportRow): string => {
    if (!texts.has(row)) {
      const { id, title, byline, summary, lines = [], areas, subjects, firms = [] } = row;
      const named = [...lines.flatMap(({ spans }) => spans), ...firms].map(({ text }) => text);
      texts.set(row, ` ${plain([id, title, byline, summary, named, areas, subjects].flat().join(" ; "))} `);
    }
    return texts.get(row) as string;
  };

  return (typed: string): Search => {
    const pieces = typed.split(/["“”]/).map(plain);
    const phrases = pieces.filter((piece, place) => place % 2 === 1 && piece !== "");
    const words = pieces.flatMap((piece, place) => (place % 2 === 0 && piece !== "" ? piece.split(" ") : []));
    const citations = [...phrases, ...words].filter((word) => CITATION.test(word));
    const sought = [
      ...phrases.map((phrase) => ` ${phrase} `),
      ...words.map((word) => (CITATION.test(word) ? ` ${word} ` : ` ${word.replace(/(?<=...)s$/, "")}`)),
    ];
    return {
      finds: (row) => sought.every((text) => textOf(row).includes(text)),
      cites: (row) => citations.length > 0 && citations.includes(plain(row.id)),
      hasCitation: citations.length > 0,
    };
  };
}
