/** `sigleg/transforms`: pure functions on text, records and matrices. */

export { citationFinder } from "../../transforms/citations/finder.ts";
export { describe } from "../../transforms/digest/description.ts";
export { columnName, encode, fitEncoder } from "../../transforms/features/encoder.ts";
export {
  FEATURES,
  featureReader,
  fitFeatureContext,
  NO_CONTEXT,
} from "../../transforms/features/features.ts";
export { identifyFirms } from "../../transforms/firms/firm-ids.ts";
export { firmKey } from "../../transforms/firms/firm-names.ts";
export { AREAS } from "../../transforms/grades/areas.ts";
export { readClml } from "../../transforms/legislation/clml.ts";
export {
  addRow,
  BLOCKS,
  dotRow,
  selectColumns,
  selectRows,
  sideBySide,
} from "../../transforms/matrix/sparse.ts";
export { fitIdf, tfIdf } from "../../transforms/matrix/tf-idf.ts";
export { candidateIds, linkOf } from "../../transforms/records/identity.ts";
export { merge } from "../../transforms/records/merge.ts";
export { bigrams } from "../../transforms/text/bigrams.ts";
export { lemmatise, splitLemmas } from "../../transforms/text/lemmas.ts";
export { fitTerms, termAt, termCounter } from "../../transforms/text/ngrams.ts";
export type * from "./types.ts";
