import type { Digest } from "../digest.ts";
import {
  CREDIT,
  DIARY_HEADING,
  type DiaryDay,
  type Item,
  LICENCE,
  layoutOf,
  type Section,
  type Span,
} from "../layout.ts";

export function digestMarkdown(digest: Digest): string {
  const { name, period, headline, leading, diary, rest, folded, about } = layoutOf(digest);
  const blocks = [
    `# ${escaped(name)}, ${period}`,
    headline,
    ...leading.map(section),
    ...(diary.length > 0 ? [`## ${DIARY_HEADING}`, diary.map(diaryDay).join("\n")] : []),
    ...rest.map(section),
    ...(folded ? [folded] : []),
    "---",
    escaped(about),
    `${CREDIT} <${LICENCE}>`,
  ];
  return `${blocks.join("\n\n")}\n`;
}

function section({ heading, items }: Section): string {
  return [`## ${heading}`, ...items.map(item)].join("\n\n");
}

function item({ title, link, byline, summary, lines }: Item): string {
  return [
    `- **${span({ text: title, link })}**`,
    escaped(byline),
    ...(summary ? [escaped(summary)] : []),
    ...lines.map(({ label, spans }) => `*${label}:* ${spans.map(span).join("; ")}`),
  ].join("  \n  ");
}

function diaryDay({ day, items }: DiaryDay): string {
  return [`- **${day}**`, ...items.map(({ title, byline }) => `  - ${escaped(title)} (${byline})`)].join(
    "\n",
  );
}

function span({ text, link }: Span): string {
  return link ? `[${escaped(text)}](${link})` : escaped(text);
}

/** At the start of a line, a dash or a number with a stop would begin a list. */
function escaped(text: string): string {
  return text.replace(/[\\`*_[\]<>&|~#!@$]|^[-+=]|(?<=^\d+)[.)]/g, "\\$&");
}
