/** Labelled provisions, in named sets that each have one codebook. */
import type { Dimension, LabelledProvision } from "../../transforms/provisions/codebook.ts";
import type { Change } from "../../transforms/records/ledger.ts";
import { getCursor, setCursor } from "./cursors.ts";
import type { Save } from "./sink.ts";
import type { Store } from "./store.ts";

export function codebookOf(store: Store, set: string): Dimension[] | undefined {
  return getCursor<Dimension[]>(store, `codebook ${set}`);
}

/** A row of a table of labels. A dimension is null where its cell is empty, and absent where it has no column. */
export interface ProvisionRow extends Omit<LabelledProvision, "labels"> {
  labels: Record<string, string[] | null>;
}

interface StoredCopy {
  rowid: number;
  citation: string;
  labels: string;
}

/**
 * Saves the rows of one table. A provision that the set has, in the same jurisdiction and document, takes the
 * labels of the dimensions that the table has. A text that the table gives twice is kept twice, so that training
 * can see whether its copies agree.
 */
export class ProvisionWriter {
  readonly #set: string;
  readonly #codebook: readonly Dimension[];
  /** How many copies of each text the table has given, by the first stored copy. */
  readonly #given = new Map<number, number>();
  /** The stored copies that the table has not reached, with its last word on their text. */
  readonly #unreached = new Map<number, { copies: StoredCopy[]; row: ProvisionRow }>();

  constructor(set: string, codebook: readonly Dimension[]) {
    this.#set = set;
    this.#codebook = codebook;
  }

  readonly save: Save<ProvisionRow> = (store, _, records) => {
    if (records.length > 0) setCursor(store, `codebook ${this.#set}`, this.#codebook);
    return records.map(({ record }) => this.#saveRow(store, record));
  };

  /** A correction holds for every copy of its text. */
  finish(store: Store): void {
    store.transaction(() => {
      for (const { copies, row } of this.#unreached.values())
        for (const copy of copies) this.#update(store, copy, row);
    });
  }

  #saveRow(store: Store, row: ProvisionRow): Change {
    const key = [this.#set, row.jurisdiction, row.document, row.text];
    const copies = store.all<StoredCopy>(
      "SELECT rowid, citation, labels FROM provisions WHERE (label_set, jurisdiction, document, text) = (?, ?, ?, ?) ORDER BY rowid",
      ...key,
    );
    const insert = (): number =>
      store.run(
        "INSERT INTO provisions VALUES (?, ?, ?, ?, ?, ?)",
        ...key,
        row.citation,
        this.#merged("{}", row),
      ).key;
    const first = copies[0]?.rowid ?? insert();
    const place = this.#given.get(first) ?? 0;
    this.#given.set(first, place + 1);
    if (place + 1 < copies.length) this.#unreached.set(first, { copies: copies.slice(place + 1), row });
    else this.#unreached.delete(first);
    if (place < copies.length) return this.#update(store, copies[place], row);
    if (place > 0) insert();
    return "added";
  }

  #update(store: Store, copy: StoredCopy, row: ProvisionRow): Change {
    const [citation, labels] = [row.citation || copy.citation, this.#merged(copy.labels, row)];
    if (citation === copy.citation && labels === copy.labels) return "unchanged";
    store.run("UPDATE provisions SET citation = ?, labels = ? WHERE rowid = ?", citation, labels, copy.rowid);
    return "updated";
  }

  #merged(stored: string, row: ProvisionRow): string {
    const labels: ProvisionRow["labels"] = { ...JSON.parse(stored), ...row.labels };
    const coded = this.#codebook.flatMap(({ name }) =>
      Array.isArray(labels[name]) ? [[name, labels[name]]] : [],
    );
    return JSON.stringify(Object.fromEntries(coded));
  }
}

export function provisionsIn(store: Store, set: string): LabelledProvision[] {
  return store
    .all<Record<keyof LabelledProvision, string>>(
      "SELECT jurisdiction, document, text, citation, labels FROM provisions WHERE label_set = ? ORDER BY 1, 2, 3, 4",
      set,
    )
    .map((row) => ({ ...row, labels: JSON.parse(row.labels) }));
}
