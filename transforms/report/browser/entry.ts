/// <reference lib="dom" />
import type { Span } from "../../digest/layout.ts";
import type { ReportRow, Wording } from "../row.ts";

/** Draws one entry. Outside text only ever becomes a text node. */
export function drawEntry(row: ReportRow, wording: Wording): HTMLElement {
  const FIRMS_NAMED = 3;
  type Child = Node | string | undefined | false;
  const make = (tag: string, className: string, ...children: Child[]): HTMLElement => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children.flatMap((child) => child || []));
    return element;
  };
  const linked = ({ text, link }: Span): Node | string =>
    link ? Object.assign(make("a", "", text), { href: link, rel: "noreferrer" }) : text;
  const listed = (spans: readonly Span[]): Child[] =>
    spans.flatMap((span, place) => [place > 0 && "; ", linked(span)]);

  const { lines = [], firms = [] } = row;
  const named = firms.slice(0, FIRMS_NAMED).map(({ text }) => text);
  const others = firms.length > named.length ? ` and ${firms.length - named.length} more` : "";
  const quotes = firms.map((firm) => make("p", "", linked(firm), firm.quote && make("q", "", firm.quote)));
  const body = make(
    "div",
    "",
    make("h3", "", linked({ text: row.title, link: row.link })),
    make(
      "p",
      "quiet",
      make("span", "byline", row.byline),
      row.significant && make("b", "flag", wording.significant),
    ),
    row.summary && make("p", "does", row.summary),
    ...lines.map(({ label, spans }) => make("p", "", make("span", "label", `${label}: `), ...listed(spans))),
    firms.length > 0 &&
      make("details", "", make("summary", "", `Cited by ${named.join(", ")}${others}`), ...quotes),
  );
  const item = make("li", row.significant ? "significant" : "", make("span", "score", row.score), body);
  return Object.assign(item, { tabIndex: -1 });
}
