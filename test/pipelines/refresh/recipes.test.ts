/** The shell of the Actions recipe, with a script in the place of sigleg. `.ci/recipes` checks its syntax. */
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { ROOT, workspace } from "../../support/workspace.ts";

const { steps } = parse(readFileSync(join(ROOT, "docs/recipes/digest.yml"), "utf8")).jobs.refresh;
const runStep = (space, name, env) =>
  space.start("bash", ["-e", "-c", steps.find(({ id }) => id === name).run], env).ended;

it.each([
  [{}, "", 1],
  [{}, "true", 0],
  [{ "state/sigleg.db": "" }, "", 0],
])(
  "with the cache %j and new_store %j, the check for a store exits with %i",
  async (files, NEW_STORE, code) => {
    expect((await runStep(workspace(files), "store", { NEW_STORE })).code).toBe(code);
  },
);

it.each([
  [0, "", 0],
  [3, "Today", 0],
  [1, "Today", 1],
])(
  "when refresh exits with %i and prints %j, that is the summary and the step exits with %i",
  async (exit, printed, code) => {
    const space = workspace({ "state/sigleg-digest/latest.md": "Last week" });
    chmodSync(space.write("bin/npx", `#!/bin/sh\nprintf '${printed}'\nexit ${exit}\n`), 0o755);
    const env = {
      PATH: `${space.path("bin")}:${process.env.PATH}`,
      GITHUB_STEP_SUMMARY: space.path("summary"),
    };
    expect((await runStep(space, "refresh", env)).code).toBe(code);
    expect(space.read("summary")).toBe(printed);
  },
);
