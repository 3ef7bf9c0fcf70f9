import { LEGISLATION } from "../../../transforms/records/records.ts";
import type { Mark, MarkResult } from "../../grades/index.ts";
import { columns } from "./layout.ts";

export function markText({ collection, id, title, profile, verdict, before }: MarkResult): string {
  const what = title ? `${id} (${title})` : id;
  const whom = profile === null ? "for everyone" : `for the profile ${profile}`;
  if (verdict === null)
    return before ? `Took back the mark "${before}" on ${what} ${whom}.` : `${what} has no mark ${whom}.`;
  if (verdict === before) return `${what} is already marked ${verdict} ${whom}.`;
  const way = verdict === "important" ? "higher" : "lower";
  const result =
    collection === LEGISLATION
      ? `It and those like it rank ${way} from the next digest on.`
      : "It counts as a grade when you next train.";
  return `Marked ${what} ${verdict} ${whom}.\n${result} To take that back, add --undo.`;
}

export function marksText(marks: readonly Mark[]): string {
  if (marks.length === 0)
    return 'There are no marks. Add one with "sigleg mark ID important" or "sigleg mark ID noise".';
  return columns(
    marks.map(({ id, verdict, profile, title }) => [profile ?? "everyone", verdict, id, title ?? ""]),
  );
}
