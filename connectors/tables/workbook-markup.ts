/** What a workbook says beside its values, and read-excel-file leaves out: hidden sheets, merged cells and links. */
import { posix } from "node:path";
import { buffer } from "node:stream/consumers";
import { Parser } from "htmlparser2";
import yauzl from "yauzl";
import { LimitError, requireExpansion, requireSize } from "../../transforms/values/limits.ts";

/** Rows and columns count from zero, and both ends are included. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface SheetMarkup {
  name: string;
  isHidden: boolean;
  merged: Range[];
  links: { range: Range; address: string }[];
  /** Formulas that were saved without a value, as programs write them, with the text to show for each. */
  uncomputed: { range: Range; text: string }[];
}

type Attributes = Record<string, string>;
type Parts = ReadonlyMap<string, Buffer>;

const WORKBOOK = "xl/workbook.xml";
/** The values are read into rectangles, in which an empty cell takes room too. */
const MAX_CELLS = 10_000_000;
const HYPERLINK = /^=?HYPERLINK\(\s*"([^"]+)"\s*(?:[,;]\s*"((?:[^"]|"")*)"\s*\)|[,;)])/i;
const FORMULAS_TO_READ: readonly string[] = [
  "HYPERLINK(",
  "</f></c>",
  "</f><v/>",
  "</f><v />",
  "</f><v></v>",
];

export async function sheetMarkupOf(bytes: Buffer): Promise<SheetMarkup[]> {
  const parts = await partsOf(bytes);
  const targets = relationshipsOf(parts, WORKBOOK);
  const sheets: SheetMarkup[] = [];
  let cells = 0;
  scan(parts.get(WORKBOOK), (tag, attributes) => {
    const target = targets.get(relationshipId(attributes));
    if (tag !== "sheet" || !target || target.includes("chartsheets/")) return;
    const path = posix.resolve("/xl", target).slice(1);
    const isHidden = /hidden/i.test(attributes.state ?? "");
    if (!isHidden) cells += areaOf(parts.get(path));
    if (cells > MAX_CELLS)
      throw new LimitError(
        `its sheets span more than the limit of 10 million cells. Clear any stray cell far from the data in "${attributes.name}", or save it as CSV`,
      );
    sheets.push({ name: attributes.name, isHidden, ...markupOf(parts, path) });
  });
  return sheets;
}

/** The XML files within the workbook, once their sizes are known to be within the limits. */
async function partsOf(bytes: Buffer): Promise<Parts> {
  const zip = await yauzl.fromBufferPromise(bytes, { lazyEntries: true });
  const parts = new Map<string, Buffer>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(?:xml|rels)$/.test(entry.fileName)) continue;
    unpacked += entry.uncompressedSize;
    requireSize("a workbook", unpacked);
    requireExpansion(bytes.length, unpacked);
    // It fails as soon as an entry outgrows its stated size.
    parts.set(entry.fileName, await buffer(await zip.openReadStreamPromise(entry)));
  }
  return parts;
}

/** How many cells lie above and to the left of the farthest that are filled. */
function areaOf(xml: Buffer | undefined): number {
  let [column, row] = ["", "0"];
  for (const [, letters, digits] of xml
    ?.toString("latin1")
    .matchAll(/ r="([A-Z]{1,3})(\d+)"[^<>]*(?<!\/)>/g) ?? []) {
    if (letters.length > column.length || (letters.length === column.length && letters > column))
      column = letters;
    row = digits;
  }
  const { bottom, right } = rangeOf(column + row);
  return (bottom + 1) * (right + 1);
}

function markupOf(parts: Parts, path: string): Omit<SheetMarkup, "name" | "isHidden"> {
  const xml = parts.get(path) ?? Buffer.alloc(0);
  const addresses = relationshipsOf(parts, path);
  const merged: SheetMarkup["merged"] = [];
  const links: SheetMarkup["links"] = [];
  const uncomputed: SheetMarkup["uncomputed"] = [];
  let cell: Attributes = {};
  let formula = "";
  // Merged cells and links are listed after the cells, which need reading only for their formulas.
  const hasFormulas = FORMULAS_TO_READ.some((sign) => xml.includes(sign));
  scan(
    xml.subarray(hasFormulas ? 0 : Math.max(0, xml.lastIndexOf("sheetData>"))),
    (tag, attributes) => {
      const address = tag === "hyperlink" && addresses.get(relationshipId(attributes));
      if (address) links.push({ range: rangeOf(attributes.ref), address });
      if (tag === "mergeCell") merged.push(rangeOf(attributes.ref));
      if (tag === "c") [cell, formula] = [attributes, ""];
    },
    (tag, text) => {
      if (tag === "f") formula = text;
      if (!formula || !cell.r) return;
      const [, address, shown] = HYPERLINK.exec(formula) ?? [];
      if (tag === "f" && address) links.push({ range: rangeOf(cell.r), address });
      // A formula whose value is a string may have come to an empty one.
      if (tag === "v" && (text || (cell.t === "str" && !address))) formula = "";
      if (tag === "c")
        uncomputed.push({
          range: rangeOf(cell.r),
          text: shown?.replaceAll('""', '"') ?? address ?? `=${formula}`,
        });
    },
  );
  return { merged, links, uncomputed };
}

function relationshipsOf(parts: Parts, path: string): Map<string, string> {
  const targets = new Map<string, string>();
  scan(parts.get(`${posix.dirname(path)}/_rels/${posix.basename(path)}.rels`), (tag, { Id, Target }) => {
    if (tag === "Relationship") targets.set(Id, Target);
  });
  return targets;
}

function relationshipId(attributes: Attributes): string {
  return attributes[Object.keys(attributes).find((name) => name.endsWith(":id")) ?? ""];
}

/** Calls back for each tag, without its prefix, as it opens, and with its text as it closes. */
function scan(
  xml: Buffer | undefined,
  onTag: (tag: string, attributes: Attributes) => void,
  onClose?: (tag: string, text: string) => void,
): void {
  let text = "";
  const unprefixed = (name: string): string => name.slice(name.indexOf(":") + 1);
  const handlers = {
    onopentag(name: string, attributes: Attributes): void {
      text = "";
      onTag(unprefixed(name), attributes);
    },
    ontext(more: string): void {
      text += more;
    },
    onclosetag(name: string): void {
      onClose?.(unprefixed(name), text);
    },
  };
  new Parser(handlers, { xmlMode: true }).end(xml?.toString());
}

/** From "A2:B4" or "A2". */
function rangeOf(reference: string): Range {
  const [first, last = first] = reference.split(":").map((corner) => ({
    row: Number(corner.replace(/\D/g, "")) - 1,
    column:
      [...corner.replace(/[^A-Z]/g, "")].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - 64, 0) - 1,
  }));
  return { top: first.row, left: first.column, bottom: last.row, right: last.column };
}
