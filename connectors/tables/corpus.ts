/** A corpus from a table: CSV, XLSX or Parquet. */
import {
  type CorpusColumns,
  columnsToFind,
  featureColumn,
  featureHeadings,
  textColumn,
} from "../../transforms/records/corpus-columns.ts";
import { emptyTally, kindOfColumn, tallyCell } from "../../transforms/records/feature-columns.ts";
import { webLink } from "../../transforms/records/json-rows.ts";
import { isAmbiguousDate, readTableRow, type TableShape } from "../../transforms/records/table-rows.ts";
import { cleanCell } from "../../transforms/tables/cells.ts";
import { dateOrderOf } from "../../transforms/values/dates.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import type { Chunk, Origin } from "../files/chunks.ts";
import { corpusFor } from "../files/file-kinds.ts";
import { type OpenTable, openTable, sheetsNote, type TableRow, tableSource } from "./read.ts";

interface TableChunkOptions extends CorpusColumns {
  corpus?: string;
  onNote?(note: string): void;
}

const ROWS_PER_CHUNK = 500;

export async function* tableChunks(origin: Origin, options: TableChunkOptions): AsyncGenerator<Chunk> {
  const path = origin.source;
  const open = /\.parquet$/i.test(path) ? (await import("./parquet.ts")).openParquet : openTable;
  const table = await open(path, columnsToFind(options), { verbatim: true });
  requireContent(table, options);
  const { shape, hasAmbiguousDates } = await surveyOf(table, options);
  const notes = [sheetsNote(table), columnsNote(table, shape)];
  if (hasAmbiguousDates)
    notes.push(
      `${path}: "${table.headings.date}" does not show whether its days or months come first, so such dates give only their year.`,
    );
  for (const note of notes) if (note) options.onNote?.(note);

  const corpus = corpusFor(path, options.corpus);
  const source = tableSource(table, (row) => readTableRow(row.cells, linkBehind(row), shape));
  for await (const batch of source.read(undefined, {})) {
    for (let at = 0; at < batch.readings.length; at += ROWS_PER_CHUNK) {
      const readings = batch.readings.slice(at, at + ROWS_PER_CHUNK);
      let size = 0;
      for (const reading of readings)
        if (reading.status === "read" && reading.record.form === "corpus")
          size += (reading.record.title?.length ?? 0) + (reading.record.text?.length ?? 0);
      yield { ...origin, kind: "read", readings, size, corpus };
    }
  }
}

/** In a workbook the address often lies behind the title or the id. */
function linkBehind({ links, cells }: TableRow<string>): string | undefined {
  return links && (links.link ?? (cells.link || links.title || links.id));
}

function requireContent({ headings, header, firstRows }: OpenTable<string>, options: CorpusColumns): void {
  const hasFeatures = headings.features !== undefined || featureHeadings(options).length > 0;
  if (!(headings.text ?? headings[textColumn(0)] ?? headings.title) && !hasFeatures)
    throw new SiglegError(
      "BAD_INPUT",
      `it has no column of text or titles. Name one with --text: ${header.join(", ")}`,
    );
  const links = firstRows.map((row) => cleanCell(linkBehind(row) ?? row.cells.link)).filter(Boolean);
  if (options.link !== undefined && links.length > 0 && !links.some(webLink))
    throw new SiglegError(
      "BAD_INPUT",
      `"${headings.link}" holds no web addresses, which begin with http:// or https://`,
    );
}

/** Features and dates such as 01/02/2024 are read by what their whole column shows, which takes a pass of its own. */
async function surveyOf(
  table: OpenTable<string>,
  options: CorpusColumns,
): Promise<{ shape: TableShape; hasAmbiguousDates: boolean }> {
  const tallies = featureHeadings(options).map((given) => ({ given, tally: emptyTally() }));
  const dates = new Set<string>();
  const firstDates = table.firstRows.map(({ cells }) => cleanCell(cells.date)).filter(Boolean);
  const areDatesPlain =
    !table.headings.date || (firstDates.length > 0 && firstDates.every((date) => /^\d{4}/.test(date)));
  if (tallies.length > 0 || !areDatesPlain) {
    for await (const rows of table.rows()) {
      for (const row of rows) {
        if (row.status !== "read") continue;
        const { cells } = row.record;
        for (const { given, tally } of tallies) tallyCell(tally, cleanCell(cells[featureColumn(given)]));
        if (!areDatesPlain) dates.add(cleanCell(cells.date));
      }
    }
  }
  // One impossible date must not hide the order of the rest.
  const possible = [...dates].filter((date) => isAmbiguousDate(date) || dateOrderOf([date]));
  const dateOrder = dateOrderOf(possible);
  const features = tallies.map(({ given, tally }) => ({
    given,
    kind: kindOfColumn(tally, options.category?.includes(given) ?? false),
  }));
  return {
    shape: { headings: table.headings, texts: options.text?.length ?? 0, features, dateOrder },
    hasAmbiguousDates: !dateOrder && possible.some(isAmbiguousDate),
  };
}

function columnsNote(
  { path, headings, unusedHeadings }: OpenTable<string>,
  { features }: TableShape,
): string {
  const kinds = new Map(features.map(({ given, kind }) => [featureColumn(given), kind]));
  const used = Object.entries(headings).map(([column, heading]) =>
    kinds.has(column)
      ? `feature "${heading}" (${kinds.get(column)})`
      : `${column.split(" ")[0]} "${heading}"`,
  );
  const unused = unusedHeadings.map((heading) => `"${heading}"`).join(", ");
  return `${path}: read ${used.join(", ")}.${unused && ` Not used: ${unused}.`}`;
}
