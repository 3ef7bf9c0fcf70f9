import { counted, grouped, tidy } from "../../../transforms/text/text.ts";
import type {
  ExplainedFirm,
  HarvestResult,
  ImportFirmsResult,
  ListedFirm,
  Mention,
  SearchCost,
} from "../../index.ts";
import { columns, paragraphs, titled } from "./layout.ts";
import { ledgerText } from "./store.ts";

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

export function firmsImportText(result: ImportFirmsResult): string {
  return `${ledgerText(result, "listing")}\nThe store has ${counted(result.firms, "firm")}; ${grouped(result.raters)} of them rate.`;
}

export function firmsText(firms: readonly ListedFirm[]): string {
  if (firms.length === 0) return 'No firms yet. Add some with "sigleg firms import FILE".';
  return columns(
    [
      ["ID", "Rater", "Websites", "Names"],
      ...firms.map(({ fid, rater, websites, names }) => [
        fid,
        rater ? "yes" : "no",
        websites.join(" "),
        names.join("; "),
      ]),
    ],
    "",
  );
}

export function explainedFirmsText(firms: readonly ExplainedFirm[]): string {
  return paragraphs(
    ...firms.map(({ fid, rater, decisions }) =>
      titled(
        `${fid} is ${rater ? "a" : "no"} rater`,
        decisions.map(({ year, source, name, website, because }) => [
          `${year}`,
          source,
          name,
          website ?? "",
          because,
        ]),
      ),
    ),
  );
}

export function harvestText(result: HarvestResult): string {
  const { sites, searches, citations, positives } = result;
  const done = [
    sites > 0 && `Visited ${counted(sites, "site")}.`,
    searches > 0 && `Searches answered: ${grouped(searches)}.`,
  ].filter(Boolean);
  return `${ledgerText(result, "page")}\n${[...done, `Found ${counted(citations, "new citation")}; the store has ${counted(positives, "positive")}.`].join(" ")}`;
}

export function costText({
  provider,
  searches,
  requests,
  requestsThisRun,
  dollars,
  examples,
}: SearchCost): string {
  const price = dollars === null ? "" : `, or $${dollars.toFixed(2)} at its list price`;
  return paragraphs(
    `Searches to make: ${grouped(searches)}. They take at most ${counted(requests, "request")} to ${provider}${price}. One run would send at most ${grouped(requestsThisRun)}.`,
    titled(
      "The first queries",
      examples.map((query) => [query]),
    ),
  );
}
