import { counted, grouped, tidy } from "../../../transforms/text/text.ts";
import type { ImportResult, Ledger, SearchHit, Shown, Status } from "../../index.ts";
import { columns, paragraphs, titled } from "./layout.ts";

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

export function importText({ read, added, unchanged, skipped, failed, withdrawn }: ImportResult): string {
  const summary = `Read ${counted(read, "row")}: ${countsText({ added, unchanged, "without an id": skipped, "matched nothing": failed })}.`;
  return withdrawn > 0 ? `Withdrew ${counted(withdrawn, "earlier row")}. ${summary}` : summary;
}

export function statusText({
  store,
  instruments,
  collections,
  labels,
  models,
  digestModel,
  pending,
  backlog,
  rejects,
  runs,
}: Status): string {
  return paragraphs(
    `${store} holds ${counted(instruments, "instrument")}.`,
    ...collections.map(({ name, years, types, full, listing, titleOnly, pdfOnly, replaced }) => {
      const kinds = Object.keys(types).length > 0 ? ` (${countsText(types)})` : "";
      const depths = {
        "with the full text as made": full,
        "with a summary or text": listing,
        "with only a title so far": titleOnly,
        "published only as a PDF": pdfOnly,
        "of these are drafts that count as their numbered instrument": replaced,
      };
      const rows = Object.entries(depths).flatMap(([what, count]) =>
        count > 0 ? [[grouped(count), what]] : [],
      );
      return titled(`${name}${years ? `, ${years.join("–")}` : ""}${kinds}`, rows);
    }),
    titled(
      "Evidence of positives",
      labels.map(({ set, source, rows }) => [grouped(rows), `from ${source}, in the set "${set}"`]),
    ) || 'No positives yet. Add some with "sigleg positives import FILE".',
    models.length > 0
      ? `Models, newest first: ${models.join(", ")}`
      : 'No model of your own yet. Make one with "sigleg train".',
    `The digest uses ${digestModel}. Pending: ${counted(pending, "instrument")}. Left to backfill: ${counted(backlog, "text")}.`,
    rejects > 0 && `Kept aside in the "rejects" table: ${counted(rejects, "bad record")}.`,
    titled(
      "Latest runs",
      runs.map(({ started, command, outcome, summary }) => [
        `${started.slice(0, 16).replace("T", " ")} UTC`,
        command,
        outcome ?? "running, or killed",
        Object.entries(summary ?? {})
          .flatMap(([name, value]) => (value ? (name === "error" ? `${value}` : `${value} ${name}`) : []))
          .join(", "),
      ]),
    ),
  );
}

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

function countsText(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${grouped(count)} ${name}`)
    .join(", ");
}
