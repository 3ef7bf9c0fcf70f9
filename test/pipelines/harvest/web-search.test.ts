import { readFileSync } from "node:fs";
import { harvest, importFirms, ingest, loadSettings, refresh, searchCost, show } from "sigleg";
import { describe, expect, it, vi } from "vitest";
import { PAPER_VARIANTS, queriesFor } from "../../../transforms/web/search-queries.ts";
import { article, firmSite, instruments } from "../../support/firm-site.ts";
import { jsonLines } from "../../support/invented.ts";
import { serve } from "../../support/server.ts";
import { hasShared, shared, workspace } from "../../support/workspace.ts";

vi.stubEnv("SIGLEG_BRAVE_KEY", "hunter2").stubEnv("SIGLEG_SERPAPI_KEY", "hunter2");

const ANSWERS = {
  brave: (urls) => ({ query: {}, web: { results: urls.map((url) => ({ url })) } }),
  serpapi: (urls) => ({
    search_information: { total_results: 4321 },
    organic_results: urls.map((link) => ({ link })),
  }),
  searxng: (urls) => ({ results: urls.map((url) => ({ url })), unresponsive_engines: [] }),
};

async function searching(search, answer, count = 1) {
  const provider = await serve(answer);
  const space = workspace({ "c.jsonl": jsonLines(instruments(count)) });
  await ingest([space.path("c.jsonl")], space);
  const job = {
    db: space.db,
    search,
    searchUrl: provider.url,
    searchDelaySeconds: 0,
    crawlDelaySeconds: 0,
    backoffSeconds: 0,
    allowPrivateHosts: true,
  };
  return { provider, space, job, counts: async () => (await show("uksi/2021/1", job)).hitCounts };
}

it("writes the paper's four query variants", () => {
  const title = "The Kite Point C (Night Flying) (Amendment) Order 2031";
  expect(PAPER_VARIANTS.flatMap((variant) => queriesFor(title, variant, []))).toEqual([
    '"Kite Point C (Night Flying) (Amendment) Order 2031" -site:gov.uk',
    '"Kite Point C" "Night Flying" "Amendment" "Order 2031" -site:gov.uk',
    '"Kite Point C (Night Flying) (Amendment) Order 2031" (site:com OR site:co.uk)',
    '"Kite Point C" "Night Flying" "Amendment" "Order 2031" (site:com OR site:co.uk)',
  ]);
});

describe.each(Object.keys(ANSWERS))("%s", (name) => {
  it("gives a citation only when the page is fetched and cites, and counts hits without gov.uk", async () => {
    const [citing, silent] = [
      await firmSite("none", { "/a": article(1) }),
      await firmSite("none", { "/a": "<p>Nothing of the kind.</p>" }),
    ];
    const urls = [
      `${citing.url}/a`,
      `${citing.url}/a#again`,
      `${silent.url}/a`,
      "https://www.legislation.gov.uk/uksi/2021/1",
    ];
    const { space, job, counts } = await searching(name, () => ({
      body: JSON.stringify(ANSWERS[name](urls)),
    }));
    await importFirms([space.write("f.csv", `firm,website\nAsh,${citing.url}\nBirch,${silent.url}\n`)], job);
    expect(await harvest(job)).toMatchObject({ searches: 1, added: 2, citations: 1 });
    expect(await counts()).toMatchObject([
      {
        provider: name,
        variant: "quoted",
        hits: 2,
        isLowerBound: true,
        date: expect.stringMatching(/^\d{4}-/),
      },
    ]);
    expect(citing.requests.map(({ path }) => path)).toEqual(["/robots.txt", "/a"]);
    expect((await harvest(job)).searches).toBe(0);
  });

  it.each([{ status: 429 }, { body: "<html>Oops" }, { body: "{}" }])(
    "leaves a failed search unknown, and shows no key (%j)",
    async (answer) => {
      const { provider, space, job, counts } = await searching(name, () => answer, 9);
      const { failed, failures } = await harvest(job);
      expect([failed, await counts()]).toEqual([answer.status ? 1 : 3, []]);
      expect(provider.requests).toHaveLength(3);
      expect(JSON.stringify(failures) + readFileSync(space.db, "latin1")).not.toContain("hunter2");
    },
  );
});

