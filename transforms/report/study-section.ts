import { escapeUTF8 as text } from "entities";
import { cellsOf, type Figure, type Study, type StudyTable } from "../outputs/study.ts";

/** A longer table starts folded, as does one that a figure already shows. */
const ROWS_UNFOLDED = 14;
/** With more columns, a phone shows each row as a block. */
const COLUMNS_ON_A_PHONE = 3;

export function studySection(study: Study, svgOf: (figure: Figure) => string): string {
  const { name, title, notes, figures, tables } = study;
  const shown = tables.filter(({ isData, rows }) => !isData && rows.length > 0);
  return `<section id="${text(name)}">
<h2>${text(title)}</h2>
${notes.map((note) => `<p>${text(note)}</p>`).join("")}
<div class="figures">${figures.map((each) => figure(name, each, svgOf(each))).join("")}</div>
${shown.map((each) => table(each, figures)).join("\n")}
</section>`;
}

function figure(study: string, { name, title }: Figure, svg: string): string {
  const save = `<button type="button" value="${text(`${study}-${name}.svg`)}" aria-label="Save as SVG: ${text(title)}">SVG</button>`;
  return `<figure><figcaption>${text(title)}${save}</figcaption>${svg}</figure>`;
}

function table(shown: StudyTable, figures: readonly Figure[]): string {
  const [header, ...rows] = cellsOf(shown);
  const classes = Object.keys(shown.rows[0]).map((key) =>
    shown.rows.some((row) => typeof row[key] === "string") ? "" : ' class="number"',
  );
  const headings = header.map((heading, i) => `<th${classes[i]}>${text(heading)}</th>`);
  const line = (cells: readonly string[]): string =>
    `<tr>${cells.map((cell, i) => `<td${classes[i]} data-heading="${text(header[i])}">${text(cell)}</td>`).join("")}</tr>`;
  const isOpen = rows.length <= ROWS_UNFOLDED && !figures.some(({ name }) => name === shown.name);
  const width = header.length > COLUMNS_ON_A_PHONE ? ' class="wide"' : "";
  return `<details class="table"${isOpen ? " open" : ""}><summary>${text(shown.title)}</summary>
<div role="region" aria-label="${text(shown.title)}" tabindex="0"><table${width}><thead><tr>${headings.join("")}</tr></thead><tbody>${rows.map(line).join("")}</tbody></table></div></details>`;
}
