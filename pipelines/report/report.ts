/** Gathers the ranking and the studies, and writes them as one page. */

import { writeWhole } from "../../connectors/files/files.ts";
import { writeFigures } from "../../connectors/outputs/study-files.ts";
import { collectionsIn, documentById } from "../../connectors/store/documents/documents.ts";
import { NO_MODEL, studiesOf } from "../../connectors/store/studies.ts";
import { subjectsOf } from "../../transforms/features/features.ts";
import type { Study } from "../../transforms/outputs/study.ts";
import { linkTo } from "../../transforms/records/identity.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { type LabelOptions, loadPositives } from "../labels/positives.ts";
import { loadFirms } from "../labels/raters.ts";
import { type Ranking, rank } from "../learning/score.ts";
import { STARTER, scorersFor } from "../learning/scorer.ts";
import type { CutOptions } from "../learning/with-cut.ts";
import { reading } from "../runtime/job.ts";
import { budgetStudy } from "../studies/budget.ts";
import { positivesStudy } from "../studies/positives.ts";
import { type Subject, type SubjectOptions, subjectOf } from "../studies/subject.ts";
import { trustStudy } from "../studies/trust.ts";
import type { Entry } from "./browser.ts";
import { type PageContent, pageOf } from "./page.ts";

export interface ReportOptions extends SubjectOptions, LabelOptions, CutOptions {
  /** Default: `report.html`. */
  out?: string;
  /** A folder in which to save each figure as SVG too. */
  figures?: string;
  /** The period to list. Default: everything. */
  years?: string;
  /** List this many from the top. Default: 25,000. */
  limit?: number;
  /** A line to show at the top. */
  notice?: string;
}

export interface ReportResult {
  file: string;
  listed: number;
  studies: string[];
}

const DEFAULT_LIMIT = 25_000;

export async function report(options: ReportOptions = {}): Promise<ReportResult> {
  const { out = "report.html", figures, years, limit = DEFAULT_LIMIT, notice, cut } = options;
  if (!/\.html?$/i.test(out))
    throw new UsageError(`${out}: the report is a web page. End its name in .html.`);
  const content = await reading(options, async (store): Promise<PageContent> => {
    const ofNoModel = studiesOf(store, NO_MODEL);
    if (ofNoModel.length > 0 && collectionsIn(store).length === 0)
      return { notice, entries: [], studies: ofNoModel };
    const subject = subjectOf(store, options);
    const { card } = subject.scorer;
    const labels = card.name === STARTER ? options : card.settings;
    const ranking = rank(store, subject.collection, subject.scorer, { years, limit, cut, reasons: true });
    return {
      notice,
      ranking,
      entries: entriesOf(subject, ranking, labels),
      studies: await studiesFor(subject, labels),
    };
  });
  await writeWhole(out, [pageOf(content)]);
  if (figures) for (const study of content.studies) await writeFigures(figures, study);
  return { file: out, listed: content.entries.length, studies: content.studies.map(({ name }) => name) };
}

function entriesOf({ store, collection }: Subject, { ranked }: Ranking, labels: LabelOptions): Entry[] {
  const { evidence } = loadPositives(store, collection, { ...labels, labelsBefore: undefined });
  const evidenceById = groupedBy(evidence, ({ id }) => id);
  const names = new Map(loadFirms(store, labels).map(({ fid, names }) => [fid, names[0]]));
  return ranked.map(({ id, title, score, significant, reasons = [] }) => {
    const document = documentById(store, collection, id);
    const byRater = groupedBy(evidenceById.get(id) ?? [], ({ rater }) => rater);
    return {
      id,
      title: title ?? id,
      year: document?.year ?? null,
      link: document?.type ? linkTo(id) : null,
      score: Number(score.toFixed(3)),
      significant,
      reasons,
      subjects: distinct([
        ...subjectsOf(document?.facts ?? {}),
        ...[document?.features?.subject ?? []].flat().map(String),
      ]),
      firms: [...byRater].flatMap(([rater, [{ url, context }]]) =>
        rater === null
          ? []
          : {
              name: names.get(rater) ?? rater,
              url: url && /^https?:\/\//i.test(url) ? url : null,
              quote: context ?? null,
            },
      ),
    };
  });
}

/** Those that were run for this model, and the quick ones afresh. */
async function studiesFor(subject: Subject, labels: LabelOptions): Promise<Study[]> {
  const { store, collection, scorer, checksum } = subject;
  const kept = studiesOf(store, checksum);
  const impact = [scorer, ...scorersFor(store, collection)].find(({ card }) => card.impact)?.card.impact
    ?.study;
  const others = [
    positivesStudy(store, collection, labels),
    ...kept,
    ...(kept.some(({ name }) => name === "budget") ? [] : [await budgetStudy(subject, {})]),
    ...(impact ? [impact] : []),
  ];
  return [trustStudy(subject), ...others.filter(({ tables }) => tables.some(({ isData }) => !isData))];
}
