/** Input past a limit is refused by name within a small heap, and no input reaches beyond its own file. */
import { readdirSync, truncateSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { ingest, show } from "sigleg";
import { beforeAll, describe, expect, it } from "vitest";
import { clml, corpus, jsonLines, zipOf } from "../../support/invented.ts";
import { pdf } from "../../support/office.ts";
import { serve } from "../../support/server.ts";
import { BIN, workspace } from "../../support/workspace.ts";

const MB = 1024 * 1024;
const blanks = (megabytes) => Buffer.alloc(megabytes * MB, " \n");

describe("past a limit", () => {
  const space = workspace({ "good.xml": clml() });
  beforeAll(() => ingest([space.path("good.xml")], space));
  const refusal = async (command, name) => {
    const args = ["--max-old-space-size=512", BIN, ...command.split(" "), name];
    const { code, stderr } = await space.start(process.execPath, args).ended;
    expect([1, 2, 3]).toContain(code);
    return stderr
      .split("\n")
      .filter((line) => line.includes(name))
      .join();
  };

  it.each([
    ["ingest", "large.xml", "256 MB for a document"],
    ["cite", "large.txt", "256 MB for a document"],
    ["firms import", "large.json", "256 MB for a list in JSON"],
    ["positives import", "large.csv", "128 MB for a table"],
    ["provisions split", "large.txt", "16 MB for a statute"],
    ["ingest", "large.jsonl", "16 MB for a JSON line"],
    ["status --config", "large.yaml", "1 MB for a file of settings"],
  ])("%s refuses a gigabyte of %s", async (command, name, limit) => {
    truncateSync(space.write(name, ""), 1024 * MB);
    expect(await refusal(command, name)).toContain(limit);
  });

  it.each([
    ["ingest", "deep.xml", () => clml({ body: "<P>".repeat(1e6) }), "XML nests deeper"],
    ["provisions split", "deep.xml", () => clml({ body: "<P>".repeat(1e5) }), "XML nests deeper"],
    [
      "ingest",
      "deep.jsonl",
      () => `${jsonLines(corpus(1))}{"id": "a", "x": ${"[".repeat(5e6)}`,
      "JSON nests deeper",
    ],
    ["firms import", "deep.json", () => "[".repeat(5e6), "depth exceeds maxDepth (64)"],
    ["cite", "deep.html", () => "<div>".repeat(1e6), "HTML nests deeper"],
    ["ingest", "wide.xml", () => clml({ metadata: "<a/>".repeat(5e6) }), "8 MB for XML outside"],
    ["ingest", "links.xml", () => clml({ metadata: "<link/>".repeat(5e6) }), "200,000 notes, links"],
    ["ingest", "bomb.xml.gz", () => gzipSync(blanks(60)), "200 times its size"],
    [
      "ingest",
      "bomb.jsonl.gz",
      () => gzipSync(Buffer.alloc(60 * MB, `${" ".repeat(999)}\n`)),
      "200 times its size",
    ],
    ["ingest", "bomb.zip", () => zipOf({ "a.xml": blanks(15), "b.xml": blanks(15) }), "200 times its size"],
    ["ingest", "bomb.csv.gz", () => gzipSync(blanks(60)), "200 times its size"],
    ["ingest", "bomb.xlsx", () => zipOf({ "xl/sharedStrings.xml": blanks(30) }), "200 times its size"],
    ["cite", "bomb.docx", () => zipOf({ "word/document.xml": blanks(30) }), "200 times its size"],
    ["cite", "bomb.pdf", () => pdf([blanks(30)], { packings: 1 }), "200 times its size"],
    ["cite", "twice.pdf", () => pdf([blanks(30)], { packings: 2 }), "200 times its size"],
  ])("%s refuses %s", async (command, name, content, limit) => {
    space.write(name, await content());
    expect(await refusal(command, name)).toContain(limit);
  });
});

it("a PDF's pictures do not count towards what it unpacks to", async () => {
  const space = workspace({
    "a.xml": clml({ id: "uksi/2031/1" }),
    "a.pdf": pdf(["See SI 2031/1."], { packings: 1, picture: blanks(30) }),
  });
  await ingest([space.path("a.xml")], space);
  expect((await space.run("cite", "a.pdf")).stdout).toContain("uksi/2031/1");
});

it("brackets within a JSON string are not depth", async () => {
  const space = workspace();
  const text = `a \\" ${"[{".repeat(100)}`;
  await ingest([space.write("a.jsonl", jsonLines([{ id: "a", text }]))], space);
  expect((await show("a", space)).summary).toBe(text);
});

it("no XML entity or document type reaches the disk or the network", async () => {
  const { url, requests } = await serve(() => ({ body: "served" }));
  const space = workspace({ "private.txt": "private words" });
  const declaring = (doctype, body) =>
    clml({ signature: `<Department>${body}</Department>` }).replace("<Legislation", `${doctype}<Legislation`);
  const files = {
    "disk.xml": declaring(`<!DOCTYPE a [<!ENTITY e SYSTEM "file://${space.path("private.txt")}">]>`, "&e;"),
    "web.xml": declaring(`<!DOCTYPE a [<!ENTITY e SYSTEM "${url}/e">]>`, "&e;"),
    "type.xml": declaring(`<!DOCTYPE a SYSTEM "${url}/a.dtd">`, "Kites"),
  };
  const paths = Object.entries(files).map(([name, xml]) => space.write(name, xml));
  const { added, failures } = await ingest(paths, space);
  expect([added, failures.map(({ reason }) => /unknown entity/.test(reason))]).toEqual([1, [true, true]]);
  for (const name of ["disk.xml", "web.xml"])
    expect(await space.run("provisions", "split", name)).toMatchObject({ code: 1, stdout: "" });
  expect(requests).toEqual([]);
});

it("neither an archive member's name nor an id becomes a path", async () => {
  const space = workspace();
  const rows = corpus(40).map((row) => ({ ...row, id: `../../${row.id}` }));
  const zip = await zipOf({ "XX/XX/a.xml": clml(), "XX/XX/b.jsonl": jsonLines(rows) });
  space.write("in/deep/a.zip", Buffer.from(zip.toString("latin1").replaceAll("XX/XX/", "../../"), "latin1"));
  expect(await space.json("ingest", "in/deep/a.zip")).toMatchObject({ added: 41 });
  expect((await space.run("build", "--out", "in/deep/built", "--corpus", "b")).code).toBe(0);
  const files = readdirSync(space.folder, { recursive: true }).filter(
    (name) => !/^sigleg\.db|built/.test(name),
  );
  expect(files.sort()).toEqual(["in", "in/deep", "in/deep/a.zip"]);
});
