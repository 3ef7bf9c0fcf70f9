/** What a digest looks up among the stored instruments. Each query keeps to a few years, so that it stays quick. */
import type { KnownFacts } from "../../../transforms/records/facts.ts";
import type { Store } from "../store.ts";

export interface Titled {
  id: string;
  title: string | null;
}

/** No instrument is looked for in the diary of a day more than this long after its number. */
const YEARS_TO_COMMENCE = 3;

export function titlesOfYears(store: Store, from: number, to: number): Titled[] {
  return store.all(
    "SELECT id, title FROM documents WHERE collection = 'legislation' AND year BETWEEN ? AND ?",
    from,
    to,
  );
}

/** Give the titles without their "The". */
export function instrumentsTitled(store: Store, year: number, titles: readonly string[]): Titled[] {
  return store.all(
    `SELECT id, title FROM documents WHERE collection = 'legislation' AND year = ? AND type NOT LIKE '%ds%'
     AND title IN (SELECT value FROM json_each(?))`,
    year,
    JSON.stringify(titles.flatMap((title) => [title, `The ${title}`])),
  );
}

/** A few of the latest instruments whose facts hold that id, or whose summary holds that citation. */
export function idsCiting(store: Store, id: string, citation: string): string[] {
  const sql = `SELECT id FROM documents WHERE collection = 'legislation'
    AND year >= (SELECT max(year) - 2 FROM documents WHERE collection = 'legislation')
    AND (instr(facts, ?) OR instr(summary, ?)) LIMIT 10`;
  return store.all<{ id: string }>(sql, JSON.stringify(id), citation).map((row) => row.id);
}

/** The titles, summaries and enabling or affected Acts that hold a phrase, a year at a time from the newest. */
export function* textsHolding(store: Store, phrase: string, firstYear: number): Generator<string> {
  const sql = `SELECT title, summary, facts FROM documents WHERE collection = 'legislation' AND year = :year
    AND (instr(title, :phrase) OR instr(summary, :phrase) OR instr(facts, :phrase))`;
  for (let year = newestYear(store); year >= firstYear; year--) {
    const rows = store.all<{ title: string | null; summary: string | null; facts: string }>(sql, {
      year,
      phrase,
    });
    for (const { title, summary, facts } of rows) {
      const { enablingActs = [], affects = [] }: KnownFacts = JSON.parse(facts);
      const texts = [title, summary, ...[...enablingActs, ...affects].map((named) => named.title)];
      yield* texts.filter((text): text is string => text?.includes(phrase) ?? false);
    }
  }
}

/** Zero for a store with no instruments. */
export function newestYear(store: Store): number {
  const sql = "SELECT max(year) AS year FROM documents WHERE collection = 'legislation'";
  return store.get<{ year: number | null }>(sql)?.year ?? 0;
}

/** Of those issued by a day: those with a stage between the two days, and those whose summary may yet give one. */
export function idsPerhapsCommencing(store: Store, first: string, last: string, issuedBy: string): string[] {
  const sql = `SELECT id FROM documents WHERE collection = 'legislation' AND year BETWEEN :year - ${YEARS_TO_COMMENCE} AND :lastYear
    AND CASE WHEN instr(facts, '"inForce"')
      THEN facts ->> 'inForce' BETWEEN :first AND :last
        OR EXISTS (SELECT 1 FROM json_each(facts, '$.commencement') WHERE value ->> 'date' BETWEEN :first AND :last)
      ELSE (instr(summary, ' into ') OR instr(summary, 'commence') OR instr(summary, 'appoint'))
        AND (year >= :year OR instr(summary, ' ' || :yearText) OR instr(summary, ' ' || :nextYearText)) END
    AND coalesce(facts ->> 'published', date, :issuedBy) <= :issuedBy`;
  const [year, lastYear] = [first, last].map((day) => Number.parseInt(day, 10));
  return store
    .all<{ id: string }>(sql, {
      first,
      last,
      issuedBy,
      year,
      lastYear,
      yearText: `${year}`,
      nextYearText: `${year + 1}`,
    })
    .map(({ id }) => id);
}
