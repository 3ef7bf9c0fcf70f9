import { counted, grouped } from "../../../transforms/text/text.ts";
import type { HarvestResult, SearchCost } from "../../index.ts";
import { paragraphs, titled } from "./layout.ts";
import { ledgerText } from "./ledger.ts";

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
