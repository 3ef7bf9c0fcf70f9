/** Runs what the manual shows: its commands, its programs and its queries. */
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { importPositives } from "sigleg";
import { beforeAll, expect, it } from "vitest";
import { bills, usersFolder } from "./support/manual.ts";
import { PAGES } from "./support/pages.ts";
import { serve } from "./support/server.ts";
import { BIN, ROOT } from "./support/workspace.ts";

const blocksIn = (text, language) =>
  [...text.matchAll(new RegExp(`\`\`\`${language}\n([\\s\\S]*?)\`\`\``, "g"))].map(([, code]) => code);
const pageText = (path) => readFileSync(join(ROOT, path), "utf8");

/** Those in shell blocks and in tables, in the order shown. One with a placeholder in capitals cannot be run. */
function commandsIn(text) {
  const shown = [...text.matchAll(/```sh\n([\s\S]*?)```|^\|.*$/gm)].flatMap(([whole, block]) =>
    block
      ? [...block.matchAll(/^(?:npx )?sigleg (.*?) *(?:#.*)?$/gm)]
      : [...whole.matchAll(/`sigleg ([^`]+)`/g)],
  );
  return shown.map(([, command]) => command).filter((command) => !/ [A-Z]{3,}\b/.test(command));
}

/** What the user does, or waits for, between two commands. */
const BEFORE = {
  "analyse raters sample.csv": (space) =>
    space.write(
      "sample.csv",
      space.read("sample.csv").replace(/,,,$/gm, (_, at) => `,${at % 3},${at % 4},${at % 5}`),
    ),
};

let freshFolder;
beforeAll(async () => {
  freshFolder = await usersFolder();
});

it.each(PAGES.filter(({ text }) => commandsIn(text).length > 0))(
  "the commands of $path run",
  async ({ text }) => {
    const space = freshFolder();
    // So that the store knew something on any day that a command names.
    space.query("UPDATE runs SET started = '2026-01-01', finished = '2026-01-01'");
    for (const command of commandsIn(text)) {
      BEFORE[command]?.(space);
      const args = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
      const credentials = { SIGLEG_BULK_USER: "me", SIGLEG_BULK_PASSWORD: "invented" };
      const { code, stdout, stderr } = await space.start(process.execPath, [BIN, ...args], credentials).ended;
      expect(code, `${command}: ${stderr}`).toBe(0);
      expect(stdout, command).not.toBe("");
    }
  },
);

async function runProgram(path, place = 0, ...args) {
  const space = freshFolder();
  // The programs read no settings, so they need positives that count without a rater window.
  await importPositives(space.write("outright.txt", space.read("cited.csv").replace(/,.*/g, "")), space);
  mkdirSync(space.path("node_modules"));
  symlinkSync(ROOT, space.path("node_modules/sigleg"));
  const program = space.write("program.mts", blocksIn(pageText(path), "ts")[place]);
  const { code, stdout, stderr } = await space.start(join(ROOT, "node_modules/.bin/tsx"), [program, ...args])
    .ended;
  expect(code, stderr).toBe(0);
  return stdout;
}

it("the README's program runs", async () => {
  expect(await runProgram("README.md")).toContain("doc-");
});

it("a connector and a transform of the user's own feed the learner", async () => {
  const api = await serve(({ query }) => {
    const from = Number(query.get("from"));
    const page = bills.slice(from, from + 50).map(({ id, year, title, text, positive }) => ({
      number: id,
      year,
      name: title,
      summary: text,
      debated: positive,
    }));
    return {
      body: JSON.stringify({
        bills: page,
        next: from + 50 < bills.length ? `${api.url}/?from=${from + 50}` : null,
      }),
    };
  });
  const { added, best } = JSON.parse(await runProgram("docs/corpus.md", 0, api.url));
  expect(added).toBe(120);
  expect(best.map((id) => Number(id.slice(4)) % 5)).toEqual([0, 0, 0, 0, 0]);
});

it("the library's programs run: a feature that reaches the digest, a learner, and a pipeline", async () => {
  const [feature, learner, pipeline] = await Promise.all(
    [0, 1, 2].map(async (place) => JSON.parse(await runProgram("docs/library.md", place))),
  );
  expect(feature).toEqual({ model: "with-penalties", features: ["penalty"] });
  // Every fifth of the invented instruments is a positive.
  expect([1, 6, 11, 16, 350]).toContain(Number(learner.best.split("/")[2]));
  expect(learner.reasons).not.toEqual([]);
  expect(pipeline).toMatchObject({ added: 120, skipped: 0 });
  expect(pipeline.bigrams).toBeGreaterThan(20);
});

it("the store's queries find rows, its backup is a store, and every table is described", async () => {
  const space = freshFolder();
  const page = pageText("docs/store.md");
  const [backup, queries] = blocksIn(page, "sql");
  for (const query of queries.trim().split("\n\n")) expect(space.query(query), query).not.toEqual([]);
  new Database(space.db).exec(backup.replace("backup.db", space.path("backup.db"))).close();
  expect(await space.json("search", "penalty", "--db", "backup.db")).toEqual(
    await space.json("search", "penalty"),
  );
  const tables = space.query(
    "SELECT name FROM pragma_table_list WHERE type <> 'shadow' AND name NOT LIKE 'sqlite%'",
  );
  expect(tables.filter(({ name }) => !page.includes(`\`${name}\``))).toEqual([]);
});
