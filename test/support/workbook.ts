/** Writes small XLSX files with what read-excel-file's sister package cannot: hidden sheets and links. */
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

const escaped = (text) => String(text).replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const relationships = (kind, targets) =>
  `<Relationships>${targets.map((target, i) => `<Relationship Id="r${i}" Type="${RELATIONS}/${kind}" Target="${escaped(target)}"/>`).join("")}</Relationships>`;

function cellXml(cell, reference) {
  if (cell === null || cell === "") return "";
  if (typeof cell === "bigint" || typeof cell === "number") return `<c r="${reference}"><v>${cell}</v></c>`;
  if (cell.formula && cell.text === undefined)
    return `<c r="${reference}"><f>${escaped(cell.formula)}</f><v/></c>`;
  if (cell.formula)
    return `<c r="${reference}" t="str"><f>${escaped(cell.formula)}</f><v>${escaped(cell.text)}</v></c>`;
  return `<c r="${reference}" t="inlineStr"><is><t>${escaped(cell)}</t></is></c>`;
}

function sheetXml({ rows, merged = [], links = {} }) {
  const body = rows.map(
    (cells, row) =>
      `<row r="${row + 1}">${cells.map((cell, column) => cellXml(cell, `${String.fromCharCode(65 + column)}${row + 1}`)).join("")}</row>`,
  );
  return `<worksheet xmlns:r="${RELATIONS}"><sheetData>${body.join("")}</sheetData>
    <mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join("")}</mergeCells>
    <hyperlinks>${Object.keys(links)
      .map((cell, i) => `<hyperlink ref="${cell}" r:id="r${i}"/>`)
      .join("")}</hyperlinks></worksheet>`;
}

/** Each sheet is `{name, rows, hidden, merged: ["A2:A3"], links: {B2: address}}`. */
export function workbook(...sheets) {
  const zip = new ZipFile();
  const add = (path, xml) => zip.addBuffer(Buffer.from(xml), `xl/${path}`);
  const entries = sheets.map(
    ({ name, hidden }, i) =>
      `<sheet name="${name ?? `Sheet${i + 1}`}" sheetId="${i + 1}" state="${hidden ? "hidden" : "visible"}" r:id="r${i}"/>`,
  );
  add("workbook.xml", `<workbook xmlns:r="${RELATIONS}"><sheets>${entries.join("")}</sheets></workbook>`);
  add(
    "_rels/workbook.xml.rels",
    relationships(
      "worksheet",
      sheets.map((_, i) => `worksheets/${i}.xml`),
    ),
  );
  for (const [i, sheet] of sheets.entries()) {
    add(`worksheets/${i}.xml`, sheetXml(sheet));
    add(`worksheets/_rels/${i}.xml.rels`, relationships("hyperlink", Object.values(sheet.links ?? {})));
  }
  zip.end();
  return buffer(zip.outputStream);
}
