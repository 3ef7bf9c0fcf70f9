/**
 * A page's priority now counts only how it was found, as its address is weighed afresh in each run. Pages that were
 * read with the earlier rules are due again in full, since those kept neither scripts' articles nor comments' markup.
 */
export const PAGES = `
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
