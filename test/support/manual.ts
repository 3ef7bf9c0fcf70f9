/** An invented user's folder, with every file that the manual's commands name, and servers on loopback. */
import { cpSync } from "node:fs";
import * as sigleg from "sigleg";
import writeWorkbook from "write-excel-file/node";
import { article, firmSite } from "./firm-site.ts";
import { memorandum } from "./impact-sample.ts";
import { clml, corpus, jsonLines, zipOf } from "./invented.ts";
import { publisher } from "./publisher.ts";
import { workspace } from "./workspace.ts";

const NUMBERS = [...Array(20).keys()].map((i) => i + 1).concat(350, 376, 756);
const STATUTE = "§ 1.10 Invented kites.\n(a) No kite shall fly at night.\n(b) The keeper may grant leave.\n";
const csv = (rows) => rows.map((row) => `${row.join()}\n`).join("");

export const bills = corpus(120).map((row) => ({ ...row, year: row.year - 10 }));

function instruments() {
  const texts = corpus(NUMBERS.length);
  return Array.from({ length: 22 }, (_, i) => 2005 + i).flatMap((year) =>
    NUMBERS.map((number, i) => {
      const matters = i % 5 === 0;
      const xml = clml({
        id: `uksi/${year}/${number}`,
        made: `${year}-0${1 + (i % 9)}-04`,
        title: `The Invented Subject${number} ${matters ? "Regulations" : "(England) (Amendment) Order"} ${year}`,
        note: texts[i].text,
        subject: matters ? "WORK" : "ROADS",
        preamble: "in exercise of the powers conferred by the Education Act 2002",
      });
      return { id: `uksi/${year}/${number}`, number, matters, xml };
    }),
  );
}

/** Returns a function that gives a fresh copy. Its settings keep every request on loopback. */
export async function usersFolder() {
  const held = instruments();
  const [site, ...firms] = await Promise.all([
    publisher(),
    ...[1, 2].map(() => firmSite("sitemap", { "/news/1": article(2) })),
  ]);
  const archive = await zipOf(Object.fromEntries(held.map(({ id, xml }) => [`${id}.xml`, xml])));
  site.fault = ({ path }) => (path.endsWith(".zip") ? { body: archive } : undefined);
  const directory = [
    ["firm", "website"],
    ["Smith & Jones", firms[0].url],
    ["Ash", firms[1].url],
  ];
  const space = workspace({
    "sigleg.yaml": `source: ${site.url}\nbulkSource: ${site.url}\nsearchUrl: ${site.url}\nallowPrivateHosts: true\ncrawlDelaySeconds: 0\nraterYears: 2025\n`,
    "laws.zip": archive,
    "cited.csv": csv([
      ["id", "rater"],
      ...held.flatMap(({ id, matters }) =>
        matters
          ? [
              [id, "Ash"],
              [id, "Smith & Jones"],
            ]
          : [],
      ),
    ]),
    "grades.csv": csv([
      ["id", "grade", "area"],
      ...held.map(({ id, matters }) => [id, matters ? 3 : 0, matters ? "employment" : "transport"]),
    ]),
    "rules.csv": csv([
      ["number", "published", "heading", "abstract", "agency", "pages", "major", "url", "docket"],
      ...bills.map(({ year, title, text, positive }, i) => [
        `R-${i + 1}`,
        `${year}-0${1 + (i % 9)}-04`,
        title,
        text,
        i % 5 ? "Roads" : "Labour",
        i % 5 ? 2 + (i % 3) : 12,
        positive ? 1 : i % 2 ? "." : 0,
        `https://example.org/R-${i + 1}`,
        `D-${i + 1}`,
      ]),
    ]),
    "hits.csv": csv([["id", "hits"], ...held.map(({ id, matters }) => [id, matters ? 30 : 1])]),
    "chambers.csv": csv([
      [...directory[0], "year"],
      [...directory[2], 2025],
    ]),
    "earlier.csv": csv([
      ["firm", "website", "year"],
      ["SJ Law", "", 2024],
      ["Ash", "", 2024],
    ]),
    "memoranda/1.akn": memorandum("uksi/2010/1", "Invented costs fall on employers."),
    "bills.jsonl": jsonLines(bills),
    "corpus.jsonl": jsonLines(corpus(200).map((row) => ({ ...row, year: 2007 + 2 * (row.year - 2031) + 1 }))),
    "statute.txt": STATUTE,
    "codebook.csv": "dimension,kind,label\nduty,binary,yes\nduty,,no\n",
    "labelled.csv": csv([
      ["jurisdiction", "text", "duty"],
      ...held
        .slice(0, 60)
        .map(({ matters }, i) => [
          i % 2 ? "uk" : "fl",
          `Keeper ${i} ${matters ? "shall" : "may"} fly`,
          matters ? "yes" : "no",
        ]),
    ]),
  });
  for (const year of [2025, 2026]) await writeWorkbook(directory).toFile(space.path(`legal500-${year}.xlsx`));
  await sigleg.ingest([space.path("laws.zip")], space);
  await sigleg.importFirms(["earlier.csv", "legal500-2025.xlsx"].map(space.path), {
    db: space.db,
    directory: "Legal 500",
  });
  await sigleg.importPositives(space.path("cited.csv"), space);
  await sigleg.importHits(space.path("hits.csv"), space);
  await sigleg.train({ db: space.db, name: "mine", test: "2024-2026", raterYears: "2025" });
  return () => {
    const copy = workspace();
    cpSync(space.folder, copy.folder, { recursive: true });
    return copy;
  };
}
