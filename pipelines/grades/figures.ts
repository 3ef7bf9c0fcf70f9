/** What a graded model's card says of its test period, beyond the usual metrics. */
import { evaluate } from "../../models/evaluation/metrics.ts";
import { NOTABLE_GRADE } from "../../transforms/grades/grades.ts";
import type { LemmatisedDocument } from "../../transforms/records/records.ts";
import { percent } from "../../transforms/text/text.ts";
import type { GradedModel } from "./model.ts";
import { type GradedRow, notable } from "./training-data.ts";

type GradedFigures = {
  /** The AUC for grades of 2 or more, when it is shown the same documents' titles alone. */
  aucOfTitles: number | null;
  /** The share whose first area is right, of all and of those graded 2 or more. */
  areaRight: number | null;
  areaRightOfNotable: number | null;
};

export function figuresOf(model: GradedModel, test: readonly GradedRow[]): GradedFigures {
  const shareRight = (rows: readonly GradedRow[]): number | null => {
    const withArea = rows.filter(({ area }) => area !== null);
    const given = model.areas(withArea.map(({ document }) => document));
    const right = withArea.filter(({ area }, row) => given[row][0] === area);
    return withArea.length > 0 ? right.length / withArea.length : null;
  };
  const titles = test.map(({ document }) => bareTitle(document));
  return {
    aucOfTitles: titles.some(({ facts }) => facts.title)
      ? evaluate(model.scores(titles), notable(test), 0).auc
      : null,
    areaRight: shareRight(test),
    areaRightOfNotable: shareRight(test.filter(({ grade }) => grade >= NOTABLE_GRADE)),
  };
}

/** The document as it would be if only its title were known. */
export function bareTitle<D extends LemmatisedDocument>(document: D): D {
  return { ...document, view: null, lemmas: { title: document.lemmas.title, summary: "", note: "" } };
}

export function figureNotes({ aucOfTitles, areaRight, areaRightOfNotable }: GradedFigures): string[] {
  const notes: string[] = [];
  if (aucOfTitles !== null)
    notes.push(`On the test rows' titles alone, its AUC is ${aucOfTitles.toFixed(3)}.`);
  if (areaRight !== null) {
    const ofNotable =
      areaRightOfNotable === null ? "" : `, and for ${percent(areaRightOfNotable)} of their positives`;
    notes.push(`Its first area is right for ${percent(areaRight)} of the test rows${ofNotable}.`);
  }
  return notes;
}
