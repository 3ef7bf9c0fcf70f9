/** Whether the path of a row of `sources` ends in this file name. */
function isNamed(name: string): string {
  return `substr(path, -length(${name}) - 1) IN ('/' || ${name}, '\\' || ${name})`;
}

/** Format 1 kept only a file's name. Where namesakes were imported, the run tells which gave each row. */
function pathsOfNamesakes(table: string): string {
  const file = `${table}.file`;
  return `
    UPDATE ${table} SET file = known.path FROM (
      SELECT file, ${table}.run, min(path) AS path
      FROM (SELECT DISTINCT file, run FROM ${table}) AS ${table} JOIN sources ON sources.run = ${table}.run AND ${isNamed(file)}
      WHERE (SELECT count(DISTINCT path) FROM sources WHERE ${isNamed(file)}) > 1
      GROUP BY 1, 2 HAVING count(DISTINCT path) = 1
    ) AS known WHERE known.file = ${file} AND known.run = ${table}.run;`;
}

export const LABELS: string = `
  ALTER TABLE labels ADD COLUMN file TEXT;
  UPDATE labels SET file = source WHERE run IN (SELECT id FROM runs WHERE command = 'positives import');
  ${pathsOfNamesakes("labels")}
  DROP INDEX standing_labels;
  CREATE UNIQUE INDEX standing_labels
    ON labels (document, label_set, source, ifnull(rater, ''), ifnull(date, ''), ifnull(signal, ''), ifnull(url, ''), ifnull(file, ''))
    WHERE withdrawn_in_run IS NULL;

  ${pathsOfNamesakes("listings")}
  DROP INDEX standing_listings;
  CREATE UNIQUE INDEX standing_listings ON listings (body, file) WHERE withdrawn_in_run IS NULL;

  ALTER TABLE hit_counts ADD COLUMN collection TEXT NOT NULL DEFAULT 'legislation';
  ALTER TABLE hit_counts ADD COLUMN file TEXT;
  ALTER TABLE hit_counts ADD COLUMN withdrawn_in_run INTEGER;
  UPDATE hit_counts SET file = provider WHERE run IN (SELECT id FROM runs WHERE command = 'hits import');
`;
