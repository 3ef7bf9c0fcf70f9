/** The reference tables in `data/`, with a user's own rows laid over them. */

import type { Alias } from "../../transforms/citations/aliases.ts";
import { actKey } from "../../transforms/features/act-topics.ts";
import type { ReferenceTables } from "../../transforms/features/feature.ts";
import { candidateIds } from "../../transforms/records/identity.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { parseNumber } from "../../transforms/values/numbers.ts";
import { packageFile } from "../files/files.ts";
import { INSTRUMENT_COLUMN } from "./columns.ts";
import type { Column } from "./read.ts";

const ACT: Column = { names: ["act", "act title", "title", "name", "act id", "id", "url"], required: true };
const TOPIC: Column = { names: ["topic", "major topic", "topic code", "cap topic", "code"], required: true };

export async function loadReferenceTables(userActTopics?: string): Promise<ReferenceTables> {
  // Quick commands load this file, and seldom need the reader.
  const { readTable, requireRows } = await import("./read.ts");
  const clusters = await readTable(packageFile("data", "department-clusters.tsv"), {
    phrase: { names: ["phrase"], required: true },
    cluster: { names: ["cluster"], required: true },
  });
  const topics = await readTable(packageFile("data", "major-topics.tsv"), {
    code: { names: ["code"], required: true },
    name: { names: ["name"], required: true },
  });
  const topicNames = new Map(topics.rows.map(({ cells }) => [Number(cells.code), cells.name]));
  const actTopics: Record<string, string> = {};
  for (const path of [packageFile("data", "act-topics.tsv"), ...(userActTopics ? [userActTopics] : [])]) {
    const { rows } = await readTable(path, { act: ACT, topic: TOPIC });
    requireRows(path, rows);
    for (const { line, cells } of rows) {
      // The appendix writes 0, like an empty cell, for an unknown topic.
      const code = parseNumber(cells.topic);
      if ((cells.act || cells.topic) && !/\d{4}/.test(cells.act))
        throw new SiglegError(
          "BAD_INPUT",
          `${path}, line ${line}: "${cells.act}" has no year, so it names no Act`,
        );
      if (cells.act && cells.topic && code !== 0)
        actTopics[actKey(cells.act)] = topicNames.get(code ?? 0) ?? nameKey(cells.topic);
    }
  }
  return { clusters: clusters.rows.map(({ cells }) => cells), actTopics };
}

export async function loadAliases(userAliases?: string): Promise<Alias[]> {
  const { readTable, requireRows } = await import("./read.ts");
  const aliases: Alias[] = [];
  for (const path of [packageFile("data", "aliases.tsv"), ...(userAliases ? [userAliases] : [])]) {
    const { rows } = await readTable(path, {
      alias: { names: ["alias", "short name", "short title", "name", "acronym"], required: true },
      id: { ...INSTRUMENT_COLUMN, required: true },
    });
    requireRows(path, rows);
    for (const { line, cells } of rows) {
      const [id] = candidateIds(cells.id);
      if (!id || !/^\w/.test(cells.alias))
        throw new SiglegError(
          "BAD_INPUT",
          `${path}, line ${line}: give an alias, and an id such as uksi/2006/246`,
        );
      aliases.push({ alias: cells.alias, id });
    }
  }
  return aliases;
}
