export const GRADES = `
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
