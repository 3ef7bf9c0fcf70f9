/** A store of invented instruments, uksi/2021/1 to 9, for the imports to label. */
import { copyFileSync } from "node:fs";
import { importPositives, ingest } from "sigleg";
import { jsonLines } from "./invented.ts";
import { workspace } from "./workspace.ts";

const TITLES = [
  "Hat Sizes",
  "Kite Flying",
  "Moat Cleaning",
  "Bell Ringing",
  "Lamp Oil",
  "Pond Depth",
  "Gate Hinges",
  "Rope Making",
  "Salt Pans",
];
let template;

async function makeTemplate() {
  const space = workspace();
  const rows = TITLES.map((subject, i) => ({
    id: `uksi/2021/${i + 1}`,
    title: `The ${subject} Regulations 2021`,
  }));
  await ingest([space.write("c.jsonl", jsonLines([...rows, { id: "wsi/2021/40", title: "Invented" }]))], {
    db: space.db,
  });
  return space.db;
}

export async function labelling() {
  template ??= makeTemplate();
  const space = workspace();
  copyFileSync(await template, space.db);
  const notes = [];
  const options = { db: space.db, reporter: { note: (note) => notes.push(note), progress() {} } };
  return {
    ...space,
    notes,
    options,
    import: (content, more = {}, name = Buffer.isBuffer(content) ? "p.xlsx" : "p.csv") =>
      importPositives(space.write(name, content), { ...options, ...more }),
    /** The standing evidence, as "1" for uksi/2021/1 outright and "1:Ash" with a rater. */
    evidence: () =>
      space
        .query(
          "SELECT id, rater FROM labels JOIN documents ON key = document WHERE withdrawn_in_run IS NULL ORDER BY 1, 2",
        )
        .map(({ id, rater }) => [id.split("/").at(-1), rater ?? []].flat().join(":"))
        .join(" "),
  };
}
