import type { Demo } from "../../index.ts";
import { harvestText } from "./harvest.ts";
import { firmsImportText, firmsText } from "./labels.ts";
import { paragraphs } from "./layout.ts";
import { cardText, explanationText, rankingText } from "./learning.ts";
import { ledgerText } from "./ledger.ts";

export function demoText({
  notice,
  db,
  ingested,
  directory,
  firms,
  harvested,
  model,
  ranking,
  explanation,
  page,
}: Demo): string {
  return paragraphs(
    notice,
    `── ingest\n${ledgerText(ingested)}`,
    `── firms import\n${firmsImportText(directory)}`,
    `── firms list\n${firmsText(firms)}`,
    `── harvest\n${harvestText(harvested)}`,
    `── train\n${cardText(model)}`,
    `── explain\n${explanationText(explanation)}`,
    `── score\n${rankingText(ranking)}`,
    `Go on from here with: npx sigleg --db ${db} status`,
    `── report\nOpen ${page} in a browser.`,
  );
}
