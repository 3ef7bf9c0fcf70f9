import type { Digest } from "../digest.ts";
import { DIARY_HEADING, type DiaryDay, type Item, layoutOf, plainLine, type Section } from "../layout.ts";

/** For a terminal, or the plain part of a mail. Lines are broken only if a width is given. */
export function digestText(digest: Digest, width: number = Number.POSITIVE_INFINITY): string {
  const { name, period, headline, leading, diary, rest, folded, about } = layoutOf(digest);
  const indented = (indent: number, text: string): string =>
    wrapped(text, width - indent)
      .map((line) => " ".repeat(indent) + line)
      .join("\n");
  const itemText = ({ title, link, byline, summary, lines }: Item): string => {
    const details = [
      byline,
      summary,
      ...lines.map(({ label, spans }) =>
        label === "See also" ? `${spans[0].text}: ${spans[0].link}` : plainLine({ label, spans }),
      ),
      link,
    ];
    return [indented(2, title), ...details.flatMap((line) => (line ? indented(4, line) : []))].join("\n");
  };
  const sectionText = ({ heading, items }: Section): string => [heading, ...items.map(itemText)].join("\n\n");
  const dayText = ({ day, items }: DiaryDay): string =>
    [indented(2, day), ...items.map(({ title, byline }) => indented(4, `${title} (${byline})`))].join("\n");
  return [
    `${name}, ${period}\n${headline}`,
    ...leading.map(sectionText),
    ...(diary.length > 0 ? [DIARY_HEADING, ...diary.map(dayText)] : []),
    ...rest.map(sectionText),
    ...(folded ? [folded] : []),
    ...(digest.entries.length > 0 ? [indented(0, about)] : []),
  ].join("\n\n");
}

function wrapped(text: string, width: number): string[] {
  if (text.length <= width) return [text];
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(word);
  }
  return lines;
}
