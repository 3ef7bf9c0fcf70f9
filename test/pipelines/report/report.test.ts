import { copyFileSync, readFileSync } from "node:fs";
import { demo, exportDocuments, importPositives, ingest, report, score } from "sigleg";
import { extractText } from "unpdf";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parseXml } from "../../../transforms/xml/tree.ts";
import { hasChromium, launch } from "../../support/browser.ts";
import { clml, escaped } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

const MARKUP = '</script><img src=x onerror="document.title=1"> & <b>';
const space = workspace();
let browser;

async function open(width, file = "report.html") {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url().startsWith("http") && trouble.push(request.url()));
  await page.goto(`file://${space.path(file)}`);
  return { page, trouble, count: () => page.getByRole("status").textContent() };
}

/** Runs in the page: the menus and tables that are too narrow for their text. */
function clipped() {
  const pen = document.createElement("canvas").getContext("2d");
  const menus = [...document.querySelectorAll("label:not([hidden]) select")].filter((menu) => {
    pen.font = getComputedStyle(menu).font;
    return (
      menu.checkVisibility() && pen.measureText(menu.selectedOptions[0].text).width + 40 > menu.clientWidth
    );
  });
  const tables = [...document.querySelectorAll("table")].filter(
    (table) => table.getBoundingClientRect().right > document.documentElement.clientWidth,
  );
  return [...menus, ...tables].map((element) => element.id || element.parentElement.ariaLabel);
}

const listed = (page) => page.locator("li .byline").allTextContents();
const controls = (page) => Promise.all(["#words", "#year", "#subject"].map((id) => page.inputValue(id)));

