/** The lists that the Budget study needs. A user's file replaces the one in `data/`. */
import { actKey } from "../../transforms/features/act-topics.ts";
import { dateOrderOf, parseDate } from "../../transforms/values/dates.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { packageFile } from "../files/files.ts";
import { readTable, requireRows } from "./read.ts";

export async function loadCalendar(
  name: "budgets" | "elections",
  path: string = packageFile("data", `${name}.tsv`),
): Promise<string[]> {
  const { rows } = await readTable(path, {
    date: {
      names: ["date", "day"],
      required: true,
      holds: (cell) => parseDate(cell, "day-first") !== undefined,
    },
  });
  requireRows(path, rows);
  const order = dateOrderOf(rows.map(({ cells }) => cells.date));
  return rows
    .map(({ line, cells }): string => {
      const day = parseDate(cells.date, order);
      if (!day)
        throw new SiglegError(
          "BAD_INPUT",
          `${path}, line ${line}: "${cells.date}" names no single day. Write dates as YYYY-MM-DD`,
        );
      return day;
    })
    .sort();
}

export async function loadEuActs(path: string = packageFile("data", "eu-acts.tsv")): Promise<Set<string>> {
  const { rows } = await readTable(path, {
    act: {
      names: ["act", "act title", "title", "name", "id"],
      required: true,
      holds: (cell) => /\bAct \d{4}|ukpga\//i.test(cell),
    },
  });
  requireRows(path, rows);
  const stray = rows.find(({ cells }) => !/\d{4}/.test(cells.act));
  if (stray)
    throw new SiglegError(
      "BAD_INPUT",
      `${path}, line ${stray.line}: "${stray.cells.act}" has no year, so it names no Act`,
    );
  return new Set(rows.map(({ cells }) => actKey(cells.act)));
}
