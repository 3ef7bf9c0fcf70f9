import { readdirSync } from "node:fs";
import { ingest } from "sigleg";
import { describe, expect, it } from "vitest";
import { impactSection } from "../../../transforms/legislation/memoranda.ts";
import { memorandum } from "../../support/impact-sample.ts";
import { clml, SITE } from "../../support/invented.ts";
import { morning } from "../../support/morning.ts";
import { docx, pdf } from "../../support/office.ts";
import { DAY, SLIGHT } from "../../support/publisher.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

const impacts = (space) =>
  Object.fromEntries(
    space
      .query("SELECT id, facts ->> 'impact' AS impact FROM documents")
      .map(({ id, impact }) => [id, impact]),
  );
const pages = (number, impact) => [
  "EXPLANATORY MEMORANDUM TO",
  "THE INVENTED KITES ORDER 2031",
  number,
  "10. Impact",
  `10.1 ${impact}`,
  "11. Contact",
  "Nobody.",
];

it.each([
  ["8. Impact", "8.1 Kites cost more.", "9. Contact", "Nobody."],
  ["12 IMPACT", "12.1. Kites", "cost more.", "13 Regulating small business", "None."],
  ["10. Impact 10.1 Kites cost more.", "11. Whatever comes next", "None."],
  ["Impact", "Kites cost more.", "Monitoring & review", "None."],
  ["10. Impact", "11. Contact", "10. Impact", "10.1 Kites cost more.", "11. Contact"],
  [
    "Part Two: Impact and the Better Regulation Framework",
    "9. Impact Assessment",
    "9.1 Kites cost more.",
    "10. Monitoring and review",
  ],
  [
    "10. Impact",
    "Kites cost more.",
    "11. Contact",
    "Annex",
    "Impact",
    "A long annex that is not the section.",
  ],
])("finds the Impact section in %s / %s", (...lines) => {
  expect(impactSection(["7. Background", "7.1 Impact is discussed below.", ...lines])).toBe(
    "Kites cost more.",
  );
});

describe("ingest", () => {
  it("reads PDF, DOCX and Akoma Ntoso, leaves the instrument whole, and names what it cannot read", async () => {
    const space = workspace({
      "in/1.xml": clml({ id: "uksi/2031/1" }),
      "in/1.akn": memorandum("uksi/2031/1", "One."),
      "in/uksiem_20310002_en.pdf": pdf(pages("2031 No. XXXX", "Two.")),
      "in/saved.docx": await docx(
        pages("2031 No. 3 (C. 9)", "Three.")
          .map((line) => `<w:r><w:t>${line}</w:t></w:r>`)
          .join("</w:p><w:p>"),
      ),
      "in/uksiem_20310004_en.pdf": "%PDF-1.4 and no more",
      "in/draft.pdf": pdf(pages("2031 No. XXXX", "Five.")),
      "in/menu.pdf": pdf(["Soup"]),
      "in/uksi_20310001_en.pdf": "never opened",
    });
    const { failures, skipped } = await ingest([space.path("in")], space);
    expect(impacts(space)).toEqual({ "uksi/2031/1": "One.", "uksi/2031/2": "Two.", "uksi/2031/3": "Three." });
    expect(space.query("SELECT view FROM documents WHERE id = 'uksi/2031/1'")).toEqual([{ view: "full" }]);
    expect(failures.map(({ reason }) => reason)).toEqual([
      expect.stringContaining("gives no number"),
      expect.stringContaining("damaged"),
    ]);
    expect(skipped).toBe(2);
  });

  it.skipIf(!hasShared)(
    "finds the section, and only that, in every real memorandum (needs ../shared)",
    async () => {
      for (const name of readdirSync(shared("uk/memoranda"))) {
        const space = workspace();
        await ingest([shared("uk/memoranda", name)], space);
        const [[id, impact]] = Object.entries(impacts(space));
        expect(name).toContain(id.replaceAll("/", "-"));
        expect(impact, name).toMatch(/impact/i);
        expect(impact, name).not.toMatch(/Regulating small business|Monitoring (?:&|and) review/);
      }
    },
  );
});

it("refresh fetches memoranda from its own source, and retries the missing and unreadable alone", async () => {
  const { site, space, run } = await morning();
  const pathOf = (n) => `/uksi/2031/${n}/pdfs/uksiem_2031000${n}_en.pdf`;
  for (const n of [1, 2, 3]) {
    const metadata = `<ukm:Notes><ukm:Alternatives><ukm:Alternative URI="${SITE}${pathOf(n)}"/></ukm:Alternatives></ukm:Notes>`;
    site.issue(`uksi/2031/${n}`, { ...SLIGHT, metadata });
  }
  const good = { body: pdf(pages("", "Little.")) };
  const answers = {
    [pathOf(1)]: good,
    [pathOf(2)]: { status: 404 },
    [pathOf(3)]: { body: "Service unavailable" },
  };
  site.fault = ({ path }) => answers[path];
  const asked = () => site.drain().filter((path) => path.endsWith(".pdf"));

  expect(await run({ memoranda: true })).toMatchObject({ announced: 3, failed: 1 });
  expect(impacts(space)).toEqual({ "uksi/2031/1": "Little.", "uksi/2031/2": null, "uksi/2031/3": null });
  site.drain();
  await run({ memoranda: true });
  expect(asked()).toEqual([pathOf(2), pathOf(3)]);
  await run({ memoranda: true });
  expect(asked()).toEqual([]);
  Object.assign(answers, { [pathOf(2)]: good, [pathOf(3)]: good });
  site.time += DAY;
  expect(await run({ memoranda: true })).toMatchObject({ announced: 0, failed: 0 });
  expect(Object.values(impacts(space))).toEqual(["Little.", "Little.", "Little."]);
});
