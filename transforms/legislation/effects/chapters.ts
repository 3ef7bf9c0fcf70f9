const CHAPTER = /^\(?(\d{4}),? ?\(?(c|asp|anaw|asc)\.? ?(\d+)\b/;

/** The id of the Act of that year whose chapter, such as "2006 c. 46", opens the text. */
export function chapterIn(text: string, year: string): string | undefined {
  const [, citedYear, series, number] = CHAPTER.exec(text) ?? [];
  if (citedYear !== year) return undefined;
  return `${series === "c" ? "ukpga" : series}/${year}/${Number(number)}`;
}
