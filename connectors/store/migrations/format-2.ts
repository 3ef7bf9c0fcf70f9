/** In format 1 runs never overlapped, so they ended in the order in which they began. */
const RUNS = `
  ALTER TABLE runs ADD COLUMN found_dead TEXT;
  ALTER TABLE runs ADD COLUMN end_order INTEGER;
  UPDATE runs SET found_dead = (SELECT started FROM runs AS later WHERE later.id > runs.id ORDER BY id LIMIT 1)
    WHERE finished IS NULL;
  UPDATE runs SET end_order = id WHERE coalesce(finished, found_dead) IS NOT NULL;
  CREATE UNIQUE INDEX runs_by_end ON runs (end_order);
  CREATE INDEX records_by_run ON records (run);
`;

/** Merging the search index less often makes filling it batch by batch as quick as building it after a load. */
const DOCUMENTS = `
  CREATE TABLE corpus_credits (
    collection TEXT NOT NULL,
    source TEXT,
    licence TEXT,
    run INTEGER NOT NULL
  );
  INSERT INTO search (search, rank) VALUES ('automerge', 16);
`;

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

const LABELS: string = `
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

const GRADES = `
  CREATE TABLE grades (
    document INTEGER NOT NULL,
    source TEXT NOT NULL,
    grader TEXT,
    grade REAL NOT NULL,
    area TEXT,
    file TEXT,
    run INTEGER NOT NULL,
    withdrawn_in_run INTEGER
  );
  CREATE UNIQUE INDEX standing_grades ON grades (source, document, ifnull(grader, ''), ifnull(file, ''))
    WHERE withdrawn_in_run IS NULL;
`;

/**
 * A page's priority now counts only how it was found, as its address is weighed afresh in each run. Pages that were
 * read with the earlier rules are due again in full, since those kept neither scripts' articles nor comments' markup.
 */
const PAGES = `
  ALTER TABLE pages RENAME COLUMN promise TO priority;
  ALTER TABLE pages ADD COLUMN title TEXT;
  ALTER TABLE pages ADD COLUMN sitemap TEXT;
  UPDATE pages SET priority = CASE priority WHEN 3 THEN 100 ELSE 0 END;
  UPDATE pages SET checked = '', etag = NULL, last_modified = NULL WHERE checked IS NOT NULL;

  CREATE TABLE search_retries (
    provider TEXT NOT NULL,
    query TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due TEXT NOT NULL,
    PRIMARY KEY (provider, query)
  ) WITHOUT ROWID;
`;

const DIGESTS = `
  ALTER TABLE news ADD COLUMN view TEXT;
  UPDATE news SET view = 'full' WHERE state = 'told';

  CREATE TABLE told (
    id TEXT NOT NULL,
    profile TEXT NOT NULL,
    standing TEXT NOT NULL CHECK (standing IN ('unchecked', 'listed', 'significant', 'watched')),
    PRIMARY KEY (id, profile)
  ) WITHOUT ROWID;
  INSERT INTO told SELECT id, '', 'listed' FROM news WHERE state IN ('provisional', 'told');

  CREATE TABLE profile_digests (
    profile TEXT NOT NULL,
    number INTEGER NOT NULL,
    delivered INTEGER NOT NULL,
    settings TEXT NOT NULL,
    body TEXT NOT NULL,
    UNIQUE (profile, number)
  );

  CREATE TABLE deliveries (
    profile TEXT NOT NULL,
    digest INTEGER NOT NULL,
    channel TEXT NOT NULL CHECK (channel IN ('email', 'webhook')),
    recipient TEXT NOT NULL,
    error TEXT,
    PRIMARY KEY (profile, digest, channel, recipient)
  ) WITHOUT ROWID;
`;

export const FORMAT_2: string = [RUNS, DOCUMENTS, LABELS, GRADES, PAGES, DIGESTS].join("");
