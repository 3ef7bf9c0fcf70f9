/// <reference lib="dom" />
/** These functions run in the reader's browser. Their source is written into the page, so each can use nothing outside itself. */

export interface Entry {
  id: string;
  title: string;
  year: number | null;
  link: string | null;
  score: number;
  significant: boolean;
  reasons: string[];
  subjects: string[];
  firms: { name: string; url: string | null; quote: string | null }[];
}

export function runList(): void {
  const FIRST_PAGE = 10;
  const NEXT_PAGE = 50;
  const byId = <T extends HTMLElement>(id: string): T => document.getElementById(id) as T;
  const make = (tag: string, className: string, ...children: (Node | string)[]): HTMLElement => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...children);
    return element;
  };
  const linked = (text: string, href: string | null): Node | string =>
    href ? Object.assign(make("a", "", text), { href, rel: "noreferrer" }) : text;
  const searchable = (text: string): string =>
    text
      .normalize("NFKD")
      .replace(/[\p{M}'’]/gu, "")
      .toLowerCase();

  const entries: Entry[] = JSON.parse(byId("entries").textContent ?? "");
  const texts = entries.map(({ id, title, reasons, subjects, firms }) =>
    searchable([id, title, ...reasons, ...subjects, ...firms.map(({ name }) => name)].join(" ")),
  );
  const [words, year, subject, only] = ["words", "year", "subject", "only"].map(byId<HTMLInputElement>);
  const [list, more] = ["list", "more"].map(byId);
  let matches: number[] = [];

  const itemOf = (place: number): HTMLElement => {
    const { id, title, link, score, significant, reasons, firms } = entries[place];
    const body = make(
      "div",
      "",
      make("h3", "", linked(title, link)),
      make("p", "quiet", `No. ${place + 1} · ${id}`, significant ? make("b", "flag", "Significant") : ""),
      reasons.length > 0 ? make("p", "", `Why: ${reasons.join(", ")}`) : "",
    );
    if (firms.length > 0) {
      const quotes = firms.map(({ name, url, quote }) =>
        make("p", "", linked(name, url), quote ? make("q", "", quote) : ""),
      );
      const names = firms
        .slice(0, 3)
        .map(({ name }) => name)
        .join(", ");
      body.append(
        make(
          "details",
          "",
          make("summary", "", `Cited by ${names}${firms.length > 3 ? ` and ${firms.length - 3} more` : ""}`),
          ...quotes,
        ),
      );
    }
    return Object.assign(
      make("li", significant ? "significant" : "", make("span", "score", score.toFixed(2)), body),
      { tabIndex: -1 },
    );
  };
  const extend = (count: number): HTMLElement | undefined => {
    const items = matches.slice(list.children.length, list.children.length + count).map(itemOf);
    list.append(...items);
    more.hidden = list.children.length === matches.length;
    byId("count").textContent =
      matches.length > 0
        ? `Showing ${list.children.length.toLocaleString("en-GB")} of ${matches.length.toLocaleString("en-GB")}`
        : "Nothing matches.";
    return items[0];
  };
  const filter = (): void => {
    const sought = searchable(words.value).split(/\s+/);
    const [inYear, onSubject, kind] = [year.value, subject.value, only.value];
    matches = entries.flatMap((entry, place) =>
      (!inYear || String(entry.year) === inYear) &&
      (!onSubject || entry.subjects.includes(onSubject)) &&
      (kind !== "significant" || entry.significant) &&
      (kind !== "cited" || entry.firms.length > 0) &&
      sought.every((word) => texts[place].includes(word))
        ? place
        : [],
    );
    list.replaceChildren();
    extend(FIRST_PAGE);
  };
  byId("filters").addEventListener("input", filter);
  more.addEventListener("click", () => extend(NEXT_PAGE)?.focus());
  filter();
}

export function enableSaving(): void {
  for (const button of document.querySelectorAll("figure button") as unknown as HTMLButtonElement[]) {
    button.addEventListener("click", () => {
      const svg = new XMLSerializer().serializeToString(
        button.closest("figure")?.querySelector("svg") as Node,
      );
      const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      Object.assign(document.createElement("a"), { href, download: button.value }).click();
    });
  }
}
