import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { ingestSource, show, storedDocuments } from "sigleg";
import { fileSource } from "sigleg/connectors";
import { expect, it } from "vitest";
import { clml, corpus, jsonLines } from "../../support/invented.ts";
import { serve } from "../../support/server.ts";
import { BIN, ROOT, workspace } from "../../support/workspace.ts";

const read = (record) => ({ status: "read", source: "invented", record });

it("the manual's source is under 40 lines, and carries on after a kill", async () => {
  const program = [...readFileSync(join(ROOT, "docs/corpus.md"), "utf8").matchAll(/```ts\n(.*?)```/gs)][1][1];
  expect(program.split("\n").length).toBeLessThan(40);
  const entries = corpus(50).map(({ title, text }, i) => ({
    serial: i + 1,
    issued: "2031-01-02",
    heading: title,
    body: text,
  }));
  const space = workspace({ "register.mts": program });
  mkdirSync(space.path("node_modules"));
  symlinkSync(ROOT, space.path("node_modules/sigleg"));
  let victim;
  const { url, requests } = await serve(({ path, query }) => {
    if (path !== "/entries") return { status: 404 };
    const after = Number(query.get("after"));
    if (after === 30 && victim?.kill("SIGKILL")) return undefined;
    return { body: JSON.stringify(entries.slice(after, after + 10)) };
  });
  const start = () =>
    space.start(process.execPath, ["--import", import.meta.resolve("tsx"), "register.mts", url]);
  const first = start();
  victim = first.child;
  expect((await first.ended).signal).toBe("SIGKILL");
  victim = undefined;
  requests.length = 0;
  expect(JSON.parse((await start().ended).stdout)).toMatchObject({ read: 20, added: 20 });
  expect(requests.flatMap(({ query }) => query.get("after") ?? [])).toEqual(["30", "40", "50"]);
  expect(await show("1", { db: space.path("register.db") })).toMatchObject({ title: "Invented paper 0" });
});

it("the command line runs a source by name, from the user's parts or a pipe", async () => {
  const space = workspace({
    "sigleg.yaml": "parts: parts.mjs",
    "parts.mjs": `export const sources = [{ name: "count", async *read(n = 0) {
      yield { readings: [{ status: "read", source: "count", record: { id: "n" + n, text: "t" } }], state: n + 1 };
    } }];`,
  });
  for (const _ of [1, 2]) expect(await space.json("pull", "count")).toMatchObject({ added: 1 });
  expect(await space.json("pull", "count", "--restart")).toMatchObject({ unchanged: 1 });
  const { child, ended } = space.start(process.execPath, [BIN, "pull", "stdin", "--corpus", "piped"]);
  child.stdin.end(jsonLines(corpus(3)));
  expect((await ended).stdout).toContain("3 added");
  await expect(ingestSource("cuont", space)).rejects.toMatchObject({ code: "NOT_FOUND" });
});

it("a source may give instruments, and its records are checked as a file's are", async () => {
  const space = workspace({ "a.xml": clml({ id: "uksi/2031/1" }) });
  const catalogue = {
    name: "catalogue",
    corpus: "legislation",
    async *read() {
      yield { readings: [read({ id: "uksi/2031/2", title: "Hats" }), read({ id: "hats" }), read(null)] };
    },
  };
  expect(await ingestSource(catalogue, space)).toMatchObject({ added: 1, failed: 2 });
  expect(await ingestSource(fileSource([space.path("a.xml")]), space)).toMatchObject({ added: 1 });
  async function* bare() {
    yield [{ id: "a" }];
  }
  await expect(ingestSource({ name: "bare", read: bare }, space)).rejects.toThrow("must yield { readings");
  const titles = [];
  for await (const { lemmas } of storedDocuments(space)) titles.push(lemmas.title);
  expect(titles).toEqual(["the invent kite regulation", "hat"]);
});

it("an abort keeps what was committed, and a loop over documents may end early", async () => {
  const space = workspace();
  const controller = new AbortController();
  const rows = corpus(3000);
  const source = {
    name: "papers",
    async *read(from = 0) {
      for (let at = from; at < rows.length; at += 1000) {
        if (at === 1000) controller.abort();
        yield { readings: rows.slice(at, at + 1000).map(read), state: at + 1000 };
      }
    },
  };
  await expect(ingestSource(source, { db: space.db, signal: controller.signal })).rejects.toThrow("abort");
  expect(await ingestSource(source, space)).toMatchObject({ read: 1000, added: 1000 });
  for await (const { id } of storedDocuments({ db: space.db, years: "2032" })) {
    expect(id).toBe("doc-750");
    break;
  }
  await expect(storedDocuments({ db: space.db, corpus: "none" }).next()).rejects.toThrow(
    'no collection "none"',
  );
});
