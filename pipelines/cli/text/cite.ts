import { counted, tidy } from "../../../transforms/text/text.ts";
import type { Mention } from "../../index.ts";
import { columns } from "./layout.ts";

const AMBIGUITIES_LISTED = 20;

export function mentionsText(mentions: readonly Mention[]): string {
  return (
    columns(
      mentions.map((mention) => [
        `${mention.start}`,
        mention.id ?? "–",
        `${mention.text}${mention.id ? "" : ` [${problemOf(mention)}]`}`,
      ]),
      "",
    ) || "No citations."
  );
}

export function unresolvedLines(mentions: readonly Mention[]): string[] {
  const unresolved = mentions.filter(({ id }) => id === null);
  const ambiguous = unresolved.filter(({ candidates }) => candidates).slice(0, AMBIGUITIES_LISTED);
  const others = unresolved.length - ambiguous.length;
  return [
    ...ambiguous.map((mention) => `"${tidy(mention.text)}" at ${mention.start} is ${problemOf(mention)}.`),
    ...(others > 0 ? [`Unresolved: ${counted(others, "other mention")}. List them with --all.`] : []),
  ];
}

function problemOf({ problem, candidates }: Mention): string {
  return candidates ? `ambiguous: ${candidates.join(" or ")}` : `${problem}`;
}
