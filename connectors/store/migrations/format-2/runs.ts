/** In format 1 runs never overlapped, so they ended in the order in which they began. */
export const RUNS = `
  ALTER TABLE runs ADD COLUMN found_dead TEXT;
  ALTER TABLE runs ADD COLUMN end_order INTEGER;
  UPDATE runs SET found_dead = (SELECT started FROM runs AS later WHERE later.id > runs.id ORDER BY id LIMIT 1)
    WHERE finished IS NULL;
  UPDATE runs SET end_order = id WHERE coalesce(finished, found_dead) IS NOT NULL;
  CREATE UNIQUE INDEX runs_by_end ON runs (end_order);
  CREATE INDEX records_by_run ON records (run);
`;
