/** The reference tables in `data/`, with a user's own rows laid over them. */
import { actKey } from "../transforms/act-topics.ts";
import type { ReferenceTables } from "../transforms/features.ts";
import { nameKey } from "../transforms/text.ts";
import { packageFile } from "./files.ts";
import { type Column, readTable } from "./table.ts";

const ACT: Column = { names: ["act", "act title", "title", "name", "act id", "id", "url"], required: true };
const TOPIC: Column = { names: ["topic", "major topic", "topic code", "cap topic", "code"], required: true };

export async function loadReferenceTables(userActTopics?: string): Promise<ReferenceTables> {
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
    for (const { line, cells } of (await readTable(path, { act: ACT, topic: TOPIC })).rows) {
      // The appendix writes 0, like an empty cell, for an unknown topic.
      const code = Number(cells.topic.normalize("NFKC").replace(",", "."));
      if (cells.act && !/\d{4}/.test(cells.act))
        throw new Error(`${path}, line ${line}: "${cells.act}" has no year, so it names no Act`);
      if (cells.act && code !== 0)
        actTopics[actKey(cells.act)] = topicNames.get(code) ?? nameKey(cells.topic);
    }
  }
  return { clusters: clusters.rows.map(({ cells }) => cells), actTopics };
}
