import { grouped, tidy } from "../../../transforms/text/text.ts";
import type { SearchHit, Shown } from "../../index.ts";
import { columns, paragraphs, titled } from "./layout.ts";

export function hitsText(hits: readonly SearchHit[]): string {
  return (
    columns(
      hits.map(({ id, title }) => [id, title ?? "(no title)"]),
      "",
    ) || "Nothing holds all of those words."
  );
}

export function shownText(shown: Shown): string {
  const features = Object.entries(shown.features).flatMap(([name, value]) => {
    if (typeof value === "boolean") return value ? name : [];
    return `${name}: ${[value].flat().join(", ")}`;
  });
  const fields = {
    Id: shown.id,
    Link: shown.link,
    "Read from":
      shown.form === "whole"
        ? `the whole text, ${shown.view === "full" ? "as made" : "revised"}`
        : shown.form,
    Withdrawn: shown.withdrawn,
    Made: shown.made,
    Laid: shown.laid,
    "In force": shown.inForce,
    Subjects: shown.subjects,
    Departments: shown.departments,
    Extent: shown.extent,
    "Enabling Acts": shown.enablingActs?.map(({ title }) => title),
    Words: shown.words === null ? null : grouped(shown.words),
    Memoranda: shown.memoranda,
    "Impact assessments": shown.impactAssessments?.map(({ url }) => url),
    Replaces: shown.replaces,
    Features: features,
  };
  const known = Object.entries(fields).map(([name, value]) => [name, [value ?? []].flat().join("; ")]);
  return paragraphs(
    titled(
      shown.title ?? "(no title)",
      known.filter(([, value]) => value),
    ),
    (shown.note || shown.summary)?.split("\n").map(tidy).join("\n"),
    titled(
      "Evidence",
      shown.evidence.map(({ set, source, url, rater, date }) => [
        set,
        url ?? source,
        rater ?? "counts outright",
        date ?? "",
      ]),
    ),
    titled(
      "Grades",
      shown.grades.map(({ grade, area, source, grader }) => [`${grade}`, area ?? "", source, grader ?? ""]),
    ),
    titled(
      "Search hits",
      shown.hitCounts.map(({ provider, variant, date, hits, isLowerBound }) => [
        provider,
        variant,
        date,
        `${isLowerBound ? "at least " : ""}${grouped(hits)}`,
      ]),
    ),
    titled(
      "Scores",
      shown.scores.map(({ model, score, significant, unscored }) => [
        model,
        score?.toFixed(2) ?? "–",
        unscored ?? (significant ? "significant" : "not significant"),
      ]),
    ),
  );
}
