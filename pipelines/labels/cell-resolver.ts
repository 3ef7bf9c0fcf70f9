/** From a table's cell to the documents in the store that it names. */
import { keyOf } from "../../connectors/store/documents/documents.ts";
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import type { Store } from "../../connectors/store/store.ts";
import { INSTRUMENT_COLUMN } from "../../connectors/tables/columns.ts";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { Mention } from "../../transforms/citations/mention.ts";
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

export interface CellResolver {
  /** The column that names documents of this collection. */
  column: Column;
  /** All that the cell names. It fails if any one is unknown or ambiguous, and is skipped if empty. */
  resolve(cell: string): Promise<Reading<NamedDocument[]>>;
}

type Cited = Pick<Mention, "text" | "id" | "candidates" | "problem">;

const CELLS_REMEMBERED = 200_000;

export function cellResolver(store: Store, collection: string, options: FinderOptions): CellResolver {
  const isLegislation = collection === LEGISLATION;
  const lookUp = (reference: string): string | undefined => resolveReference(store, collection, reference);
  let finder: Promise<CitationFinder> | undefined;

  const named = (ids: readonly string[]): Reading<NamedDocument[]> => ({
    status: "read",
    record: distinct(ids).map((id) => ({ id, key: keyOf(store, collection, id) as number })),
  });

  async function resolveAfresh(cell: string): Promise<Reading<NamedDocument[]>> {
    const failed = (problem: string): Reading<never> => ({
      status: "failed",
      reason: `"${cell}" ${problem}`,
    });
    if (cell === "")
      return { status: "skipped", reason: `it names no ${isLegislation ? "instrument" : "document"}` };
    if (!isLegislation || isPlainReference(cell)) {
      const whole = lookUp(cell);
      const ids = whole === undefined ? cell.split(/\s*[;,|]\s*/).map(lookUp) : [whole];
      return ids.every((id) => id !== undefined) ? named(ids) : failed("is not in the store");
    }
    finder ??= import("../citations/finder.ts").then(({ loadFinder }) => loadFinder(store, options));
    const { references, mentions, problem } = citationsInCell(cell, await finder);
    if (problem) return failed(problem);
    const numbered = references.map((text): Cited => ({ text, id: lookUp(text) ?? null }));
    const cited: Cited[] = [...numbered, ...mentions];
    const ids = cited.flatMap(({ id }) => id ?? []);
    // A number elsewhere in the cell can settle an ambiguous title.
    const unknown = cited.find(({ id, candidates }) => !id && !candidates?.some((one) => ids.includes(one)));
    if (!unknown) return named(ids);
    if (unknown.candidates) return failed(`could mean ${unknown.candidates.join(" or ")}`);
    if (unknown.problem === "contradicted") return failed("gives a title and a number that do not agree");
    return failed(
      cited.length > 1 ? `cites "${unknown.text}", which is not in the store` : "is not in the store",
    );
  }

  const remembered = new Map<string, Promise<Reading<NamedDocument[]>>>();
  return {
    column: {
      names: [...INSTRUMENT_COLUMN.names, "title"],
      required: true,
      holds: isLegislation ? looksLikeInstrument : (cell) => lookUp(cell) !== undefined,
    },
    resolve(cell: string): Promise<Reading<NamedDocument[]>> {
      const reading = remembered.get(cell) ?? resolveAfresh(cell);
      if (remembered.size < CELLS_REMEMBERED) remembered.set(cell, reading);
      return reading;
    },
  };
}
