import { counted, grouped } from "../../../transforms/text/text.ts";
import type { Difference } from "../../dataset/diff.ts";
import { paragraphs, titled } from "./layout.ts";

const IDS_SHOWN = 20;

export function differenceText({
  same,
  settings,
  files,
  instruments,
  evidence,
  grades,
  vocabulary,
}: Difference): string {
  if (same) return "They are the same.";
  const some = (what: string, rows: string[][]): string =>
    titled(
      `${what}: ${counted(rows.length, "document")}${rows.length > IDS_SHOWN ? ", all listed by --json" : ""}`,
      rows.slice(0, IDS_SHOWN),
    );
  const counts = (what: string, { added, removed }: Difference["evidence"]): string =>
    `${what}: ${grouped(added)} added, ${grouped(removed)} removed.`;
  return paragraphs(
    titled(
      "Settings",
      settings.map(({ name, from, to }) => [name, `${JSON.stringify(from)} → ${JSON.stringify(to)}`]),
    ),
    some(
      "Added",
      instruments.added.map((id) => [id]),
    ),
    some(
      "Removed",
      instruments.removed.map((id) => [id]),
    ),
    some(
      "Changed",
      instruments.changed.map(({ id, fields }) => [id, fields.join(", ")]),
    ),
    `${counts("Evidence", evidence)}\n${grades.added + grades.removed > 0 ? `${counts("Grades", grades)}\n` : ""}${counts("Vocabulary", vocabulary)}\nFiles that differ: ${files.join(", ") || "only the manifest"}.`,
  );
}
