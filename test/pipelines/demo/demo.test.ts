import { readdirSync } from "node:fs";
import { demo } from "sigleg";
import { expect, it } from "vitest";
import { workspace } from "../../support/workspace.ts";

it.each(["directory.csv", "report.html", "demo.db"])("the demo leaves a user's %s alone", async (name) => {
  const space = workspace({ [name]: "mine" });
  await expect(demo({ out: space.folder })).rejects.toMatchObject({
    code: "OUTPUT",
    message: expect.stringContaining(name),
  });
  expect([readdirSync(space.folder), space.read(name)]).toEqual([[name], "mine"]);
});
