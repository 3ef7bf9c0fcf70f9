/** Merging the search index less often makes filling it batch by batch as quick as building it after a load. */
export const DOCUMENTS = `
  CREATE TABLE corpus_credits (
    collection TEXT NOT NULL,
    source TEXT,
    licence TEXT,
    run INTEGER NOT NULL
  );
  INSERT INTO search (search, rank) VALUES ('automerge', 16);
`;
