/** From a table's cell to the documents in the store that it names. */
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import { keysById } from "../../connectors/store/labels/imported-rows.ts";
import type { Store } from "../../connectors/store/store.ts";
import { INSTRUMENT_COLUMN } from "../../connectors/tables/columns.ts";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { Mention } from "../../transforms/citations/mention.ts";
import { candidateIds, isNumbered } from "../../transforms/records/identity.ts";
import type { Reading } from "../../transforms/records/readings.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import {
  citationsInCell,
  isPlainReference,
  looksLikeInstrument,
} from "../../transforms/tables/instrument-cells.ts";
import type { Column } from "../../transforms/tables/layout.ts";
import { distinct } from "../../transforms/values/collections.ts";
import type { FinderOptions } from "../citations/finder.ts";

export interface NamedDocument {
  id: string;
  key: number;
}

type Resolved = Reading<NamedDocument[]>;

export interface CellResolver {
  /** The column that names documents of this collection. */
  column: Column;
  /**
   * All that the cell names. It fails if any one is unknown or ambiguous, and is skipped if empty.
   * It is a promise only while the titles are being loaded.
   */
  resolve(cell: string): Resolved | Promise<Resolved>;
}

type Cited = Pick<Mention, "text" | "id" | "candidates" | "problem">;

/** For a long table it is quicker to load every id than to ask for each. */
const LOOK_UPS_BEFORE_LOADING = 10_000;
const TEXTS_REMEMBERED = 50_000;

export function cellResolver(store: Store, collection: string, options: FinderOptions): CellResolver {
  const isLegislation = collection === LEGISLATION;
  const lookUp = documentLookUp(store, collection);
  const remembered = new Map<string, Resolved>();
  let find: CitationFinder | undefined;

  function resolve(cell: string): Resolved | Promise<Resolved> {
    if (cell === "")
      return { status: "skipped", reason: `it names no ${isLegislation ? "instrument" : "document"}` };
    if (!isLegislation || isPlainReference(cell)) {
      const whole = lookUp(cell);
      const record = whole ? [whole] : distinct(cell.split(/\s*[;,|]\s*/)).map(lookUp);
      return record.every((one) => one !== undefined)
        ? { status: "read", record }
        : failed(cell, "is not in the store");
    }
    if (!find) return loadThenResolve(cell);
    const resolved = remembered.get(cell) ?? resolveText(cell, find, lookUp);
    if (remembered.size < TEXTS_REMEMBERED) remembered.set(cell, resolved);
    return resolved;
  }

  async function loadThenResolve(cell: string): Promise<Resolved> {
    find = await (await import("../citations/finder.ts")).loadFinder(store, options);
    return resolve(cell);
  }

  const holds = isLegislation ? looksLikeInstrument : (cell: string): boolean => lookUp(cell) !== undefined;
  return { column: { names: [...INSTRUMENT_COLUMN.names, "title"], required: true, holds }, resolve };
}

type LookUp = (reference: string) => NamedDocument | undefined;

function documentLookUp(store: Store, collection: string): LookUp {
  let lookUps = 0;
  let keys: ReadonlyMap<string, number> | undefined;
  return (reference) => {
    if (++lookUps === LOOK_UPS_BEFORE_LOADING) keys = keysById(store, collection);
    if (!keys) return resolveReference(store, collection, reference);
    const id = collection !== LEGISLATION || keys.has(reference) ? reference : candidateIds(reference)[0];
    const key = keys.get(id);
    // A draft may have been replaced, which only the store can tell.
    const isSettled = key !== undefined && (collection !== LEGISLATION || isNumbered(id));
    return isSettled ? { id, key } : resolveReference(store, collection, reference);
  };
}

function resolveText(cell: string, find: CitationFinder, lookUp: LookUp): Resolved {
  const { references, mentions, problem } = citationsInCell(cell, find);
  if (problem) return failed(cell, problem);
  const cited: Cited[] = [...references.map((text) => ({ text, id: lookUp(text)?.id ?? null })), ...mentions];
  const ids = distinct(cited.flatMap(({ id }) => id ?? []));
  // A number elsewhere in the cell can settle an ambiguous title.
  const unknown = cited.find(({ id, candidates }) => !id && !candidates?.some((one) => ids.includes(one)));
  if (!unknown) return { status: "read", record: ids.flatMap((id) => lookUp(id) ?? []) };
  if (unknown.candidates) return failed(cell, `could mean ${unknown.candidates.join(" or ")}`);
  if (unknown.problem === "contradicted") return failed(cell, "gives a title and a number that do not agree");
  return failed(
    cell,
    cited.length > 1 ? `cites "${unknown.text}", which is not in the store` : "is not in the store",
  );
}

function failed(cell: string, problem: string): Resolved {
  return { status: "failed", reason: `"${cell.slice(0, 300)}" ${problem}` };
}
