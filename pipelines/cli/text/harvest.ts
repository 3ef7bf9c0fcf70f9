import { counted, grouped } from "../../../transforms/text/text.ts";
import type { FirmReport, HarvestResult, SearchCost } from "../../index.ts";
import { columns, paragraphs, titled } from "./layout.ts";
import { ledgerText } from "./ledger.ts";

export function harvestText(result: HarvestResult): string {
  const { sites, searches, citations, withdrawn, positives } = result;
  const sentences = [
    sites > 0 && `Visited ${counted(sites, "site")}.`,
    searches > 0 && `Searches answered: ${grouped(searches)}.`,
    withdrawn > 0 && `Withdrew ${counted(withdrawn, "citation")} that proved not to be commentary.`,
    `Found ${counted(citations, "new citation")}; the store has ${counted(positives, "positive")}.`,
  ];
  return paragraphs(
    firmsText(result.firms),
    `${ledgerText(result, "page")}\n${sentences.filter(Boolean).join(" ")}`,
  );
}

function firmsText(firms: readonly FirmReport[]): string {
  const rows = firms.map(({ firm, pagesRead, pagesLeft, articles, citations, cause = "" }) => [
    firm,
    ...[pagesRead, pagesLeft, articles, citations].map(grouped),
    cause,
  ]);
  const cause = firms.some((firm) => firm.cause) ? "Why none" : "";
  return rows.length > 0
    ? columns([["Firm", "Pages read", "Left", "Articles", "Citations", cause], ...rows], "")
    : "";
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
