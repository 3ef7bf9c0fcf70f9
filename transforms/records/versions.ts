/** Raise one whenever its output could change. Stores then derive that part again, and builds and models say which they had. */
export const VERSIONS = {
  /** From a source to records. */
  parser: 2,
  /** From records to a document. */
  merge: 1,
  lemmas: 1,
  features: 1,
  citations: 2,
} as const;

export type Versions = Record<keyof typeof VERSIONS, number>;
