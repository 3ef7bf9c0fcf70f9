export const DIGESTS = `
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
