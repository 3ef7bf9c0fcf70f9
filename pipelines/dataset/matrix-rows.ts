import { type MatrixLines, matrixLines } from "../../connectors/outputs/matrix-market.ts";
import { type Encoder, encode } from "../../transforms/features/encoder.ts";
import { BLOCKS, sideBySide } from "../../transforms/matrix/sparse.ts";
import { hasView } from "../../transforms/records/records.ts";
import type { DocumentsTask } from "./alongside.ts";

const NO_LEMMAS = { title: "", summary: "", note: "" };

/** The documents' rows of a build's matrix. One that lacks the encoder's view is empty. */
export function matrixRows(encoder: Encoder, { documents, rowsBefore }: DocumentsTask): MatrixLines {
  const design = encode(
    encoder,
    documents.map((document) =>
      hasView(document, encoder.view) ? document : { ...document, facts: {}, lemmas: NO_LEMMAS },
    ),
  );
  return matrixLines(sideBySide(BLOCKS.map((block) => design[block])), rowsBefore);
}
