import { basename } from "node:path";
import {
  hitCountScope,
  importedHitCount,
  saveImportedHitCount,
} from "../../connectors/store/labels/hit-counts.ts";
import {
  type Column,
  openTable,
  sheetsNote,
  type TableRow,
  tableSource,
} from "../../connectors/tables/read.ts";
import type { Change } from "../../transforms/records/ledger.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { parseCount } from "../../transforms/values/numbers.ts";
import { parseDay } from "../../transforms/values/period.ts";
import { PAPER_VARIANTS } from "../../transforms/web/search-queries.ts";
import type { FinderOptions } from "../citations/finder.ts";
import { type CollectionOptions, chooseCollection, timeOf, writing } from "../runtime/job.ts";
import { type CellResolver, cellResolver } from "./cell-resolver.ts";
import { type FileImportResult, importFile, type ReimportOptions } from "./import-file.ts";

export interface ImportHitsOptions extends CollectionOptions, FinderOptions, ReimportOptions {
  /** The day on which the hits were counted. Default: today. */
  counted?: string;
}

export interface ImportHitsResult extends FileImportResult {
  /** How many counts the good rows hold. A row may have one for each variant. */
  counts: number;
}

interface Count {
  id: string;
  variant: string;
  hits: number;
}

const COLUMNS: Record<string, Column> = {
  variant: { names: ["variant", "query variant", "dataset"] },
  hits: { names: ["hits", "hit count", "google hits", "count", "results"] },
  ...Object.fromEntries(PAPER_VARIANTS.map((variant) => [variant, { names: [variant, `${variant} hits`] }])),
};
const CHANGES: readonly Change[] = ["added", "updated", "unchanged"];

/** Adds a table of search hits: a column for each query variant, or `hits` with an optional `variant`. An empty cell is unknown. */
export function importHits(path: string, options: ImportHitsOptions = {}): Promise<ImportHitsResult> {
  return writing(options, { command: "hits import", existing: true }, async (store, run) => {
    const date = options.counted ? parseDay(options.counted) : dayInUk(timeOf(options).toISOString());
    const collection = chooseCollection(store, options);
    const resolver = cellResolver(store, collection, options);
    const table = await openTable<string>(path, { id: resolver.column, ...COLUMNS });
    if (!["hits", ...PAPER_VARIANTS].some((name) => table.headings[name]))
      throw new SiglegError(
        "BAD_INPUT",
        `${path}: it has no column headed "hits", or ${PAPER_VARIANTS.join(", ")}`,
      );
    const origin = { collection, provider: basename(path), date, isDateGiven: options.counted !== undefined };
    let counts = 0;
    const result = await importFile(
      store,
      run,
      {
        path,
        source: tableSource(table, rowReader(resolver)),
        scope: hitCountScope(collection),
        save(row, file) {
          counts += row.length;
          const changes = row.map((count) => saveImportedHitCount(store, run, { ...origin, ...count, file }));
          return CHANGES.find((change) => changes.includes(change)) ?? "unchanged";
        },
        repeats: (row, file) =>
          row.flatMap((count) => importedHitCount(store, { collection, ...count, file })),
      },
      options,
    );
    const note = sheetsNote(table);
    if (note) options.reporter?.note(note);
    return { ...result, counts };
  });
}

function rowReader({ resolve }: CellResolver): (row: TableRow<string>) => Promise<Reading<Count[]>> {
  const firstCounts = new Map<string, number>();
  const failed = (reason: string): Reading<never> => ({ status: "failed", reason });
  return async ({ cells, sheet }) => {
    const documents = await resolve(cells.id);
    if (documents.status !== "read") return documents;
    if (documents.record.length > 1) return failed(`"${cells.id}" names several, and a count is of one`);
    const [{ id }] = documents.record;
    const wide = PAPER_VARIANTS.filter((variant) => sheet.headings[variant]);
    const given =
      wide.length > 0 ? wide.map((name) => [name, cells[name]]) : [[cells.variant || "quoted", cells.hits]];
    const counts: Count[] = [];
    for (const [name, cell] of given.filter(([, cell]) => cell)) {
      const variant = PAPER_VARIANTS.find((known) => nameKey(known) === nameKey(name));
      const hits = parseCount(cell);
      if (!variant) return failed(`"${name}" is not one of ${PAPER_VARIANTS.join(", ")}`);
      if (hits === undefined) return failed(`"${cell}" is not a number of hits`);
      const first = firstCounts.get(`${variant} ${id}`) ?? hits;
      if (first !== hits) return failed(`an earlier row gives ${first} hits for ${id}`);
      counts.push({ id, variant, hits });
    }
    for (const { variant, hits } of counts) firstCounts.set(`${variant} ${id}`, hits);
    return counts.length > 0
      ? { status: "read", record: counts }
      : { status: "skipped", reason: "it gives no count" };
  };
}
