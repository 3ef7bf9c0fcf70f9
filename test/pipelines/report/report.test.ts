import { readFileSync } from "node:fs";
import { demo, importPositives, ingest, report } from "sigleg";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { parseXml } from "../../../transforms/xml/tree.ts";
import { hasChromium, launch } from "../../support/browser.ts";
import { clml, escaped } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

const MARKUP = '</script><img src=x onerror="document.title=1"> & <b>';
const space = workspace();
let browser;

async function open(width) {
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.url().startsWith("http") && trouble.push(request.url()));
  await page.goto(`file://${space.path("report.html")}`);
  return { page, trouble, count: () => page.getByRole("status").textContent() };
}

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
      expect(await count()).toBe("Showing 10 of 601");
      expect(await page.locator("h2").allTextContents()).toEqual([
        "The ranking",
        "How far to trust it",
        "Positives against the unlabelled",
        "Robustness",
      ]);
      expect(await page.locator("figure svg").count()).toBe(6);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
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
    expect(await count()).toBe("Showing 10 of 600");
    await tabTo("#year");
    await keyboard.type("2093");
    expect(await count()).toBe("Showing 10 of 120");
    await tabTo("li summary");
    await keyboard.press("Enter");
    expect(await page.locator("li details[open] q").first().textContent()).toContain("Clients should know");
    await tabTo("#more");
    await keyboard.press("Enter");
    expect(await count()).toBe("Showing 60 of 120");
    expect(await page.locator("li:nth-child(11):focus").count()).toBe(1);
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
