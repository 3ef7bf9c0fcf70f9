import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { escapeUTF8 as text } from "entities";
import { packageFile } from "../../connectors/files/files.ts";
import { svgOf } from "../../connectors/outputs/figures.ts";
import { cellsOf, type Figure, type Study, type StudyTable } from "../../transforms/outputs/study.ts";
import { counted, grouped } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { Ranking } from "../learning/score.ts";
import { type Entry, enableSaving, runList } from "./browser.ts";

export interface PageContent {
  notice?: string;
  /** Absent for a store that holds only provisions. */
  ranking?: Ranking;
  entries: Entry[];
  studies: Study[];
}

/** A longer table starts folded, as does one that a figure already shows. */
const ROWS_UNFOLDED = 14;

export function pageOf({ notice, ranking, entries, studies }: PageContent): string {
  const script = `(${enableSaving})();${ranking ? `(${runList})();` : ""}`;
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`;
  return `<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>Which laws matter · sigleg</title>
<style>${readFileSync(packageFile("data", "report.css"), "utf8")}</style>
</head>
<body>
<header>
<h1>Which laws matter</h1>
${ranking ? `<p>${text(summaryOf(ranking, entries))}</p>` : ""}
${notice ? `<p class="notice">${text(notice)}</p>` : ""}
<nav aria-label="Sections">${ranking ? '<a href="#ranking">The ranking</a>' : ""}${studies.map(({ name, title }) => `<a href="#${text(name)}">${text(title)}</a>`).join("")}</nav>
</header>
<main>
${ranking ? list(entries) : ""}
${studies.map(section).join("\n")}
</main>
<footer class="quiet">Made by sigleg. Legislation is Crown copyright, from legislation.gov.uk under the Open Government Licence v3.0.</footer>
<script id="entries" type="application/json">${JSON.stringify(entries).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}

function summaryOf(ranking: Ranking, entries: readonly Entry[]): string {
  return [
    `${counted(ranking.scored, "instrument")} ranked by ${ranking.model}, which calls ${grouped(ranking.significant)} significant.`,
    entries.length < ranking.scored ? `The top ${grouped(entries.length)} are listed.` : "",
    ranking.unscored.length > 0 ? `${grouped(ranking.unscored.length)} more lack the text to be scored.` : "",
    "A score orders instruments; it is not a probability.",
  ].join(" ");
}

function list(entries: readonly Entry[]): string {
  const years = distinct(entries.flatMap(({ year }) => year ?? [])).sort((a, b) => b - a);
  const subjects = distinct(entries.flatMap((entry) => entry.subjects)).sort();
  return `<section id="ranking">
<h2>The ranking</h2>
<div id="filters" role="search">
<label>Search<input id="words" type="search" placeholder="Title, number, reason or firm"></label>
${select("year", "Year", years.map(String))}
${select("subject", "Subject", subjects)}
${select("only", "Show", ["significant", "cited"])}
</div>
<p id="count" class="quiet" role="status"></p>
<noscript><p>The list needs JavaScript. It loads nothing from the network.</p></noscript>
<ol id="list"></ol>
<button id="more" type="button" hidden>Show more</button>
</section>`;
}

function select(id: string, label: string, choices: readonly string[]): string {
  const options = choices.map((choice) => `<option value="${text(choice)}">${text(choice)}</option>`);
  return `<label>${label}<select id="${id}"><option value="">all</option>${options.join("")}</select></label>`;
}

function section({ name, title, notes, figures, tables }: Study): string {
  return `<section id="${text(name)}">
<h2>${text(title)}</h2>
${notes.map((note) => `<p>${text(note)}</p>`).join("")}
<div class="figures">${figures.map((each) => figure(name, each)).join("")}</div>
${tables
  .filter(({ isData }) => !isData)
  .map((each) => table(each, figures))
  .join("\n")}
</section>`;
}

function figure(study: string, drawn: Figure): string {
  const title = text(drawn.title);
  const save = `<button type="button" value="${text(`${study}-${drawn.name}.svg`)}" aria-label="Save as SVG: ${title}">SVG</button>`;
  return `<figure><figcaption>${title}${save}</figcaption>${svgOf(drawn)}</figure>`;
}

function table(shown: StudyTable, figures: readonly Figure[]): string {
  const [header, ...rows] = cellsOf(shown);
  const isText = Object.keys(shown.rows[0]).map((key) =>
    shown.rows.some((row) => typeof row[key] === "string"),
  );
  const line = (tag: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell, i) => `<${tag}${isText[i] ? "" : ' class="number"'}>${text(cell)}</${tag}>`).join("")}</tr>`;
  const title = text(shown.title);
  const isOpen = rows.length <= ROWS_UNFOLDED && !figures.some(({ name }) => name === shown.name);
  return `<details class="table"${isOpen ? " open" : ""}><summary>${title}</summary>
<div role="region" aria-label="${title}" tabindex="0"><table><thead>${line("th", header)}</thead><tbody>${rows.map((row) => line("td", row)).join("")}</tbody></table></div></details>`;
}
