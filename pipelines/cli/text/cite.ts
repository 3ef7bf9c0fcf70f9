import { counted, tidy } from "../../../transforms/text/text.ts";
import type { Mention } from "../../index.ts";

const UNRESOLVED_LISTED = 20;

export function* mentionLines(mentions: readonly Mention[]): Generator<string> {
  if (mentions.length === 0) yield "No citations.";
  const startWidth = String(mentions.at(-1)?.start).length;
  const idWidth = mentions.reduce((widest, { id }) => Math.max(widest, id?.length ?? 1), 0);
  for (const mention of mentions) {
    const { start, id, text } = mention;
    const problem = id ? "" : ` [${problemOf(mention)}]`;
    yield `${String(start).padStart(startWidth)}  ${(id ?? "–").padEnd(idWidth)}  ${tidy(text)}${problem}`;
  }
}

export function unresolvedLines(mentions: readonly Mention[]): string[] {
  const unresolved = mentions.filter(({ id }) => id === null);
  const lines = unresolved
    .slice(0, UNRESOLVED_LISTED)
    .map((mention) => `"${tidy(mention.text)}" at ${mention.start} is ${problemOf(mention)}.`);
  const others = unresolved.length - lines.length;
  return others > 0
    ? [...lines, `Unresolved: ${counted(others, "other mention")}. List them with --all.`]
    : lines;
}

function problemOf({ problem, candidates }: Mention): string {
  return candidates ? `ambiguous: ${candidates.join(" or ")}` : `${problem}`;
}
