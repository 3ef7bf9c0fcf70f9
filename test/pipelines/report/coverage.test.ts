import { ingestRows, report, train } from "sigleg";
import { expect, it } from "vitest";
import { corpus } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

it("a large collection's report holds whole years, says what it leaves out, and credits its own source", async () => {
  const space = workspace();
  const job = { db: space.db, corpus: "bills", out: space.path("report.html") };
  const early = Array.from({ length: 24_950 }, (_, i) => ({ id: `old-${i}`, year: 2000, text: "kite" }));
  await ingestRows([...early, ...corpus(100)], job);
  await train({ ...job, train: "2031-2040" });
  expect(await report(job)).toMatchObject({ listed: 100 });
  expect(space.read("report.html")).toContain("leaves out 24,950 of other years");
  expect(space.read("report.html")).not.toMatch(/Crown|Budget/);
});
