import { counted, grouped } from "../../../transforms/text/text.ts";
import type { Ledger } from "../../index.ts";

export function ledgerText(
  { read, added, updated, unchanged, skipped, failed, skips }: Ledger,
  noun = "record",
): string {
  const summary = `Read ${counted(read, noun)}: ${countsText({ added, updated, unchanged, skipped, failed })}.`;
  return [
    summary,
    ...Object.entries(skips).map(([reason, count]) => `  Skipped ${grouped(count)}: ${reason}.`),
  ].join("\n");
}

export function countsText(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${grouped(count)} ${name}`)
    .join(", ");
}
