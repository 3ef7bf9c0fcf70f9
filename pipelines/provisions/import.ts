import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import {
  codebookOf,
  type ProvisionRow,
  ProvisionWriter,
  provisionsIn,
} from "../../connectors/store/provisions.ts";
import type { Store } from "../../connectors/store/store.ts";
import { readCodebook } from "../../connectors/tables/codebooks.ts";
import {
  type Column,
  type OpenTable,
  openTable,
  requireRows,
  sheetsNote,
  type TableRow,
  tableSource,
} from "../../connectors/tables/read.ts";
import {
  type Dimension,
  inferDimension,
  labelsIn,
  labelsWritten,
} from "../../transforms/provisions/codebook.ts";
import type { Ledger } from "../../transforms/records/ledger.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { cleanCell } from "../../transforms/tables/cells.ts";
import { nameKey, tidy } from "../../transforms/text/text.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { type JobOptions, writing } from "../runtime/job.ts";
import { runSource } from "../runtime/run-source.ts";
import { type CitedProvision, provisionsOfStatutes } from "./statutes.ts";

export interface ProvisionOptions extends JobOptions {
  /** The set of labelled provisions. Default: `default`. */
  set?: string;
}

export interface ImportProvisionsOptions extends ProvisionOptions {
  /** A table of dimensions and labels, or `example`. Default: the set's, or else what the file's columns show. */
  codebook?: string;
  /** Files or stored instruments, in which to find the text of rows that give only a citation. */
  statutes?: string[];
}

export interface ImportProvisionsResult extends Ledger {
  /** Added, updated or unchanged. */
  imported: number;
  codebook: Dimension[];
}

type ColumnName = "jurisdiction" | "document" | "citation" | "text";

const COLUMNS: Readonly<Record<ColumnName, Column>> = {
  jurisdiction: { names: ["jurisdiction", "state", "country"], required: true },
  document: { names: ["document", "statute", "document id"] },
  citation: { names: ["citation", "id"] },
  text: { names: ["text", "provision", "provision text", "sentence"] },
};
const NOT_A_DIMENSION = /^(?:|id|notes?|comments?|remarks?|coder|doubt|.* confidence)$/i;
const MAX_INFERRED_LABELS = 200;

export async function importProvisions(
  path: string,
  options: ImportProvisionsOptions = {},
): Promise<ImportProvisionsResult> {
  const { set = DEFAULT_LABEL_SET, statutes = [], reporter, signal } = options;
  const table = await openTable(path, COLUMNS, { verbatim: true });
  if (!table.headings.text && !table.headings.citation)
    throw new SiglegError("BAD_INPUT", `${path}: it has no column headed "text" or "citation"`);
  requireRows(path, table.firstRows);
  const given = options.codebook ? await readCodebook(options.codebook) : undefined;
  return writing(options, { command: "provisions import" }, async (store, run) => {
    if (given) requireStillCovered(store, set, given);
    const codebook = given ?? codebookOf(store, set) ?? (await inferCodebook(table, signal));
    const places = codebook.map(({ name }) => placeOf(table, name));
    await requireLabels(table, codebook, places);
    const unread = table.unusedHeadings.filter((heading) => !places.includes(placeOf(table, heading)));
    const notes = [sheetsNote(table), unread.length > 0 && `Not read as dimensions: ${unread.join(", ")}.`];
    for (const note of notes) if (note) reporter?.note(note);

    const cited = groupedBy(await provisionsOfStatutes(store, statutes, signal), ({ citation }) =>
      citationKey(citation),
    );
    const writer = new ProvisionWriter(set, codebook);
    const source = tableSource(table, (row) => readRow(row, codebook, places, cited));
    const ledger = await runSource(store, run, source, { signal }, { save: writer.save });
    writer.finish(store);
    return { ...ledger, imported: ledger.added + ledger.updated + ledger.unchanged, codebook };
  });
}

