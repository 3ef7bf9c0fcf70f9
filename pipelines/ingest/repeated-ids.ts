/**
 * The stage that settles rows of a corpus that share an id. The last one counts. A row that would change the
 * store is held back in case a later one overrides it, so that reading the same rows again changes nothing.
 */
import { existsSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { fileOfSource } from "../../connectors/files/file-kinds.ts";
import type { Batch } from "../../connectors/source.ts";
import type { PreparedRecord } from "../../connectors/store/documents/document-rows.ts";
import { type StoredRecord, standingRow } from "../../connectors/store/documents/records.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Sourced, SourcedReading } from "../../transforms/records/readings.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";

export interface RepeatRules {
  /** The rows' sources are paths, which are then stored in full. */
  areFiles?: boolean;
  /** The corpus was named after its file, so a row from another file of that name may well be another document. */
  guardsNamesakes?: boolean;
  onNote(note: string): void;
}

type Row = Sourced<PreparedRecord> & { status: "read" };
type Readings = SourcedReading<PreparedRecord>[];

/** Past this the held rows are saved. The last row still counts, but a rerun saves the earlier one too. */
const MAX_HELD_BYTES = 16 * 1024 * 1024;

export function oneRowPerId<State = never>(
  store: Store,
  rules: RepeatRules,
): (batches: AsyncIterable<Batch<PreparedRecord, State>>) => AsyncGenerator<Batch<PreparedRecord, State>> {
  return async function* (batches) {
    const rows = new RowsById(store, rules);
    try {
      for await (const { readings, state } of batches) {
        const settled = rows.settle(readings);
        // A state stands for all the rows before it, so none may be left behind.
        const releases = state !== undefined || rows.heldBytes > MAX_HELD_BYTES;
        yield { readings: releases ? settled.concat(rows.release()) : settled, state };
      }
    } catch (error) {
      // What was read before a source broke is kept.
      yield { readings: rows.release() };
      throw error;
    }
    yield { readings: rows.release() };
    for (const note of rows.notes()) rules.onNote(note);
  };
}

class RowsById {
  heldBytes = 0;
  readonly #store: Store;
  readonly #rules: RepeatRules;
  readonly #held = new Map<string, Row>();
  readonly #seen = new Set<string>();
  readonly #repeats: { count: number; first?: Row } = { count: 0 };
  readonly #vanishedFiles = new Set<string>();
  readonly #fullPath = remembering((source: string) => resolve(source));
  readonly #exists = remembering((source: string) => existsSync(fileOfSource(source)));

  constructor(store: Store, rules: RepeatRules) {
    this.#store = store;
    this.#rules = rules;
  }

  /** The readings that may be saved now. */
  settle(readings: readonly SourcedReading<PreparedRecord>[]): Readings {
    const settled: Readings = [];
    const ready = new Map<string, Row>();
    for (const reading of readings) {
      if (reading.status !== "read" || reading.record.collection === LEGISLATION) {
        settled.push(reading);
        continue;
      }
      const row = this.#rules.areFiles ? { ...reading, source: this.#fullPath(reading.source) } : reading;
      const { collection, body, row: document } = row.record;
      const key = `${collection}\0${document.id}`;
      const earlier = ready.get(key) ?? this.#held.get(key);
      const stored = standingRow(this.#store, collection, document.id);
      const rival = earlier ? { source: earlier.source, body: earlier.record.body } : stored;
      const reason = rival && this.#objection(row, rival);
      if (reason) {
        settled.push({ status: "failed", source: reading.source, line: row.line, reason, excerpt: body });
        continue;
      }
      if (this.#seen.has(key)) {
        this.#repeats.count++;
        this.#repeats.first ??= reading;
      }
      this.#seen.add(key);
      if (earlier) {
        settled.push({ status: "skipped", source: earlier.source, reason: "a later row has the same id" });
        ready.delete(key);
        this.#held.delete(key);
      }
      const isChange = stored !== undefined && stored.body !== body;
      (isChange ? this.#held : ready).set(key, row);
      if (isChange) this.heldBytes += body.length;
    }
    return settled.concat([...ready.values()]);
  }

  release(): Readings {
    const rows = [...this.#held.values()];
    this.#held.clear();
    this.heldBytes = 0;
    return rows;
  }

  notes(): string[] {
    const notes = [...this.#vanishedFiles].map(
      (file) => `Rows that came from ${file}, which is gone, were replaced by those of the same ids.`,
    );
    const { count, first } = this.#repeats;
    if (!first) return notes;
    const place = `${first.source}${first.line ? `, line ${first.line}` : ""}`;
    return [
      ...notes,
      `${counted(count, "row")} had the id of an earlier one, such as "${first.record.row.id}" (${place}). Only the last row of each id counts.`,
    ];
  }

  /** Why a row may not replace the one that has its id, if it may not. */
  #objection({ source, record }: Row, rival: Pick<StoredRecord, "source" | "body">): string | undefined {
    if (!this.#rules.guardsNamesakes || rival.body === record.body) return undefined;
    const other = this.#fullPath(rival.source);
    if (other === source) return undefined;
    if (this.#exists(other))
      return `the id "${record.row.id}" already came from ${other}. Give --corpus a new name to keep the files apart, or --corpus ${record.collection} to replace the row`;
    if (isAbsolute(rival.source)) this.#vanishedFiles.add(other);
    return undefined;
  }
}

/** Rows are many and their files few. */
function remembering<T>(about: (source: string) => T): (source: string) => T {
  const answers = new Map<string, T>();
  return (source) => {
    if (!answers.has(source)) answers.set(source, about(source));
    return answers.get(source) as T;
  };
}
