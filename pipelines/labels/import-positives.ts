import { basename } from "node:path";
import { documentsIn, keyOf } from "../../connectors/store/documents/documents.ts";
import { replacements } from "../../connectors/store/documents/successions.ts";
import { listingsIn } from "../../connectors/store/labels/firm-listings.ts";
import {
  addLabel,
  DEFAULT_LABEL_SET,
  labelSetScope,
  standingLabel,
} from "../../connectors/store/labels/labels.ts";
import type { Store } from "../../connectors/store/store.ts";
import { openTable, sheetsNote, tableSource } from "../../connectors/tables/read.ts";
import { RATER_HEADINGS } from "../../transforms/firms/rater-cells.ts";
import type { Evidence } from "../../transforms/records/records.ts";
import type { RowChoice } from "../../transforms/tables/row-filter.ts";
import { groupedBy } from "../../transforms/values/collections.ts";
import type { FinderOptions } from "../citations/finder.ts";
import { type CollectionOptions, chooseCollection, writing } from "../runtime/job.ts";
import { cellResolver } from "./cell-resolver.ts";
import { type FileImportResult, importFile, type ReimportOptions } from "./import-file.ts";
import { type PositiveRow, positiveRows } from "./positive-rows.ts";

export interface ImportOptions
  extends Omit<CollectionOptions, "signal">,
    FinderOptions,
    ReimportOptions,
    RowChoice {
  /** The label set to add to. Default: `default`. */
  labels?: string;
  /** The heading of the column that names the rater, where it is not a usual one. */
  raterColumn?: string;
  /** The feature that these labels amount to, which training then leaves out. An `AbortSignal` stops the job, as elsewhere. */
  signal?: string | AbortSignal;
}

/** It counts the table's rows. One that names several instruments or raters is added if any pair is new. */
export type ImportResult = FileImportResult;

/** Adds a table of ids, addresses, citations or titles as evidence of positives. */
export function importPositives(
  path: string,
  { signal, ...rest }: ImportOptions = {},
): Promise<ImportResult> {
  const feature = typeof signal === "string" ? signal : undefined;
  const options = { ...rest, signal: typeof signal === "string" ? undefined : signal };
  return writing(options, { command: "positives import", existing: true }, async (store, run) => {
    const collection = chooseCollection(store, options);
    const { labels = DEFAULT_LABEL_SET, raterColumn, reporter } = options;
    if (feature !== undefined)
      (await import("../learning/population.ts")).requireFeatures([feature], documentsIn(store, collection));
    const resolver = cellResolver(store, collection, options);
    const table = await openTable(path, {
      id: resolver.column,
      rater: {
        names: raterColumn ? [raterColumn] : RATER_HEADINGS,
        required: raterColumn !== undefined,
        isList: true,
      },
      date: { names: ["date", "cited on", "date cited"] },
    });
    const firmNames =
      table.header.length > 1 || table.sheets.length > 1 ? listingsIn(store).map(({ name }) => name) : [];
    const rows = await positiveRows(table, { ...options, resolver, firmNames, feature });

    const source = basename(path);
    const draftsOf = draftLookUp(store, collection);
    const perLabel = <T>(
      row: PositiveRow,
      visit: (key: number, evidence: Omit<Evidence, "id">) => T,
    ): T[] => {
      const { documents, raters, date, signal } = row;
      const results: T[] = [];
      for (const { key } of documents)
        for (const rater of raters) results.push(visit(key, { rater, source, date, signal }));
      return results;
    };
    const result = await importFile(
      store,
      run,
      {
        path,
        source: tableSource(table, rows.read),
        isReadable: true,
        hasDenials: rows.hasDenials,
        scope: labelSetScope(collection, labels),
        save(row, file) {
          const added = perLabel(row, (key, evidence) => addLabel(store, run, key, labels, evidence, file));
          return added.includes(true) ? "added" : "unchanged";
        },
        repeats: (row, file) =>
          perLabel(row, (key, evidence) =>
            [key, ...draftsOf(key)].flatMap((one) => standingLabel(store, one, labels, evidence, file) ?? []),
          ).flat(),
      },
      options,
    );
    for (const note of [sheetsNote(table) ?? [], rows.notes].flat()) reporter?.note(note);
    return result;
  });
}

/** The keys of the drafts that became a document. A row that labelled a draft has not gone once the draft is made. */
function draftLookUp(store: Store, collection: string): (key: number) => number[] {
  let replaced: Map<number | undefined, [string, string][]> | undefined;
  return (key) => {
    replaced ??= groupedBy(replacements(store, collection), ([, made]) => keyOf(store, collection, made));
    return replaced.get(key)?.flatMap(([draft]) => keyOf(store, collection, draft) ?? []) ?? [];
  };
}
