import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import ICAL from "ical.js";
import { parseHTML } from "linkedom";
import { describe, expect, it } from "vitest";
import { formatDigest } from "../../../transforms/digest/digest-formats.ts";
import { chatMessage } from "../../../transforms/digest/formats/chat.ts";
import { hasChromium, launch } from "../../support/browser.ts";
import { digestOf, entry, HOSTILE, HOSTILE_ON_ONE_LINE } from "../../support/digest.ts";

const flying = (number) =>
  entry(
    number,
    { title: "The Air Navigation (Restriction of Flying) (Nowhere) Regulations 2031" },
    { significant: false },
  );
const hostile = digestOf([
  entry(1, { title: HOSTILE, summary: `This Order lists ${HOSTILE}.`, departments: [HOSTILE] }),
]);
const many = (count) => digestOf(Array.from({ length: count }, (_, i) => entry(i + 1)));

it("prints an entry's lines, the diary, and one line for temporary orders", () => {
  const facts = {
    made: "2031-06-10",
    departments: ["Department for Kites"],
    memoranda: ["javascript:alert(1)"],
  };
  const { id, title, link, citation } = entry(9);
  const comingIntoForce = [{ date: "2031-06-20", id, title, link, citation, staged: true }];
  expect(formatDigest(digestOf([entry(1, facts), flying(2), flying(3)], { comingIntoForce }), "text")).toBe(
    `New statutory instruments for kites, 15 to 16 June 2031
3 items, 1 worth reading.

Worth reading

  The Invented Kites (No. 1) Regulations 2031
    SI 2031/1 · made 10 June 2031 · Transport · Department for Kites
    These Regulations amend the Kites Regulations 1999 to ground kites at night.
    In force: 20 June 2031
    Amends: Kites Regulations 1999 (SI 1999/3)
    Explanatory memorandum: https://www.legislation.gov.uk/uksi/2031/1/memorandum/contents
    https://www.legislation.gov.uk/uksi/2031/1

Coming into force in the next two weeks

  20 June 2031
    The Invented Kites (No. 9) Regulations 2031 (SI 2031/9, in part)

Not listed: 2 flying restrictions.

Ranked by an invented model.`,
  );
});

it("breaks lines at a width without losing a word", () => {
  const [whole, broken] = [undefined, 60].map((width) => formatDigest(many(1), "text", { width }));
  expect(Math.max(...broken.split("\n").map((line) => line.length))).toBeLessThanOrEqual(60);
  expect(broken.split(/\s+/)).toEqual(whole.split(/\s+/));
});

describe("HTML", () => {
  it("keeps outside text as text, and links only to the publisher and the licence", () => {
    const { document } = parseHTML(formatDigest(hostile, "html"));
    expect(document.querySelector("h3").textContent).toBe(HOSTILE_ON_ONE_LINE);
    expect(document.querySelectorAll("h3 b, script, img, style, link")).toHaveLength(0);
    expect([...document.querySelectorAll("a")].map(({ href }) => new URL(href).host)).toEqual([
      "www.legislation.gov.uk",
      "www.nationalarchives.gov.uk",
    ]);
  });

  it.skipIf(!hasChromium)("fits a phone and a desktop, and passes axe", async () => {
    const browser = await launch();
    try {
      const page = await browser.newPage();
      await page.setContent(
        formatDigest(digestOf([entry(1), entry(2, { title: "Long".repeat(40) }), flying(3)]), "html"),
      );
      for (const [width, column] of [
        [320, 320],
        [1200, 660],
      ]) {
        await page.setViewportSize({ width, height: 800 });
        const widths = await page.evaluate(
          "[document.documentElement.scrollWidth, document.querySelector('table').offsetWidth]",
        );
        expect(widths).toEqual([width, column]);
      }
      await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core"), "utf8"));
      expect(
        await page.evaluate("axe.run().then(({ violations }) => violations.map(({ id }) => id))"),
      ).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});

describe("the calendar", () => {
  const eventsOf = (digest) =>
    new ICAL.Component(ICAL.parse(formatDigest(digest, "ics")))
      .getAllSubcomponents("vevent")
      .map((part) => new ICAL.Event(part));

  it("has an all-day event for each stage, and none for a condition, a withdrawal or a temporary order", () => {
    const commencement = [
      { date: "2031-10-26" },
      { date: "2031-12-31" },
      { date: null, condition: "on exit day" },
    ];
    const events = eventsOf(
      digestOf([entry(1, { commencement }), flying(2), entry(3, {}, { kind: "withdrawn" })]),
    );
    expect(events.map(({ startDate, endDate }) => `${startDate} ${endDate}`)).toEqual([
      "2031-10-26 2031-10-27",
      "2031-12-31 2032-01-01",
    ]);
    expect(new Set(events.map(({ uid }) => uid)).size).toBe(2);
  });

  it("keeps an event's id when its date is corrected, and its title as text", () => {
    const [[before], [after, ...others]] = [
      digestOf([entry(1, { inForce: "2031-07-01" })], { number: 2 }),
      hostile,
    ].map(eventsOf);
    expect([after.uid, after.summary, others]).toEqual([before.uid, `In force: ${HOSTILE_ON_ONE_LINE}`, []]);
  });
});

describe("chat messages", () => {
  it("let no title call a Slack channel or make a link in Teams", () => {
    const { text, blocks } = chatMessage(hostile, "slack");
    const texts = blocks.flatMap((block) => block.elements ?? block.text);
    expect(texts.every(({ verbatim }) => verbatim)).toBe(true);
    expect([text, ...texts.map(({ text }) => text)].join().match(/<[^|>]*/g)).toEqual([
      "<https://www.legislation.gov.uk/uksi/2031/1",
    ]);
    const card = JSON.stringify(chatMessage(hostile, "teams"));
    expect(card).toContain(`{"type":"TextRun","text":${JSON.stringify(HOSTILE_ON_ONE_LINE)}`);
    expect(card).not.toContain('"type":"TextBlock"');
  });

  it.each([
    ["slack", 13_000],
    ["teams", 28_000],
  ])("fit %s, and count what they leave out", (service, mostBytes) => {
    const message = chatMessage(many(300), service);
    const json = JSON.stringify(message);
    expect(Buffer.byteLength(json)).toBeLessThan(mostBytes);
    expect(message.blocks?.length ?? 0).toBeLessThanOrEqual(50);
    expect(json.match(/Invented Kites/g).length + Number(/(\d+) more items did not fit/.exec(json)[1])).toBe(
      300,
    );
    expect(json).toContain("to ground kites at night");
  });
});
