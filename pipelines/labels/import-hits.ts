import { basename } from "node:path";
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import { addHitCount } from "../../connectors/store/labels/hit-counts.ts";
import { INSTRUMENT_COLUMN } from "../../connectors/tables/columns.ts";
import { type Column, readTable, requireRows } from "../../connectors/tables/read.ts";
import type { Failure } from "../../transforms/records/ledger.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { parseCount } from "../../transforms/values/numbers.ts";
import { parseDay } from "../../transforms/values/period.ts";
import { PAPER_VARIANTS } from "../../transforms/web/search-queries.ts";
import { type JobOptions, timeOf, writing } from "../runtime/job.ts";

export interface ImportHitsOptions extends JobOptions {
  /** The day on which the hits were counted. Default: today. */
  counted?: string;
}

export interface ImportHitsResult {
  counts: number;
  failed: number;
  failures: Failure[];
}

const COLUMNS: Record<string, Column> = {
  id: { ...INSTRUMENT_COLUMN, required: true },
  variant: { names: ["variant", "query variant", "dataset"] },
  hits: { names: ["hits", "hit count", "google hits", "count", "results"] },
  ...Object.fromEntries(PAPER_VARIANTS.map((variant) => [variant, { names: [variant, `${variant} hits`] }])),
};

/** Adds a table of search hits: a column for each query variant, or `hits` with an optional `variant`. An empty cell is unknown. */
export function importHits(path: string, options: ImportHitsOptions = {}): Promise<ImportHitsResult> {
  const date = options.counted ? parseDay(options.counted) : dayInUk(timeOf(options).toISOString());
  return writing(options, { command: "hits import", existing: true }, async (store, run) => {
    const { rows, headings } = await readTable(path, COLUMNS);
    requireRows(path, rows);
    const wide = PAPER_VARIANTS.filter((variant) => headings[variant]);
    if (wide.length === 0 && !headings.hits)
      throw new Error(`${path}: it has no column headed "hits", or ${PAPER_VARIANTS.join(", ")}`);
    const failures: Failure[] = [];
    let counts = 0;
    store.transaction(() => {
      for (const { line, cells } of rows) {
        const fail = (reason: string): number => failures.push({ source: path, line, reason });
        const id = resolveReference(store, LEGISLATION, cells.id);
        if (!id) {
          fail(`"${cells.id}" is not in the store`);
          continue;
        }
        const given =
          wide.length > 0
            ? wide.map((name) => [name, cells[name]])
            : [[cells.variant || "quoted", cells.hits]];
        for (const [name, cell] of given.filter(([, cell]) => cell)) {
          const variant = PAPER_VARIANTS.find((known) => nameKey(known) === nameKey(name));
          const hits = parseCount(cell);
          if (!variant) fail(`"${name}" is not one of ${PAPER_VARIANTS.join(", ")}`);
          else if (hits === undefined) fail(`"${cell}" is not a number of hits`);
          else {
            addHitCount(store, run, id, {
              provider: basename(path),
              variant,
              query: "",
              date,
              hits,
              isLowerBound: false,
            });
            counts++;
          }
        }
      }
    });
    return { counts, failed: failures.length, failures };
  });
}
