import { spawn } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import Database from "better-sqlite3";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/cli.cjs");

/** Real data, kept beside the checkout. Tests that need it are skipped without it. */
export const shared = (...path) => join(ROOT, "../shared/data", ...path);
export const hasShared = existsSync(shared());

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/** An empty folder to work in, as a user would. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "sigleg-"));
  folders.push(folder);
  const path = (name) => join(folder, name);
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
    return path(name);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);

  const start = (command, args, env = {}) => {
    const child = spawn(command, args, { cwd: folder, env: { ...process.env, ...env } });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
      child[stream].setEncoding("utf8").on("data", (text) => {
        output[stream] += text;
      });
    }
    const ended = new Promise((resolve) =>
      child.on("close", (code, signal) => resolve({ code, signal, ...output })),
    );
    return { child, ended };
  };
  const run = (...args) => start(process.execPath, [BIN, ...args]).ended;
  return {
    folder,
    db: path("sigleg.db"),
    path,
    write,
    read: (name) => readFileSync(path(name), "utf8"),
    start,
    run,
    json: async (...args) => JSON.parse((await run(...args, "--json")).stdout),
    query(sql) {
      const database = new Database(path("sigleg.db"));
      try {
        const statement = database.prepare(sql);
        return statement.reader ? statement.all() : statement.run();
      } finally {
        database.close();
      }
    },
  };
}

/** All that a store knows of its documents, without row keys or runs. */
export function contentsOf(space) {
  return {
    documents: space.query("SELECT * FROM documents ORDER BY collection, id").map(({ key, ...row }) => row),
    records: space.query("SELECT body FROM records ORDER BY body"),
    successions: space.query("SELECT earlier, later FROM successions"),
    indexed: space.query("SELECT count(*) AS count FROM search"),
  };
}

export async function positivesOf(space, ...flags) {
  await space.run("export", "--out", "out.jsonl", ...flags);
  return space
    .read("out.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .flatMap(({ id, positive }) => (positive ? id : []));
}
