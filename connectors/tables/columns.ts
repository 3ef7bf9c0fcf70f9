import { candidateIds } from "../../transforms/records/identity.ts";
import type { Column } from "./read.ts";

/** The column that names the instrument, in any table that users bring. */
export const INSTRUMENT_COLUMN: Column = {
  names: [
    "id",
    "si id",
    "instrument id",
    "instrument",
    "si",
    "si number",
    "statutory instrument",
    "citation",
    "reference",
    "legislation uri",
    "legislation",
    "url",
    "uri",
    "link",
    "document",
  ],
  holds: (cell) => candidateIds(cell).length > 0,
};