/** `places` are the columns of the codebook's dimensions. */
function readRow(
  { cells, all, sheet }: TableRow<ColumnName>,
  codebook: readonly Dimension[],
  places: readonly number[],
  cited: ReadonlyMap<string, CitedProvision[]>,
): Reading<ProvisionRow> {
  const failed = (reason: string): Reading<never> => ({ status: "failed", reason });
  const [jurisdiction, document, citation] = [cells.jurisdiction, cells.document, cells.citation].map(
    cleanCell,
  );
  const text = tidy(cells.text);
  if (!jurisdiction) return failed("it has no jurisdiction");
  const [found, other] = cited.get(citationKey(citation)) ?? [];
  if (!text) {
    if (!found)
      return failed(`it has no text${citation && `, and "${citation}" is in none of the --statutes`}`);
    if (other && other.fullText !== found.fullText)
      return failed(`it has no text, and "${citation}" is in several of the --statutes`);
    if (found.problem) return failed(`it has no text, and in ${found.document} ${found.problem}`);
  }
  const labels: ProvisionRow["labels"] = {};
  for (const [i, dimension] of codebook.entries()) {
    if (placeOf(sheet, dimension.name) < 0) continue;
    const names = labelsIn(tidy(all[places[i]] ?? ""), dimension);
    if (typeof names === "string") return failed(names);
    labels[dimension.name] = names.length > 0 || dimension.kind === "multi" ? names : null;
  }
  const provision = { document: document || found?.document || "", citation, text: text || found.fullText };
  return { status: "read", record: { ...provision, jurisdiction: nameKey(jurisdiction), labels } };
}

function placeOf({ header }: { header: readonly string[] }, name: string): number {
  return header.includes(name)
    ? header.indexOf(name)
    : header.findIndex((heading) => nameKey(heading) === nameKey(name));
}

async function* cellsOf(
  table: OpenTable<ColumnName>,
  signal?: AbortSignal,
): AsyncGenerator<readonly string[]> {
  for await (const readings of table.rows()) {
    signal?.throwIfAborted();
    for (const reading of readings) if (reading.status === "read") yield reading.record.all;
  }
}

async function inferCodebook(table: OpenTable<ColumnName>, signal?: AbortSignal): Promise<Dimension[]> {
  const columns = table.unusedHeadings
    .filter((name) => !NOT_A_DIMENSION.test(name))
    .map((name) => ({
      name,
      place: placeOf(table, name),
      cells: new Set<string>(),
      labels: new Set<string>(),
    }));
  for await (const row of cellsOf(table, signal)) {
    for (const { name, place, cells, labels } of columns) {
      const cell = tidy(row[place] ?? "");
      cells.add(cell);
      for (const label of labelsWritten(cell)) labels.add(label.toLowerCase());
      if (labels.size > MAX_INFERRED_LABELS)
        throw new SiglegError(
          "BAD_INPUT",
          `${table.path}: "${name}" has over ${MAX_INFERRED_LABELS} values. Name the dimensions in a --codebook.`,
        );
    }
  }
  return columns.map(({ name, cells }) => inferDimension(name, cells));
}

async function requireLabels(
  table: OpenTable<ColumnName>,
  codebook: readonly Dimension[],
  places: readonly number[],
): Promise<void> {
  for await (const row of cellsOf(table)) if (places.some((place) => row[place]?.trim())) return;
  const names = codebook.map(({ name }) => name).join(", ");
  throw new SiglegError(
    "BAD_INPUT",
    `${table.path}: it has no labels under any dimension of the codebook (${names})`,
  );
}

/** A section is the same with or without the name of its code. */
function citationKey(citation: string): string {
  return citation
    .replace(/^(?!(?:Article|Part|Chapter|Title|Schedule) \S+, )[^§]*§/, "")
    .replace(/[\s§,]+/g, "")
    .replace(/\.$/, "");
}

function requireStillCovered(store: Store, set: string, codebook: readonly Dimension[]): void {
  for (const { labels } of provisionsIn(store, set)) {
    for (const [dimension, names] of Object.entries(labels)) {
      const known = codebook.find(({ name }) => name === dimension)?.labels;
      const lost = names.find((name) => !known?.some((label) => label.name === name));
      if (lost)
        throw new SiglegError(
          "BAD_INPUT",
          `The set "${set}" has provisions whose ${dimension} is "${lost}", which this codebook lacks. Add it, or use another --set.`,
        );
    }
  }
}