describe("a count", () => {
  const urls = (count) => Array.from({ length: count }, (_, i) => `https://elsewhere.example/${i}`);
  const google = (about, count, more = {}) => ({
    ...ANSWERS.serpapi(urls(count)),
    search_information: about,
    ...more,
  });
  const suspended = { unresponsive_engines: [["bing", "Suspended: CAPTCHA"]] };
  const atLeast = (hits) => [{ hits, isLowerBound: true }];

  it.each([
    ["brave", [], [{ ...ANSWERS.brave(urls(20)), query: { search_operators: { applied: false } } }]],
    ["brave", atLeast(20), [{ ...ANSWERS.brave(urls(20)), query: { search_operators: { applied: true } } }]],
    ["serpapi", atLeast(7), [google({ total_results: 0 }, 7)]],
    [
      "serpapi",
      atLeast(14),
      [google({ total_results: 10 }, 10, { serpapi_pagination: { next: "2" } }), google({}, 14)],
    ],
    [
      "serpapi",
      [],
      [
        google(
          {
            total_results: 900,
            organic_results_state: "Some results for exact spelling but showing fixed spelling",
          },
          9,
        ),
      ],
    ],
    [
      "serpapi",
      [{ hits: 0 }],
      [google({ total_results: 900, organic_results_state: "Empty showing fixed spelling results" }, 9)],
    ],
    [
      "searxng",
      atLeast(3),
      [
        { ...ANSWERS.searxng(urls(3)), ...suspended },
        { results: [], ...suspended },
      ],
    ],
  ])("from %s is %j, as far as it answers the query", async (name, expected, pages) => {
    const { job, counts } = await searching(name, () => ({ body: JSON.stringify(pages.shift()) }));
    expect((await harvest(job)).failed).toBe(expected.length > 0 ? 0 : 1);
    expect(await counts()).toMatchObject(expected);
  });

  it("that cannot be had holds up no other, and is asked for again, but not every day", async () => {
    const answer = ({ query }) => ({
      body: JSON.stringify({
        ...ANSWERS.searxng(urls(/Subject1 /.test(query.get("q")) ? 20 : 0)),
        ...suspended,
      }),
    });
    const { provider, job, counts } = await searching("searxng", answer, 6);
    const asked = async (day) => {
      provider.requests.length = 0;
      await harvest({ ...job, maxQueries: 5, now: () => new Date(day) });
      return provider.requests.map(({ query }) => /\d/.exec(query.get("q"))[0]).join("");
    };
    expect([await asked("2030-01-01"), await asked("2030-01-02")]).toEqual(["6543", "2165"]);
    expect(await counts()).toMatchObject(atLeast(20));
    expect([await asked("2030-01-03"), await asked("2030-01-04"), await asked("2030-02-01")]).toEqual([
      "432",
      "",
      "65",
    ]);
  });
});

describe("a search address", () => {
  it.each(["search: searxng\n", "search: serpapi\n", ""])(
    "set beside %j is never sent Brave's key",
    async (provider) => {
      const { provider: server, space } = await searching("brave", () => ({ status: 500 }));
      const settings = await loadSettings(
        space.write("sigleg.yaml", `${provider}searchUrl: ${server.url}\nsource: ${server.url}\n`),
      );
      for (const job of [harvest, searchCost, refresh])
        await expect(job({ ...settings, db: space.db, search: "brave" })).rejects.toMatchObject({
          code: "USAGE",
        });
      expect(server.requests).toEqual([]);
    },
  );

  it("on the command line goes with the provider named there, and otherwise with SearXNG", async () => {
    const { provider, space } = await searching("brave", () => ({ body: JSON.stringify(ANSWERS.brave([])) }));
    const exitOf = async (settings, ...flags) => {
      space.write("sigleg.yaml", settings);
      return (await space.run("harvest", ...flags)).code;
    };
    const searxng = `search: searxng\nsearchUrl: ${provider.url}/searx`;
    expect(await exitOf(searxng, "--search", "brave")).toBe(2);
    expect(
      await exitOf(`search: brave\nsearchUrl: ${provider.url}`, "--search-url", `${provider.url}/searx`),
    ).toBe(2);
    expect(await exitOf(searxng, "--search", "brave", "--search-url", provider.url)).toBe(0);
    expect(provider.requests.map(({ path }) => path)).toEqual(["/res/v1/web/search"]);
  });
});

it.each([
  [0, { searches: 1, failed: 0 }],
  [1, { searches: 0, failures: [{ reason: expect.stringContaining("limit of 4 MB") }] }],
])("holds the limit on a search's answer, %i bytes past it", async (past, expected) => {
  const body = JSON.stringify(ANSWERS.brave([])).padEnd(4 * 1024 * 1024 + past);
  expect(await harvest((await searching("brave", () => ({ body }))).job)).toMatchObject(expected);
});

it("keeps to the query budget, and a dry run prices the rest without sending any", async () => {
  const { provider, job } = await searching("brave", () => ({ body: JSON.stringify(ANSWERS.brave([])) }), 50);
  const options = { ...job, searchVariants: [...PAPER_VARIANTS], maxQueries: 7 };
  expect(await searchCost(options)).toMatchObject({ searches: 200, requestsThisRun: 7, dollars: 1 });
  expect(provider.requests).toEqual([]);
  expect((await harvest(options)).searches).toBe(7);
  expect(provider.requests.map(({ headers }) => headers["x-subscription-token"])).toEqual(
    Array(7).fill("hunter2"),
  );
  expect((await searchCost(options)).searches).toBe(193);
});

it.skipIf(!hasShared).each([
  ["brave", "brave/web-search.json", [{ hits: 1, isLowerBound: true }]],
  ["serpapi", "serpapi/google-search-abridged.json", [{ hits: 535_000, isLowerBound: false }]],
  ["searxng", "searxng/all-engines-suspended.json", []],
])("understands a recorded answer of %s (needs ../shared)", async (name, file, expected) => {
  const { job, counts } = await searching(name, () => ({ body: readFileSync(shared("responses", file)) }));
  await harvest(job);
  expect(await counts()).toMatchObject(expected);
});
