export const DOCUMENTS = `
  CREATE TABLE corpus_credits (
    collection TEXT NOT NULL,
    source TEXT,
    licence TEXT,
    run INTEGER NOT NULL
  );
`;
