import { cellsOf, type Study } from "../../../transforms/outputs/study.ts";
import { paragraphs, titled } from "./layout.ts";

export function studyText({ title, notes, tables }: Study): string {
  return paragraphs(
    title,
    ...tables.map((table) => !table.isData && titled(table.title, cellsOf(table))),
    notes.join("\n"),
  );
}
