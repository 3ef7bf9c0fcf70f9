/// <reference lib="dom" />
import type { Linked, ReportRow, Wording } from "../row.ts";

/** Draws one entry. Outside text only ever becomes a text node. */
export function drawEntry(row: ReportRow, wording: Wording): HTMLElement {
  const FIRMS_NAMED = 3;
  type Child = Node | string | undefined | false;
  const make = (tag: string, className: string, ...children: Child[]): HTMLElement => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children.flatMap((child) => child || []));
    return element;
  };
  const linked = ({ name, link }: Linked): Node | string =>
    link ? Object.assign(make("a", "", name), { href: link, rel: "noreferrer" }) : name;
  const between = (separator: string, children: Child[]): Child[] =>
    children.filter(Boolean).flatMap((child, place) => (place > 0 ? [separator, child] : [child]));

  const { affects = [], details = [], areas = [], reasons = [], firms = [] } = row;
  const memorandum = row.memorandum && linked({ name: "Explanatory memorandum", link: row.memorandum });
  const facts = between(" · ", [...details, areas.map((area) => wording.areas[area]).join("; "), memorandum]);
  const named = firms.slice(0, FIRMS_NAMED).map(({ name }) => name);
  const others = firms.length > named.length ? ` and ${firms.length - named.length} more` : "";
  const quotes = firms.map((firm) => make("p", "", linked(firm), firm.quote && make("q", "", firm.quote)));
  const body = make(
    "div",
    "",
    make("p", "citation", row.citation ?? row.id, row.significant && make("b", "flag", wording.significant)),
    make("h3", "", linked({ name: row.title, link: row.link })),
    row.summary && make("p", "does", row.summary),
    ...affects.map(({ relation, laws }) =>
      make("p", "", make("span", "relation", `${relation} `), ...between("; ", laws.map(linked))),
    ),
    facts.length > 0 && make("p", "quiet", ...facts),
    ...reasons.map((reason) => make("p", "reason", reason)),
    firms.length > 0 &&
      make("details", "", make("summary", "", `Cited by ${named.join(", ")}${others}`), ...quotes),
  );
  const item = make("li", row.significant ? "significant" : "", make("span", "score", row.score), body);
  return Object.assign(item, { tabIndex: -1 });
}
