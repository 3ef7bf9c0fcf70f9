/** A digest as one message for Slack or Teams. One message is sent whole or not at all, so it is cut to fit. */
import { counted } from "../../text/text.ts";
import type { Digest } from "../digest.ts";
import { DIARY_HEADING, type Item, type Line, layoutOf, type Span } from "../layout.ts";

/** How one service writes each part of a message. */
interface ChatStyle {
  mostBytes: number;
  mostBlocks: number;
  heading(text: string): object;
  note(text: string): object;
  item(item: Item): object;
  message(title: string, blocks: object[]): object;
}

const SLACK_SECTION_LENGTH = 3000;
const LONGEST_TITLE = 400;
/** So many of the leading entries keep their details, even at the cost of naming fewer others. */
const ALWAYS_DETAILED = 5;
/** Slack has no escape for its emphasis marks, so they give way to characters that look the same. */
const SLACK_ESCAPES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  "*": "∗",
  _: "ˍ",
  "~": "∼",
  "`": "ˋ",
};

const SLACK: ChatStyle = {
  mostBytes: 12_000,
  mostBlocks: 50,
  heading: (text) => slackSection(`*${slackText(text)}*`),
  note: (text) => ({
    type: "context",
    elements: [{ type: "mrkdwn", verbatim: true, text: slackText(text) }],
  }),
  item({ title, link, byline, summary, lines }) {
    const rows = [
      `*${slackSpan({ text: title, link })}*`,
      ...[byline, summary].flatMap((text) => (text ? slackText(text) : [])),
      ...lines.map(({ label, spans }) => `_${label}:_ ${spans.map(slackSpan).join("; ")}`),
    ];
    while (rows.join("\n").length > SLACK_SECTION_LENGTH) rows.pop();
    return slackSection(rows.join("\n"));
  },
  message: (title, blocks) => ({ text: slackText(title), blocks, unfurl_links: false }),
};

/** Unlike a TextBlock, a TextRun is never read as Markdown. */
const TEAMS: ChatStyle = {
  mostBytes: 26_000,
  mostBlocks: Number.POSITIVE_INFINITY,
  heading: (text) => ({ ...teamsText({ text, weight: "Bolder", size: "Medium" }), spacing: "Large" }),
  note: (text) => teamsText({ text, isSubtle: true, size: "Small" }),
  item: ({ title, link, byline, summary, lines }) => ({
    type: "Container",
    separator: true,
    items: [
      teamsText({ ...teamsSpan({ text: title, link }), weight: "Bolder" }),
      teamsText({ text: byline, isSubtle: true, size: "Small" }),
      ...(summary ? [teamsText({ text: summary })] : []),
      ...lines.map(teamsLine),
    ].map((block) => ({ ...block, spacing: "Small" })),
  }),
  message: (title, body) => ({
    type: "message",
    attachments: [
      {
        contentType: "application/vnd.microsoft.card.adaptive",
        content: {
          $schema: "http://adaptivecards.io/schemas/adaptive-card.json",
          type: "AdaptiveCard",
          version: "1.4",
          speak: title,
          msteams: { width: "Full" },
          body,
        },
      },
    ],
  }),
};

/** The last entries lose their details first, and only then are they counted and not named. */
export function chatMessage(digest: Digest, service: "slack" | "teams"): object {
  const style = service === "slack" ? SLACK : TEAMS;
  const { name, period, headline, leading, diary, rest, folded, about } = layoutOf(digest);
  const diaryItems = diary.flatMap(({ day, items }) =>
    items.map((item) => ({ ...item, byline: `${day} · ${item.byline}`, summary: null, lines: [] })),
  );
  const rows = [...leading, ...rest, { heading: DIARY_HEADING, items: diaryItems }].flatMap(
    ({ heading, items }) =>
      items.map((item, place) => ({
        heading: place === 0 ? [style.heading(heading)] : [],
        item: { ...item, title: item.title.slice(0, LONGEST_TITLE) },
      })),
  );
  const blocksOf = (named: number, detailed: number): object[] => {
    const leftOut = `${counted(rows.length - named, "more item")} did not fit. They are in digest ${digest.number}.`;
    return [
      style.heading(`${name}, ${period}`),
      style.note(headline),
      ...rows
        .slice(0, named)
        .flatMap(({ heading, item }, place) => [
          ...heading,
          style.item(place < detailed ? item : { ...item, summary: null, lines: [] }),
        ]),
      style.note([named < rows.length && leftOut, folded, about].filter(Boolean).join(" ")),
    ];
  };
  const fits = (blocks: object[]): boolean =>
    blocks.length <= style.mostBlocks && Buffer.byteLength(JSON.stringify(blocks)) <= style.mostBytes;
  const leastDetailed = Math.min(leading.flatMap(({ items }) => items).length, ALWAYS_DETAILED);
  let named = 0;
  while (named < rows.length && fits(blocksOf(named + 1, leastDetailed))) named++;
  let detailed = leastDetailed;
  while (detailed < named && fits(blocksOf(named, detailed + 1))) detailed++;
  return style.message(`${name}, ${period}: ${headline}`, blocksOf(named, detailed));
}

/** Without `verbatim`, Slack would turn "@here" in a title into a call. */
function slackSection(text: string): object {
  return { type: "section", text: { type: "mrkdwn", verbatim: true, text } };
}

function slackSpan({ text, link }: Span): string {
  return link ? `<${link}|${slackText(text)}>` : slackText(text);
}

function slackText(text: string): string {
  return text.replace(/[&<>*_~`]/g, (mark) => SLACK_ESCAPES[mark]);
}

function teamsLine({ label, spans }: Line): object {
  const runs = spans.flatMap((span, place) => [{ text: place === 0 ? " " : "; " }, teamsSpan(span)]);
  return teamsText({ text: `${label}:`, weight: "Bolder" }, ...runs);
}

function teamsSpan({ text, link }: Span): object {
  return link ? { text, color: "Accent", selectAction: { type: "Action.OpenUrl", url: link } } : { text };
}

function teamsText(...runs: object[]): object {
  return { type: "RichTextBlock", inlines: runs.map((run) => ({ type: "TextRun", ...run })) };
}
