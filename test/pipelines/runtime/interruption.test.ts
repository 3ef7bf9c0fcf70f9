import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, it, vi } from "vitest";
import { writeWhole } from "../../../connectors/files/files.ts";
import { serve } from "../../support/server.ts";
import { BIN, workspace } from "../../support/workspace.ts";

it("a write removes what a killed one left, and nothing else", async () => {
  const dead = spawnSync(process.execPath, ["-e", ""]).pid;
  const kept = [`.b.csv.sigleg-unfinished-${process.ppid}`, `notes.${dead}.tmp`];
  const space = workspace(
    Object.fromEntries([`.a.csv.sigleg-unfinished-${dead}`, ...kept].map((name) => [name, ""])),
  );
  await writeWhole(space.path("out.csv"), ["id\n"]);
  expect(readdirSync(space.folder).sort()).toEqual([...kept, "out.csv"]);
});

it("an aborted write leaves the earlier file and no other", async () => {
  const space = workspace({ "out.csv": "earlier" });
  function* chunks() {
    yield "later";
    AbortSignal.abort().throwIfAborted();
  }
  await expect(writeWhole(space.path("out.csv"), chunks())).rejects.toMatchObject({ name: "AbortError" });
  expect([readdirSync(space.folder), space.read("out.csv")]).toEqual([["out.csv"], "earlier"]);
});

it("Ctrl-C ends a job that is waiting for a site, and its run says so", async () => {
  let isAsked = false;
  const site = await serve(() => {
    isAsked = true;
    return new Promise(() => {});
  });
  const space = workspace();
  const { child, ended } = space.start(process.execPath, [BIN, "refresh", "--source", site.url]);
  await vi.waitUntil(() => isAsked, { timeout: 60_000 });
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 130, stderr: expect.stringContaining("Interrupted") });
  expect(space.query("SELECT outcome FROM runs")).toEqual([{ outcome: "failed" }]);
});
