/** Forecasts: how the starter's recipe did on years that it had not seen. Nothing was chosen by them. */
import { documentsIn } from "../../connectors/store/documents/documents.ts";
import type { Store } from "../../connectors/store/store.ts";
import { readTable } from "../../connectors/tables/read.ts";
import { seededRandom } from "../../models/solvers/random.ts";
import { bootstrapMean, shareInterval } from "../../models/statistics/summaries.ts";
import { bareTitle } from "../../pipelines/grades/figures.ts";
import { hasText } from "../../pipelines/grades/training-data.ts";
import { loadModel } from "../../pipelines/learning/load-model.ts";
import { trainOn } from "../../pipelines/learning/train.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { percent } from "../../transforms/text/text.ts";
import { parsePeriod } from "../../transforms/values/period.ts";

const RANKING = { train: "2005-2018", test: "2019-2022" };
const AREAS = { train: "2005-2022", test: "2023-2026" };

export async function citedByFirms(path) {
  const { rows } = await readTable(path, { id: { names: ["id"] }, author: { names: ["author"] } });
  return new Set(rows.filter(({ cells }) => cells.author === "law firm").map(({ cells }) => cells.id));
}

/** The store must hold the graded instruments and their grades. */
export async function forecasts(store: Store, cited: ReadonlySet<string>) {
  const early = await trainOn(store, LEGISLATION, { method: "graded", ...RANKING });
  const later = documentsIn(store, LEGISLATION, parsePeriod(RANKING.test)).filter(hasText);
  const isCited = later.map(({ id }) => cited.has(id));
  const { scores } = loadModel(early.card, early.body, {});
  const { card } = await trainOn(store, LEGISLATION, { method: "graded", ...AREAS });
  return {
    firmCitations: {
      ...RANKING,
      instruments: later.length,
      cited: isCited.filter(Boolean).length,
      withText: againstCitations(scores(later), isCited),
      titlesAlone: againstCitations(scores(later.map(bareTitle)), isCited),
    },
    grades: {
      ...RANKING,
      auc: rounded(early.card.metrics.test.auc),
      aucOfTitles: rounded(early.card.figures.aucOfTitles),
      flagged: rounded(early.card.metrics.test.flagged),
    },
    areas: {
      ...AREAS,
      right: rounded(card.figures.areaRight),
      rightOfNotable: rounded(card.figures.areaRightOfNotable),
    },
  };
}

export function forecastSentence({ train, test, cited, withText: { auc, inTopQuarter } }): string {
  const share = `${percent(inTopQuarter.estimate)} (95% interval ${percent(inTopQuarter.low)} to ${percent(inTopQuarter.high)})`;
  const area = `${auc.estimate.toFixed(2)} (${auc.low.toFixed(2)} to ${auc.high.toFixed(2)})`;
  return `In a forecast of ${test} from ${train} alone, its top quarter held ${share} of the ${cited} instruments that a sample of law firms' pages cite, with an AUC of ${area}.`;
}

/** The cited instruments are so few that nearly all the uncertainty is theirs, so only they are resampled. */
function againstCitations(scores: Float64Array, isCited: readonly boolean[]) {
  const others = scores.filter((_, row) => !isCited[row]);
  const ofCited = [...scores.filter((_, row) => isCited[row])];
  const beaten = ofCited.map((score) => others.filter((other) => other < score).length / others.length);
  const { mean, low, high } = bootstrapMean(beaten, seededRandom("forecast"));
  const quarter = scores.toSorted()[Math.floor(0.75 * scores.length)];
  const found = ofCited.filter((score) => score >= quarter).length;
  return {
    auc: estimate(mean, { low, high }),
    inTopQuarter: estimate(found / ofCited.length, shareInterval(found, ofCited.length)),
  };
}

function estimate(value: number, { low, high }) {
  return { estimate: rounded(value), low: rounded(low), high: rounded(high) };
}

function rounded(value: number): number {
  return Number(value.toFixed(3));
}
