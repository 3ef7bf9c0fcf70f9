/**
 * A digest as a mail. Outlook on Windows lays out with Word, and many clients drop style sheets, so the
 * structure is tables, the spacing is their padding, and every style is inline.
 */
import { escapeUTF8 } from "entities/escape";
import type { Digest } from "../digest.ts";
import {
  CREDIT,
  DIARY_HEADING,
  type DiaryDay,
  type Item,
  LICENCE,
  type Line,
  layoutOf,
  type Section,
  type Span,
} from "../layout.ts";

const WIDTH = 660;
const INK = "#1c2430";
const MUTED = "#566070";
const LINK = "#14508c";
const RULE = "#dde2e8";
const WASH = "#f2f4f7";
const SANS = "font-family:'Segoe UI',Helvetica,Arial,sans-serif";
const SERIF = "font-family:Georgia,'Times New Roman',serif";
const SMALL = `${SANS};font-size:13px;line-height:19px`;
const BODY = `${SANS};font-size:15px;line-height:22px;color:${INK}`;

export function digestHtml(digest: Digest): string {
  const { name, period, headline, leading, diary, rest, folded, about } = layoutOf(digest);
  const rows = [
    row(
      `padding:24px 20px 20px;background:${INK}`,
      `<h1 style="margin:0;${SERIF};font-size:24px;line-height:30px;font-weight:normal;color:#ffffff">${escapeUTF8(name)}</h1>` +
        paragraph(
          `margin-top:6px;${SANS};font-size:14px;line-height:20px;color:#d5dce6`,
          `${period}<br>${headline}`,
        ),
    ),
    ...leading.flatMap((section) => sectionRows(section, 18)),
    ...(diary.length > 0 ? [headingRow(DIARY_HEADING), ...diary.map(diaryRow)] : []),
    ...rest.flatMap((section) => sectionRows(section, 16)),
    folded ? row(`padding:20px 20px 0;${SMALL};color:${MUTED}`, folded) : "",
    row(
      `padding:24px 20px;${SANS};font-size:12px;line-height:18px;color:${MUTED}`,
      paragraph("", escapeUTF8(about)) +
        paragraph("margin-top:8px", `${CREDIT} ${span({ text: "Read the licence", link: LICENCE })}.`),
    ),
  ];
  const page = [
    `<!--[if mso]><table role="presentation" width="${WIDTH}" align="center"><tr><td><![endif]-->`,
    table(
      `max-width:${WIDTH}px;margin:0 auto;background:#ffffff;table-layout:fixed;overflow-wrap:break-word`,
      rows,
    ),
    "<!--[if mso]></td></tr></table><![endif]-->",
  ].join("\n");
  return `<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="format-detection" content="telephone=no, date=no">
<title>${escapeUTF8(name)}, ${period}</title>
</head>
<body style="margin:0;padding:0;background:${WASH}">
<div role="main">
${page}
</div>
</body>
</html>
`;
}

function sectionRows({ heading, items }: Section, titleSize: number): string[] {
  return [headingRow(heading), ...items.map((item) => itemRow(item, titleSize))];
}

function headingRow(heading: string): string {
  const style = `margin:0;${SANS};font-size:13px;line-height:18px;letter-spacing:0.6px;text-transform:uppercase;color:${INK}`;
  return row(`padding:10px 20px;background:#e6ebf1`, `<h2 style="${style}">${heading}</h2>`);
}

function itemRow({ title, link, byline, summary, lines }: Item, titleSize: number): string {
  const titleStyle = `margin:0;${SERIF};font-size:${titleSize}px;line-height:${titleSize + 6}px;font-weight:bold`;
  return row(
    `padding:16px 20px;border-bottom:1px solid ${RULE}`,
    [
      `<h3 style="${titleStyle}">${titleLink(title, link)}</h3>`,
      paragraph(`margin-top:4px;${SMALL};color:${MUTED}`, escapeUTF8(byline)),
      summary ? paragraph(`margin-top:8px;${BODY}`, escapeUTF8(summary)) : "",
      ...lines.map(lineHtml),
    ].join("\n"),
  );
}

function lineHtml({ label, spans }: Line, place: number): string {
  const style = `margin-top:${place === 0 ? 8 : 3}px;${SMALL};color:${INK}`;
  return paragraph(style, `<b>${label}:</b> ${spans.map(span).join("; ")}`);
}

function diaryRow({ day, items }: DiaryDay): string {
  const lines = items.map(({ title, link, byline }) =>
    paragraph(
      `margin-top:5px;${SANS};font-size:14px;line-height:20px;color:${MUTED}`,
      `${titleLink(title, link)} (${byline})`,
    ),
  );
  return row(
    `padding:12px 20px;border-bottom:1px solid ${RULE}`,
    paragraph(BODY, `<b>${day}</b>`) + lines.join("\n"),
  );
}

function titleLink(title: string, link: string): string {
  return `<a href="${escapeUTF8(link)}" style="color:${LINK};text-decoration:none">${escapeUTF8(title)}</a>`;
}

function span({ text, link }: Span): string {
  return link
    ? `<a href="${escapeUTF8(link)}" style="color:${LINK}">${escapeUTF8(text)}</a>`
    : escapeUTF8(text);
}

function paragraph(style: string, html: string): string {
  return `<p style="margin:0;${style}">${html}</p>`;
}

function row(style: string, html: string): string {
  return `<tr><td style="${style}">${html}</td></tr>`;
}

function table(style: string, rows: readonly string[]): string {
  return `<table role="presentation" width="100%" cellpadding="0" cellspacing="0" border="0" style="${style}">\n${rows.join("\n")}\n</table>`;
}
