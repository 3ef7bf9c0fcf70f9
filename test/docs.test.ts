import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import * as library from "sigleg";
import { expect, it } from "vitest";
import { program } from "../pipelines/cli/program.ts";
import { PAGES } from "./support/pages.ts";
import { ROOT } from "./support/workspace.ts";

const leaves = (command, prefix = "") =>
  command.commands.flatMap((child) =>
    child.commands.length > 0 ? leaves(child, `${child.name()} `) : [[prefix + child.name(), child]],
  );
const whole = await program();
const commands = new Map(leaves(whole));

it("the table of commands has every command, and library functions that exist", () => {
  const rows = [
    ...PAGES.find(({ path }) => path === "docs/commands.md").text.matchAll(
      /^\| `([a-z ]+)` \|.*\| (.*) \|$/gm,
    ),
  ];
  expect(rows.map(([, name]) => name).sort()).toEqual([...commands.keys()].sort());
  expect(
    rows.flatMap(([, , functions]) => functions.match(/\w+/g)).filter((name) => !(name in library)),
  ).toEqual([]);
});

it("each command is there when only its own file is loaded", async () => {
  for (const name of whole.commands.map((command) => command.name())) {
    const loaded = (await program([name])).commands.map((command) => command.name());
    expect(loaded).toContain(name);
    expect(loaded.length).toBeLessThan(5);
  }
});

it.each(PAGES)(
  "$path shows only flags that its commands have, and links to files that exist",
  ({ path, text }) => {
    for (const [name, command] of commands) {
      const flags = [...command.options, ...whole.options].map(({ long }) => long);
      for (const [shown] of text.matchAll(new RegExp(`sigleg ${name} [^\`#\n]*`, "g")))
        expect(flags, shown).toEqual(expect.arrayContaining(shown.match(/--[a-z-]+/g) ?? []));
    }
    const links = [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
    expect(links.filter((link) => !existsSync(join(ROOT, dirname(path), link)))).toEqual([]);
  },
);