describe.skipIf(!hasChromium)("the report in Chromium", () => {
  beforeAll(async () => {
    const { db } = await demo({ out: space.folder });
    await ingest(
      [
        space.write(
          "odd.xml",
          clml({ id: "uksi/2095/999", title: `The ${MARKUP} Order 2095`, subject: escaped(MARKUP) }),
        ),
      ],
      { db },
    );
    await importPositives(space.write("cited.tsv", "id\tfirm\nuksi/2095/999\t<i>Odd</i> & Co"), { db });
    await report({ db, out: space.path("report.html"), figures: space.path("figures"), notice: MARKUP });
    browser = await launch();
  });
  afterAll(() => browser?.close());

  it.each([1280, 360])(
    "fits a width of %i, draws its figures and asks the network for nothing",
    async (width) => {
      const { page, trouble, count } = await open(width);
      expect(await count()).toBe("Showing 10 of 121");
      expect(await page.locator("h2").allTextContents()).toEqual([
        "The ranking",
        "How far to trust it",
        "Positives against the unlabelled",
        "Robustness",
      ]);
      expect(await page.locator("figure svg").count()).toBe(6);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
      expect(await page.evaluate(clipped)).toEqual([]);
      expect(trouble).toEqual([]);
    },
  );

  it("is searched, filtered and read by keyboard alone", async () => {
    const { page, count } = await open(1280);
    const { keyboard } = page;
    const tabTo = async (selector) => {
      for (
        let presses = 0;
        presses < 60 && (await page.locator(`${selector}:focus`).count()) === 0;
        presses++
      )
        await keyboard.press("Tab");
    };
    await tabTo("#words");
    await keyboard.type("REGULATIONS invented");
    expect(await count()).toBe("Showing 10 of 120");
    await tabTo("#year");
    await keyboard.type("2093");
    expect(await count()).toBe("Showing 10 of 120");
    expect(await page.locator(".byline").first().textContent()).toMatch(/^SI 2093\//);
    await tabTo("li summary");
    await keyboard.press("Enter");
    expect(await page.locator("li details[open] q").first().textContent()).toContain("Clients should know");
    await tabTo("#more");
    await keyboard.press("Enter");
    expect(await count()).toBe("Showing 60 of 120");
    expect(await page.locator("li:nth-child(11):focus").count()).toBe(1);
  });

  it("says its period and date, explains AUC, names the positives and gives no rank like an SI number", async () => {
    const { page } = await open(1280);
    expect(await page.locator("header").textContent()).toMatch(
      /601 instruments of 2091 to 2095, ranked on \d+ \w+ 20\d\d/,
    );
    const trust = await page.locator("#trust").textContent();
    expect(trust).toMatch(/AUC is the chance/);
    expect(trust).toMatch(/positives.*cited by at least 2 raters in firms' web pages/);
    expect((await listed(page)).filter((line) => !/^SI 2095\/\d+ · made \d+ \w+ 2095 · /.test(line))).toEqual(
      [],
    );
    expect(await page.locator("li .does").first().textContent()).toMatch(/duty|penalty|compensation|scheme/);
  });

  it("rounds each score once", async () => {
    const { page } = await open(1280);
    const { rows } = JSON.parse(await page.locator("#entries").textContent());
    const { ranked } = await score({ db: space.path("demo.db") });
    expect(rows.map((row) => row.score)).toEqual(ranked.map((row) => row.score.toFixed(2)));
  });

  it("offers no choice that finds nothing", async () => {
    const { page, count } = await open(1280);
    await page.selectOption("#year", "2092");
    const subjects = await page
      .locator("#subject option")
      .evaluateAll((all) => all.map(({ value }) => value));
    expect(subjects.length).toBeGreaterThan(5);
    expect(subjects.join()).not.toContain("onerror");
    for (const subject of subjects) {
      await page.selectOption("#subject", subject);
      expect(await count()).toMatch(/^Showing/);
    }
    await page.selectOption("#subject", "");
    await page.selectOption("#area", "employment");
    const bylines = await listed(page);
    expect(bylines.filter((line) => line.includes("Employment")).length).toBeGreaterThan(bylines.length / 2);
  });

  it("shows the same rows after a reload, from a copied address and on going Back", async () => {
    const { page } = await open(1280);
    await page.selectOption("#year", "2093");
    const ofYear = [await listed(page), await controls(page)];
    await page.locator("#words").pressSequentially("penalty");
    const searched = [await listed(page), await controls(page)];
    expect(searched[0]).not.toEqual(ofYear[0]);
    const address = page.url();
    await page.goto("about:blank");
    for (const go of [() => page.goBack(), () => page.reload()]) {
      await go();
      expect([await listed(page), await controls(page)]).toEqual(searched);
    }
    await page.goBack();
    await expect.poll(async () => [await listed(page), await controls(page)]).toEqual(ofYear);
    const { page: colleague } = await open(360);
    await colleague.goto(address);
    expect([await listed(colleague), await controls(colleague)]).toEqual(searched);
  });

  it("prints every match and whole tables, with the significant scores darkest", async () => {
    const { page, count } = await open(700);
    const printed = await extractText(new Uint8Array(await page.pdf()), { mergePages: true });
    expect(new Set(printed.text.match(/SI 2095\/\d+/g)).size).toBe(121);
    expect(await count()).toBe("Showing 10 of 121");
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await page.evaluate(clipped)).toEqual([]);
    const colourOf = (selector) =>
      page
        .locator(selector)
        .first()
        .evaluate((score) => getComputedStyle(score).color);
    expect(await colourOf(".significant .score")).toBe("rgb(0, 0, 0)");
    expect(await colourOf("li:not(.significant) .score")).not.toBe("rgb(0, 0, 0)");
  });

  it("draws each line's own band from the table's numbers, and marks the test years", async () => {
    const { page } = await open(1280);
    const cells = await page
      .locator('[aria-label="By year"] tbody tr')
      .evaluateAll((rows) =>
        rows.map((row) =>
          Object.fromEntries([...row.cells].map((cell) => [cell.dataset.heading, Number(cell.textContent)])),
        ),
      );
    const chart = page.locator('svg[aria-label^="By year"]');
    const heightsOf = (mark) =>
      chart
        .locator(`[aria-label="${mark}"] path`)
        .evaluateAll((paths) =>
          paths.map((path) => [...path.getAttribute("d").matchAll(/,(-?[\d.]+)/g)].map(([, y]) => Number(y))),
        );
    const [lines, bands] = [await heightsOf("line"), await heightsOf("area")];
    // The first point of AUC's line and of the flagged share's give the scale.
    const perPixel = (cells[0].AUC - cells[0].Flagged) / (lines[0][0] - lines[2][0]);
    const valueAt = (y) => cells[0].AUC + (y - lines[0][0]) * perPixel;
    const edgesOf = (name) => [
      ...cells.map((row) => row[`${name} high`]),
      ...cells.map((row) => row[`${name} low`]).reverse(),
    ];
    expect(bands.map((band) => band.map(valueAt))).toEqual(
      ["AUC", "Recall"].map((name) => edgesOf(name).map((edge) => expect.closeTo(edge, 2))),
    );
    expect(await chart.textContent()).toContain("Test years");
  });

  it("gives the figures of the cut in use, and of today's positives", async () => {
    const db = space.path("cut.db");
    copyFileSync(space.path("demo.db"), db);
    await importPositives(space.write("more.txt", "uksi/2095/1\nuksi/2095/2\nuksi/2095/3\n"), { db });
    await report({ db, cut: "1/month", out: space.path("cut.html") });
    await exportDocuments(space.path("cut.jsonl"), { db, years: "2095" });
    const { page } = await open(1280, "cut.html");
    const { rows } = JSON.parse(await page.locator("#entries").textContent());
    const marked = rows.filter((row) => row.significant).map(({ id }) => id);
    const positives = space
      .read("cut.jsonl")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .filter((row) => row.positive);
    const recall = positives.filter(({ id }) => marked.includes(id)).length / positives.length;
    expect(recall).toBeLessThan(0.7);
    const notes = (await page.locator("#trust > p").allTextContents()).join(" ");
    expect([...notes.matchAll(/f(?:ound|inds) (\d+)%/g)].map(([, share]) => Number(share))).toEqual([
      Math.round(100 * recall),
    ]);
    expect(
      await page.locator('[aria-label="By year"] tr:last-child [data-heading="Recall"]').textContent(),
    ).toBe(recall.toFixed(3));
  });

  it("keeps outside text as text", async () => {
    const { page, trouble, count } = await open(1280);
    await page.fill("#words", "onerror");
    expect(await page.locator("li h3").allTextContents()).toEqual([`The ${MARKUP} Order 2095`]);
    expect(await page.locator(".notice").textContent()).toBe(MARKUP);
    expect(await page.locator("img, i").count()).toBe(0);
    await page.fill("#words", "no such words");
    expect(await count()).toBe("Nothing matches.");
    expect(trouble).toEqual([]);
  });

  it("saves a figure as SVG, as --figures does", async () => {
    const { page } = await open(1280);
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.locator("figure button").first().click(),
    ]);
    for (const svg of [
      readFileSync(await download.path(), "utf8"),
      space.read(`figures/${download.suggestedFilename()}`),
    ])
      expect(parseXml(svg).attributes).toMatchObject({
        xmlns: "http://www.w3.org/2000/svg",
        "aria-label": "Recall against share read, 2095",
      });
  });
});
