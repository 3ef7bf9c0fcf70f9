import { harvest } from "sigleg";
import { expect, it } from "vitest";
import { largeFirmSite, PLANTED, SITE_STYLES } from "../../support/harvest-sites.ts";
import { storeFor } from "../../support/harvest-store.ts";

it.each(SITE_STYLES)(
  "on a large %s site, three runs find the articles with their dates, and no boilerplate",
  async (style) => {
    const site = await largeFirmSite(style);
    const { job, evidence, cited } = await storeFor([site.url]);
    const results = [await harvest(job), await harvest(job), await harvest(job)];
    expect(results.map(({ read }) => read)).toEqual([100, 100, 100]);
    expect(cited().filter((number) => number > PLANTED)).toEqual([]);
    const found = evidence().filter(({ number, url, date }) => {
      const article = site.articles[number - 1];
      return url === site.url + article.path && date === article.date;
    });
    expect(found.length).toBeGreaterThanOrEqual(0.9 * PLANTED);
    expect(results[2].firms).toMatchObject([{ firm: "firm-0", citations: evidence().length }]);
    expect(results[2].firms[0].pagesLeft).toBeGreaterThan(3000);
  },
  120_000,
);
