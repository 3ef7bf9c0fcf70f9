export const FORMAT_1 = `
  CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    started TEXT NOT NULL,
    finished TEXT,
    outcome TEXT CHECK (outcome IN ('done', 'partial', 'failed')),
    summary TEXT
  );

  CREATE TABLE documents (
    key INTEGER PRIMARY KEY,
    collection TEXT NOT NULL,
    id TEXT NOT NULL,
    type TEXT,
    year INTEGER,
    date TEXT,
    view TEXT,
    form TEXT NOT NULL,
    has_xml INTEGER,
    title TEXT,
    subjects TEXT,
    facts TEXT NOT NULL,
    features TEXT,
    title_lemmas TEXT NOT NULL,
    summary_lemmas TEXT NOT NULL,
    note_lemmas TEXT NOT NULL,
    summary TEXT,
    note TEXT,
    UNIQUE (collection, id)
  );
  CREATE INDEX documents_by_year ON documents (collection, year, type, view, has_xml);

  CREATE VIRTUAL TABLE search USING fts5 (
    title, subjects, text, content = '', contentless_delete = 1, tokenize = 'porter unicode61'
  );

  CREATE TABLE records (
    document INTEGER NOT NULL,
    run INTEGER NOT NULL,
    source TEXT NOT NULL,
    body TEXT NOT NULL
  );
  CREATE INDEX records_by_document ON records (document);

  CREATE TABLE successions (
    earlier TEXT NOT NULL,
    later TEXT NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (earlier, later)
  ) WITHOUT ROWID;
  CREATE INDEX successions_by_later ON successions (later);

  CREATE TABLE withdrawals (
    id TEXT NOT NULL,
    at TEXT NOT NULL,
    run INTEGER NOT NULL,
    restored_in_run INTEGER
  );
  CREATE UNIQUE INDEX standing_withdrawals ON withdrawals (id) WHERE restored_in_run IS NULL;

  CREATE TABLE rejects (
    source TEXT NOT NULL,
    reason TEXT NOT NULL,
    excerpt TEXT,
    run INTEGER NOT NULL,
    PRIMARY KEY (source, reason)
  );

  CREATE TABLE labels (
    document INTEGER NOT NULL,
    label_set TEXT NOT NULL,
    rater TEXT,
    source TEXT NOT NULL,
    date TEXT,
    signal TEXT,
    url TEXT,
    context TEXT,
    run INTEGER NOT NULL,
    withdrawn_in_run INTEGER
  );
  CREATE UNIQUE INDEX standing_labels
    ON labels (document, label_set, source, ifnull(rater, ''), ifnull(date, ''), ifnull(signal, ''), ifnull(url, ''))
    WHERE withdrawn_in_run IS NULL;
  CREATE INDEX labels_by_rater ON labels (rater) WHERE url IS NOT NULL;

  CREATE TABLE listings (
    body TEXT NOT NULL,
    file TEXT NOT NULL,
    run INTEGER NOT NULL,
    withdrawn_in_run INTEGER
  );
  CREATE UNIQUE INDEX standing_listings ON listings (body) WHERE withdrawn_in_run IS NULL;

  CREATE TABLE assignments (
    name TEXT NOT NULL,
    year INTEGER,
    fid TEXT NOT NULL,
    run INTEGER NOT NULL
  );

  CREATE TABLE pages (
    site TEXT NOT NULL,
    url TEXT NOT NULL,
    kind TEXT NOT NULL,
    depth INTEGER NOT NULL,
    promise INTEGER NOT NULL,
    changed TEXT,
    changed_when_read TEXT,
    run INTEGER,
    checked TEXT,
    is_there INTEGER,
    etag TEXT,
    last_modified TEXT,
    date TEXT,
    extract TEXT,
    gzipped_blocks BLOB,
    UNIQUE (site, url)
  );

  CREATE TABLE hit_counts (
    id TEXT NOT NULL,
    provider TEXT NOT NULL,
    variant TEXT NOT NULL,
    query TEXT NOT NULL,
    date TEXT NOT NULL,
    hits INTEGER NOT NULL,
    is_lower_bound INTEGER NOT NULL,
    run INTEGER NOT NULL
  );
  CREATE INDEX hit_counts_by_id ON hit_counts (id);

  CREATE TABLE models (
    key INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    collection TEXT NOT NULL,
    run INTEGER NOT NULL,
    card TEXT NOT NULL,
    body TEXT NOT NULL
  );

  CREATE TABLE scores (
    document INTEGER NOT NULL,
    model INTEGER NOT NULL,
    score REAL NOT NULL,
    PRIMARY KEY (document, model)
  ) WITHOUT ROWID;

  CREATE TABLE cursors (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
  );

  CREATE TABLE milestones (
    name TEXT NOT NULL,
    run INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (name, run)
  );

  CREATE TABLE sources (
    path TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (path, sha256)
  );

  CREATE TABLE events (
    key INTEGER PRIMARY KEY,
    stream TEXT NOT NULL,
    event TEXT NOT NULL,
    item TEXT NOT NULL,
    at TEXT NOT NULL,
    run INTEGER NOT NULL,
    UNIQUE (stream, event, item)
  );

  CREATE TABLE wanted (
    id TEXT PRIMARY KEY,
    cause TEXT NOT NULL CHECK (cause IN ('log', 'backfill')),
    year INTEGER NOT NULL,
    score REAL NOT NULL,
    event_at TEXT,
    withdrawn INTEGER NOT NULL,
    since TEXT NOT NULL,
    attempts INTEGER NOT NULL,
    due TEXT NOT NULL
  );
  CREATE INDEX wanted_in_order ON wanted (cause, year DESC, score DESC, id);

  CREATE TABLE memorandum_retries (
    id TEXT PRIMARY KEY,
    attempts INTEGER NOT NULL,
    due TEXT NOT NULL
  );

  CREATE TABLE provisions (
    label_set TEXT NOT NULL,
    jurisdiction TEXT NOT NULL,
    document TEXT NOT NULL,
    text TEXT NOT NULL,
    citation TEXT NOT NULL,
    labels TEXT NOT NULL
  );
  CREATE INDEX provisions_by_text ON provisions (label_set, jurisdiction, document, text);

  CREATE TABLE studies (
    name TEXT NOT NULL,
    model TEXT NOT NULL,
    run INTEGER NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (name, model)
  );

  CREATE TABLE downloads (
    key INTEGER PRIMARY KEY,
    path TEXT NOT NULL,
    run INTEGER NOT NULL,
    etag TEXT,
    last_modified TEXT,
    modified TEXT,
    sha256 TEXT NOT NULL,
    gzipped BLOB NOT NULL,
    UNIQUE (path, sha256)
  );

  CREATE TABLE news (
    id TEXT PRIMARY KEY,
    at TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('untold', 'provisional', 'told', 'withdrawn'))
  );
  CREATE INDEX news_by_state ON news (state);

  CREATE TABLE digests (
    number INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    body TEXT NOT NULL
  );
  `;
