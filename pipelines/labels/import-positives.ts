import { basename } from "node:path";
import { checksumOf } from "../../connectors/files/checksums.ts";
import { documentsIn, keyOf } from "../../connectors/store/documents/documents.ts";
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import { addSource } from "../../connectors/store/input-files.ts";
import { addLabel, DEFAULT_LABEL_SET, withdrawSource } from "../../connectors/store/labels/labels.ts";
import { keepReject } from "../../connectors/store/runs.ts";
import { INSTRUMENT_COLUMN } from "../../connectors/tables/columns.ts";
import { readTable, requireRows } from "../../connectors/tables/read.ts";
import { candidateIds } from "../../transforms/records/identity.ts";
import type { Failure } from "../../transforms/records/ledger.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { dateOrderOf, parseDate } from "../../transforms/values/dates.ts";
import type { FinderOptions } from "../citations/finder.ts";
import { requireFeatures } from "../learning/population.ts";
import { type CollectionOptions, chooseCollection, writing } from "../runtime/job.ts";

export interface ImportOptions extends Omit<CollectionOptions, "signal">, FinderOptions {
  /** The label set to add to. Default: `default`. */
  labels?: string;
  /** The heading of the column that names the rater, where it is not a usual one. */
  raterColumn?: string;
  /** The feature that these labels amount to, which training then leaves out. An `AbortSignal` stops the job, as elsewhere. */
  signal?: string | AbortSignal;
  /** First withdraw what a file of this name gave to the set before. */
  replace?: boolean;
}

/** Read = added + unchanged + skipped + failed. */
export interface ImportResult {
  read: number;
  added: number;
  unchanged: number;
  /** Rows that name no instrument at all. */
  skipped: number;
  failed: number;
  withdrawn: number;
  failures: Failure[];
}

const RATER_HEADINGS: readonly string[] = [
  "rater",
  "rater id",
  "rater name",
  "firm",
  "firm id",
  "firm name",
  "law firm",
  "fid",
  "cited by",
  "coder",
];
const ENDS_AS_TITLE = /\b(?:Regulations|Regs|Order|Rules|Scheme)\b.{0,24}\d{4}\W*$/i;
const IMPACT_ASSESSMENT = /\bukia\/\d{4}\//;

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
    if (feature !== undefined) requireFeatures([feature], documentsIn(store, collection));
    const looksLikeId = (cell: string): boolean =>
      collection === LEGISLATION
        ? candidateIds(cell).length > 0 || ENDS_AS_TITLE.test(cell)
        : resolveReference(store, collection, cell) !== undefined;
    const { rows, headings, unusedHeadings } = await readTable(path, {
      id: { names: [...INSTRUMENT_COLUMN.names, "title"], required: true, holds: looksLikeId },
      rater: { names: raterColumn ? [raterColumn] : RATER_HEADINGS, required: raterColumn !== undefined },
      date: { names: ["date", "cited on", "date cited"] },
    });
    requireRows(path, rows);
    if (!headings.rater && unusedHeadings.length > 0) {
      reporter?.note(
        `Each row counts outright. If one of ${unusedHeadings.join(", ")} names the rater, add --rater-column and --replace.`,
      );
    }
    const order = dateOrderOf(rows.map(({ cells }) => cells.date));
    const undated = rows.filter(({ cells }) => cells.date && !parseDate(cells.date, order));
    if (undated.length > 0) {
      const [{ line, cells }] = undated;
      reporter?.note(
        `${path}: ${counted(undated.length, "row")} stay undated; "${cells.date}" on line ${line} names no single day. Write dates as YYYY-MM-DD.`,
      );
    }

    const hasTitles =
      collection === LEGISLATION && rows.some(({ cells }) => cells.id && candidateIds(cells.id).length === 0);
    const find = hasTitles
      ? await (await import("../citations/finder.ts")).loadFinder(store, options)
      : undefined;
    const source = basename(path);
    const result: ImportResult = {
      read: rows.length,
      added: 0,
      unchanged: 0,
      skipped: 0,
      failed: 0,
      withdrawn: 0,
      failures: [],
    };
    store.transaction(() => {
      addSource(store, run, checksumOf(path));
      if (options.replace) result.withdrawn = withdrawSource(store, run, collection, labels, source);
      for (const { line, cells, all } of rows) {
        const mentions = candidateIds(cells.id).length === 0 ? find?.(cells.id) : undefined;
        const cited = distinct((mentions ?? []).flatMap(({ id, candidates }) => candidates ?? id ?? []));
        const id = cited.length === 1 ? cited[0] : resolveReference(store, collection, cells.id);
        const key = id === undefined ? undefined : keyOf(store, collection, id);
        if (key !== undefined) {
          const signal =
            feature ?? (all.some((cell) => IMPACT_ASSESSMENT.test(cell)) ? "impactAssessment" : null);
          const evidence = {
            rater: cells.rater || null,
            source,
            date: parseDate(cells.date, order) ?? null,
            signal,
          };
          result[addLabel(store, run, key, labels, evidence) ? "added" : "unchanged"]++;
        } else if (cells.id === "") {
          result.skipped++;
        } else {
          const isUnreadable = mentions?.length === 0;
          const problem = isUnreadable
            ? 'is not one id, address, title or citation such as "SI 2013/376"'
            : "is not in the store";
          const reason = `"${cells.id}" ${cited.length > 1 ? `could mean ${cited.join(" or ")}` : problem}`;
          result.failed = result.failures.push({ source: path, line, reason });
          keepReject(store, run, { source: `${path}:${line}`, reason, excerpt: all.join("\t") });
        }
      }
    });
    return result;
  });
}
