/** Invents the demo's instruments, firms and pages. Their years lie far ahead, so that none can pass for real. */
import { join } from "node:path";
import { packageFile } from "../../connectors/files/files.ts";
import { writeSampleFiles } from "../../connectors/outputs/sample-files.ts";
import { readTable } from "../../connectors/tables/read.ts";
import { seededRandom, uniform } from "../../models/solvers/random.ts";

type Theme = Record<"subject" | "act" | "department" | "matter" | "people" | "weight", string>;

export interface Sample {
  folder: string;
  directory: string;
  pages: string;
  db: string;
  report: string;
  /** A day after the last instrument, on which the demo pretends to run. */
  today: Date;
  train: string;
  test: string;
}

const YEARS: readonly number[] = [2091, 2092, 2093, 2094, 2095];
const INSTRUMENTS_A_YEAR = 120;
/** Each firm's name in the first year and in the last, and its site. One is renamed, and one comes too late to be a rater. */
const FIRMS: readonly (readonly [first: string | null, last: string, site: string])[] = [
  ["Invented Ash & Birch LLP", "INVENTED ASH AND BIRCH", "ashbirch.example"],
  ["Invented Cedar Solicitors", "Invented Cedar Elm LLP", "cedar.example"],
  ["Invented Fir LLP", "Invented Fir LLP", "fir.example"],
  ["Invented Hazel Limited", "Invented Hazel Ltd", "hazel.example"],
  [null, "Invented Larch LLP", "larch.example"],
];
const ASPECTS: readonly string[] = [
  "Reporting",
  "Enforcement",
  "Records",
  "Notices",
  "Appeals",
  "Registration",
  "Fees",
];
const MAJOR_STEPS: readonly string[] = [
  "impose a new duty on WHO to disclose how they deal with WHAT",
  "create a civil penalty for WHO who break the rules on WHAT",
  "give individuals a right to compensation from WHO in disputes over WHAT",
  "replace the whole scheme under which WHO handle WHAT",
];
const MINOR_STEPS: readonly string[] = [
  "correct a cross-reference in the earlier rules on WHAT",
  "update the address to which WHO send returns about WHAT",
  "raise a fee that WHO pay for WHAT in line with inflation",
  "extend by one year a pilot on WHAT",
];

export async function writeSample(out: string): Promise<Sample> {
  const column = (name: string): { names: string[] } => ({ names: [name] });
  const { rows: themes } = await readTable<keyof Theme>(packageFile("data", "demo-themes.tsv"), {
    subject: column("subject"),
    act: column("act"),
    department: column("department"),
    matter: column("matter"),
    people: column("people"),
    weight: column("weight"),
  });
  const random = seededRandom("demo");
  const chance = (probability: number): boolean => uniform(random) < probability;
  const pick = <T>(items: readonly T[]): T => items[Math.floor(uniform(random) * items.length)];
  const sample: Sample = {
    folder: join(out, "instruments"),
    directory: join(out, "directory.csv"),
    pages: join(out, "pages"),
    db: join(out, "demo.db"),
    report: join(out, "report.html"),
    today: new Date("2096-12-01"),
    train: `${YEARS[0]}-${YEARS.at(-2)}`,
    test: `${YEARS.at(-1)}`,
  };
  const files = new Map<string, string>();
  for (const year of YEARS) {
    for (let number = 1; number <= INSTRUMENTS_A_YEAR; number++) {
      const theme = pick(themes).cells;
      const matters = chance(Number(theme.weight));
      const steps = [0, 1].map(() => pick(chance(matters ? 0.75 : 0.12) ? MAJOR_STEPS : MINOR_STEPS));
      const title = `The Invented ${theme.matter} (${pick(ASPECTS)}) (No. ${number}) ${chance(matters ? 0.3 : 0.6) ? "(Amendment) " : ""}Regulations ${year}`;
      const citation = chance(0.5) ? `SI ${year}/${number}` : `the ${title.slice("The ".length)}`;
      const provisions = Math.ceil(uniform(random) * (matters ? 12 : 6));
      files.set(
        `instruments/uksi-${year}-${number}.xml`,
        clml(year, number, title, theme, steps, provisions),
      );
      for (const [, , site] of FIRMS) {
        if (!chance(matters ? 0.45 : 0.02)) continue;
        const article = `<!-- Invented for the sigleg demo. --><article><p>Clients should know what ${citation} will mean for ${theme.people}.</p></article>`;
        files.set(`pages/${site}/${year}-${number}.html`, article);
      }
    }
  }
  const listings = FIRMS.flatMap(([first, last, site], i) => [
    ...(first ? [`${first},2094,https://www.${site}/about,Legal 500,,,\n`] : []),
    `${last},2095,${site},Legal 500,${i < 2 ? "200,London" : "20,Leeds; York"},${i % 2 ? 3 : 12}\n`,
  ]);
  const header = "# Invented for the demo\nfirm,year,website,source,partners,offices,practice areas\n";
  files.set("directory.csv", header + listings.join(""));
  writeSampleFiles(out, files, ["demo.db", "report.html"]);
  return sample;
}

function clml(
  year: number,
  number: number,
  title: string,
  theme: Theme,
  steps: readonly string[],
  provisions: number,
): string {
  const made = new Date(Date.UTC(year, 0, 3 * number)).toISOString().slice(0, 10);
  const note = steps.map(
    (step, i) =>
      `<P><Text>${i === 0 ? "These Regulations" : "They also"} ${step.replace("WHO", theme.people).replace("WHAT", theme.matter.toLowerCase())}.</Text></P>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented for the sigleg demo. This is not law. -->
<Legislation xmlns="http://www.legislation.gov.uk/namespaces/legislation" xmlns:ukm="http://www.legislation.gov.uk/namespaces/metadata">
  <ukm:Metadata><ukm:SecondaryMetadata>
    <ukm:DocumentClassification><ukm:DocumentMainType Value="UnitedKingdomStatutoryInstrument"/></ukm:DocumentClassification>
    <ukm:Year Value="${year}"/><ukm:Number Value="${number}"/><ukm:Made Date="${made}"/>
  </ukm:SecondaryMetadata></ukm:Metadata>
  <Secondary>
    <SecondaryPrelims>
      <SubjectInformation><Subject><Title>${theme.subject}</Title></Subject></SubjectInformation>
      <Title>${title}</Title>
      <SecondaryPreamble><EnactingText><Para><Text>These Regulations are made in exercise of the powers conferred by section 1 of the ${theme.act}.</Text></Para></EnactingText></SecondaryPreamble>
    </SecondaryPrelims>
    <Body>
      ${"<P1><P1para><Text>This provision is invented and has no effect.</Text></P1para></P1>".repeat(provisions)}
      <SignedSection><Signatory><Signee><Department>${theme.department}</Department></Signee></Signatory></SignedSection>
    </Body>
    <ExplanatoryNotes>${note.join("")}</ExplanatoryNotes>
  </Secondary>
</Legislation>
`;
}
