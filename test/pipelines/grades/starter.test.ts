import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { listModels, score } from "sigleg";
import { expect, it } from "vitest";
import { AREAS } from "../../../transforms/grades/areas.ts";
import { storeOf } from "../../support/graded.ts";
import { hasShared, ROOT, shared, workspace } from "../../support/workspace.ts";

const FOLDER = join(ROOT, "data/starter");

it("ships in under 3 MB", () => {
  const bytes = readdirSync(FOLDER).reduce((sum, name) => sum + statSync(join(FOLDER, name)).size, 0);
  expect(bytes).toBeLessThan(3_000_000);
});

it("ranks invented bare titles, and says where its grades and figures come from", async () => {
  const titles = [
    "The Workers (Rest and Dismissal) Act 2031 (Commencement No. 1) Regulations 2031",
    "The A999 Trunk Road (Brindle) (Temporary Prohibition of Traffic) Order 2031",
  ];
  const { job } = await storeOf(
    titles.map((title, n) => ({ id: `uksi/2031/${n + 1}`, title, has_clml: false })),
  );
  const { ranked } = await score(job);
  expect(ranked.map(({ title, significant, areas }) => [title, significant, areas[0]])).toEqual([
    [titles[0], true, "employment"],
    [titles[1], false, "transport"],
  ]);
  const [starter] = await listModels(job);
  expect(starter.about).toMatch(/model-labelled grades.*forecast.*95% interval/);
  expect(starter.metrics.train.auc).toBeNull();
  expect(starter.areas).toEqual(AREAS.toSorted());
});

it.skipIf(!hasShared)("is rebuilt byte for byte by `npm run starter` (needs ../shared)", async () => {
  const space = workspace();
  const script = [join(ROOT, "test/tools/starter-build.ts"), shared(), "."];
  expect(await space.start(join(ROOT, "node_modules/.bin/tsx"), script).ended).toMatchObject({ code: 0 });
  expect(space.read("model.json") === readFileSync(join(FOLDER, "model.json"), "utf8")).toBe(true);
  expect(space.read("card.json")).toBe(readFileSync(join(FOLDER, "card.json"), "utf8"));
});
