/** Gathers the ranking and the studies, and writes them as one page. */

import { writeReport } from "../../connectors/outputs/report.ts";
import { stopIfAborted } from "../../connectors/signals.ts";
import { collectionsIn } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { NO_MODEL, studiesOf } from "../../connectors/store/studies.ts";
import { areaHeading } from "../../transforms/grades/areas.ts";
import { hasFindings, type Study } from "../../transforms/outputs/study.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import type { PageContent } from "../../transforms/report/page.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { dayInUk } from "../../transforms/values/dates.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { withMarks } from "../grades/marked-scorer.ts";
import { type LabelOptions, loadPositives } from "../labels/positives.ts";
import { rank } from "../learning/score.ts";
import { STARTER, scorersFor, withAreas } from "../learning/scorer.ts";
import { type CutOptions, withCut } from "../learning/with-cut.ts";
import { reading, timeOf } from "../runtime/job.ts";
import { budgetStudy } from "../studies/budget.ts";
import { positivesStudy } from "../studies/positives.ts";
import { type Subject, type SubjectOptions, subjectOf } from "../studies/subject.ts";
import { trustStudy } from "../studies/trust.ts";
import { aboutFigures, aboutRanking, coverageOf, creditFor, leftOutText } from "./about.ts";
import { rowsOf } from "./rows.ts";

export interface ReportOptions extends SubjectOptions, LabelOptions, CutOptions {
  /** Default: `report.html`. */
  out?: string;
  /** A folder in which to save each figure as SVG too. */
  figures?: string;
  /** The period to list. Default: the latest whole years, up to 25,000 documents. */
  years?: string;
  /** List only this many from the top. */
  limit?: number;
  /** A line to show at the top. */
  notice?: string;
}

export interface ReportResult {
  file: string;
  listed: number;
  studies: string[];
}

export async function report(options: ReportOptions = {}): Promise<ReportResult> {
  const { out = "report.html", figures, notice } = options;
  if (!/\.html?$/i.test(out))
    throw new UsageError(`${out}: the report is a web page. End its name in .html.`);
  const content = await reading(options, (store) => contentOf(store, options));
  await stopIfAborted(options.signal);
  await writeReport(out, { ...content, notice });
  if (figures) {
    const { writeFigures } = await import("../../connectors/outputs/study-files.ts");
    for (const study of content.studies) await writeFigures(figures, study);
  }
  const listed = content.ranking?.rows.length ?? 0;
  return { file: out, listed, studies: content.studies.map(({ name }) => name) };
}

async function contentOf(store: Store, options: ReportOptions): Promise<PageContent> {
  const ofNoModel = studiesOf(store, NO_MODEL);
  if (ofNoModel.length > 0 && collectionsIn(store).length === 0)
    return { title: "Coded provisions", about: [], studies: ofNoModel };
  const uncut = subjectOf(store, options);
  const subject = { ...uncut, scorer: withCut(uncut.scorer, options) };
  const { collection, scorer } = subject;
  const labels = scorer.card.name === STARTER ? options : scorer.card.settings;
  const coverage = coverageOf(subject, options);
  if (coverage.leftOut > 0) options.reporter?.note(leftOutText(coverage));
  // As in the digest: readers' marks apply, and a model that knows no areas borrows them.
  const marked = withMarks(store, collection, withAreas(store, collection, scorer));
  const ranking = rank(store, collection, marked, { years: coverage.period, limit: options.limit });
  await stopIfAborted(options.signal);
  const positives = loadPositives(store, collection, { ...labels, labelsBefore: undefined });
  const rows = rowsOf(subject, ranking.ranked, {
    labels,
    evidence: positives.evidence,
    movedBy: marked.movedBy,
  });
  const trust = trustStudy(subject);
  const areas = distinct(rows.flatMap((row) => row.areas ?? []));
  const isLegislation = collection === LEGISLATION;
  const wording = {
    significant: isLegislation ? "Worth reading" : "Significant",
    areas: Object.fromEntries(areas.map((area) => [area, areaHeading(area)])),
  };
  return {
    title: isLegislation ? "Which laws matter" : `What matters in ${collection}`,
    about: aboutRanking(subject, ranking, coverage, dayInUk(timeOf(options).toISOString())),
    ranking: { rows, wording },
    studies: [
      { ...trust, notes: [...trust.notes, ...aboutFigures(subject, positives)] },
      ...(await studiesFor(subject, labels, coverage.period)),
    ],
    credit: creditFor(subject),
  };
}

/** Those that were run for this model, and the quick ones afresh. */
async function studiesFor(subject: Subject, labels: LabelOptions, years?: string): Promise<Study[]> {
  const { store, collection, scorer, checksum } = subject;
  const kept = studiesOf(store, checksum);
  const impact = [scorer, ...scorersFor(store, collection)].find(({ card }) => card.impact)?.card.impact
    ?.study;
  const others = [
    positivesStudy(store, collection, labels),
    ...kept,
    ...(kept.some(({ name }) => name === "budget") ? [] : [await budgetStudy(subject, { years })]),
    ...(impact ? [impact] : []),
  ];
  return others.filter(hasFindings);
}
