/** Codes new statutes with a coder fitted to every label in the set. */

import { existsSync } from "node:fs";
import { writeCsv } from "../../connectors/outputs/study-files.ts";
import { stopIfAborted } from "../../connectors/signals.ts";
import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { NO_MODEL, saveStudy } from "../../connectors/store/studies.ts";
import { chosenLabels, prepareCoder } from "../../models/coders/coders.ts";
import { mean } from "../../models/statistics/summaries.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { type Cell, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { type Dimension, isRelevance, type LabelledProvision } from "../../transforms/provisions/codebook.ts";
import { compilePatterns } from "../../transforms/provisions/patterns.ts";
import { problemsIn } from "../../transforms/provisions/provision.ts";
import { counted, nameKey } from "../../transforms/text/text.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { reading, writing } from "../runtime/job.ts";
import type { ProvisionOptions } from "./import.ts";
import { provisionsOfStatutes } from "./statutes.ts";
import { loadLabelled, taskOf } from "./task.ts";
import { coderSettings } from "./train.ts";

export interface CodeOptions extends ProvisionOptions {
  /** Where the statutes are from. Default: none of the labelled jurisdictions. */
  jurisdiction?: string;
  /** Keep to this many that are not yet labelled, the most doubtful first. */
  next?: number;
  /** A CSV file, which `provisions import` reads back once it is corrected. */
  out?: string;
  /** Hears of the sections that are left out, since their outlines make no sense. */
  onProblems?(problems: readonly string[]): void;
}

/** Jurisdiction, document, citation and text; then each dimension with its confidence; then the doubt. */
export type CodedProvision = Record<string, Cell>;

interface Verdict {
  labels: string[];
  confidence: number;
}

const ROWS_IN_THE_REPORT = 500;

export async function codeProvisions(
  statutes: readonly string[],
  options: CodeOptions = {},
): Promise<CodedProvision[]> {
  const { set = DEFAULT_LABEL_SET, jurisdiction = "new", next, out, signal } = options;
  if (out && !/\.csv$/i.test(out))
    throw new UsageError(`${out}: the table is a CSV file. End its name in .csv.`);
  if (out && existsSync(out))
    throw new UsageError(`${out} exists, and may hold corrections. Choose another name.`);
  const { codebook, rows, coder, patterns, provisions } = await reading(options, async (store) => ({
    ...loadLabelled(store, set),
    ...coderSettings(store, set),
    provisions: await provisionsOfStatutes(store, statutes, signal),
  }));
  const problems = problemsIn(provisions);
  for (const problem of problems) options.reporter?.note(`Not coded: ${problem}`);
  options.onProblems?.(problems);
  const fresh = provisions
    .filter(({ isLeaf, problem }) => isLeaf && !problem)
    .map(
      ({ document, citation, fullText: text }): LabelledProvision => ({
        jurisdiction: nameKey(jurisdiction),
        document,
        citation,
        text,
        labels: {},
      }),
    );
  if (fresh.length === 0)
    throw new SiglegError("BAD_INPUT", `There is nothing to code. ${problems[0] ?? ""}`.trim());

  const { design, targets } = taskOf(codebook, [...rows, ...fresh], await compilePatterns(patterns)).task;
  const code = prepareCoder(coder, design, rowsWhere(rows.length));
  const uncoded = rowsWhere(rows.length + fresh.length, (row) => row >= rows.length);
  const confidences: (Float64Array[] | undefined)[] = [];
  for (const target of targets) {
    await stopIfAborted(signal);
    confidences.push(target.isCoded.includes(1) ? code(target, uncoded) : undefined);
  }
  const relevance = codebook.findIndex(isRelevance);
  const all = fresh.map(({ labels: _, ...provision }, place) => {
    const verdicts = confidences.map((own, i) => own && verdictOf(codebook[i], own, place));
    const gate = verdicts[relevance];
    const isIrrelevant = gate && gate.labels[0] !== codebook[relevance].labels[0].name;
    const given = verdicts.map((verdict) => (isIrrelevant && verdict !== gate ? undefined : verdict));
    const cells = codebook.flatMap(({ name }, i) => [
      [name, given[i]?.labels.join("; ") ?? null],
      [`${name} confidence`, given[i] ? rounded(given[i].confidence) : null],
    ]);
    const doubt = rounded(mean(given.flatMap((verdict) => (verdict ? 1 - verdict.confidence : []))));
    return { ...provision, ...Object.fromEntries(cells), doubt };
  });
  const known = new Set(rows.map(({ text }) => nameKey(text)));
  const coded: CodedProvision[] = next
    ? all
        .filter(({ text }) => !known.has(nameKey(text)))
        .sort((a, b) => b.doubt - a.doubt)
        .slice(0, next)
    : all;
  if (coded.length === 0)
    throw new SiglegError("TOO_LITTLE_DATA", "Every provision of those statutes is already labelled.");
  if (out) await writeCsv(out, coded);
  const study = studyOf("coded", "Coded provisions", [
    {
      notes: [
        `The latest coding, by the ${coder} coder: ${counted(coded.length, "provision")}, of which up to ${ROWS_IN_THE_REPORT} are shown.`,
      ],
      tables: [
        tableOf("provisions", "Provisions and their labels", coded.slice(0, ROWS_IN_THE_REPORT).map(briefly)),
      ],
    },
  ]);
  await writing(options, { command: "provisions code", existing: true }, (store, run) => {
    saveStudy(store, run, NO_MODEL, study);
    return study;
  });
  return coded;
}

/** For reading on a screen. */
export function briefly({
  jurisdiction: _,
  document: __,
  text: ___,
  ...rest
}: CodedProvision): CodedProvision {
  return Object.fromEntries(Object.entries(rest).filter(([name]) => !name.endsWith(" confidence")));
}

/** Among exclusive labels the confidence is the winner's share; otherwise it is that of the least sure yes or no. */
function verdictOf(
  { kind, labels }: Dimension,
  confidences: readonly Float64Array[],
  place: number,
): Verdict {
  const own = confidences.map((ofLabel) => ofLabel[place]);
  const chosen = chosenLabels(confidences, place, kind === "single").map((label) => labels[label].name);
  return {
    labels: kind === "binary" && chosen.length === 0 ? [labels[1]?.name ?? ""] : chosen,
    confidence:
      kind === "single"
        ? Math.max(...own) / (own.reduce((a, b) => a + b) || 1)
        : Math.min(...own.map((each) => Math.max(each, 1 - each))),
  };
}

function rounded(value: number): number {
  return Number(value.toFixed(3));
}
