import type { Estimate } from "../../../models/evaluation/calibration.ts";
import { counted, grouped, percent, tidy } from "../../../transforms/text/text.ts";
import { distinct } from "../../../transforms/values/collections.ts";
import type {
  ChosenModel,
  Explanation,
  ListedModel,
  Metrics,
  ModelCard,
  ModelVerdict,
  Ranking,
} from "../../learning/index.ts";
import { columns, paragraphs, titled } from "./layout.ts";

const EFFECTS_SHOWN = 8;
const METRIC_HEADINGS: readonly string[] = [
  "Recall",
  "Flagged",
  "AUC",
  "Avg precision",
  "Read for 85% recall",
];

export function cardText({
  name,
  settings,
  view,
  trainingData,
  checksum,
  coverage,
  columns: counts,
  cutoff,
  calibration,
  leftOut,
  positivesByYear,
  metrics,
  fit,
  notes,
}: ModelCard): string {
  const negatives = fit.reliableNegatives;
  const about = [
    ["View", `${view}, which covers ${percent(Math.floor(coverage * 100) / 100)} of the training period`],
    [
      "Columns",
      Object.entries(counts)
        .flatMap(([block, count]) => (count ? `${grouped(count)} ${block}` : []))
        .join(", "),
    ],
    ...(negatives
      ? [
          [
            "Reliable negatives",
            `${negatives.text ?? "–"} by text, ${negatives.category ?? "–"} by category, ${negatives.both} used`,
          ],
        ]
      : []),
    [
      "C",
      Object.entries(fit.costs)
        .sort(([a], [b]) => +a - +b)
        .map(([cost, models]) => (negatives ? `${cost} (${counted(models, "model")})` : cost))
        .join(", "),
    ],
    ["Training data", trainingData.slice(0, "sha256:".length + 16)],
    ["Model", checksum?.slice(0, "sha256:".length + 16) ?? ""],
    ["Significant from", cutoff.toFixed(2)],
    ...(calibration && calibration.hiddenShare.high > 0
      ? [["Hidden positives", `${estimateText(calibration.hiddenShare)} of the unlabelled`]]
      : []),
  ];
  const train = `Train ${settings.train ?? ""}`;
  const periods: [string, Metrics | undefined][] = [
    [train, metrics.train],
    [`${train}, held out`, metrics.heldOut],
    [`Test ${settings.test}`, metrics.test],
  ];
  return paragraphs(
    titled(
      `Model ${name}`,
      about.filter(([, value]) => value),
    ),
    titled(
      "Left out",
      leftOut.map(({ period, count, positives, reason }) => [
        period,
        grouped(count),
        `${reason}${positives > 0 ? ` (${counted(positives, "positive")})` : ""}`,
      ]),
    ) || "Nothing was left out.",
    columns([
      ["Year", "", "Rows", "Positives"],
      ...positivesByYear.map(({ year, period, rows, positives }) => [
        `${year ?? "–"}`,
        period,
        grouped(rows),
        grouped(positives),
      ]),
    ]),
    columns([
      ["", ...METRIC_HEADINGS],
      ...periods.flatMap(([period, figures]) => (figures ? [[period, ...metricCells(figures)]] : [])),
    ]),
    notes.join("\n"),
  );
}

function estimateText({ estimate, low, high }: Estimate): string {
  if (low > 0.99) return "over 99%";
  return `${percent(estimate)} (${percent(low)} to ${percent(high)})`;
}

function metricCells({ recall, flagged, auc, averagePrecision, readFor85Recall }: Metrics): string[] {
  const share = (value: number | null): string => (value === null ? "–" : percent(value));
  return [
    share(recall),
    share(flagged),
    auc?.toFixed(3) ?? "–",
    averagePrecision?.toFixed(3) ?? "–",
    share(readFor85Recall),
  ];
}

export function modelsText(models: readonly ListedModel[]): string {
  return paragraphs(
    ...models.map(({ name, settings, collection, view, trained, writesDigest, about }) => {
      const facts = [
        settings.method,
        collection,
        `${view} view`,
        trained ? `trained ${trained.slice(0, 10)}` : "ships with sigleg",
        writesDigest && "writes the digest",
      ];
      return `${name} (${facts.filter(Boolean).join(", ")})\n  ${about}`;
    }),
  );
}

export function choiceText({ name, comparison }: ChosenModel): string {
  const choice = `The digest now uses ${name}.`;
  if (!comparison) return choice;
  const { period, labels, models, flaggedByBoth } = comparison;
  const { rows, positives } = models[0].metrics;
  const flattered = positives > 0 ? models.filter(({ hasSeenPeriod }) => hasSeenPeriod) : [];
  return paragraphs(
    choice,
    `On ${counted(rows, "instrument")} of ${period}, with ${counted(positives, "positive")} in the label set "${labels}":`,
    columns([
      ["", ...METRIC_HEADINGS],
      ...models.map((model, place) => [
        `${model.name} (${place === 0 ? "now" : "before"})`,
        ...metricCells(model.metrics),
      ]),
    ]),
    [
      `Both flag the same ${percent(flaggedByBoth)} of the instruments.`,
      ...flattered.map((model) => `${model.name} has learned from that period, which flatters its figures.`),
      `To go back: sigleg models use ${models[1].name}`,
    ].join("\n"),
  );
}

export function rankingText({ model, digestModel, scored, significant, ranked }: Ranking): string {
  const other = digestModel ? ` The digest uses another model, ${digestModel}.` : "";
  const heading = `The model ${model} finds ${grouped(significant)} of ${grouped(scored)} significant (*).${other}`;
  const entries = ranked.map(({ id, title, score, significant, probability, areas, reasons = [] }, place) => {
    const lead = `${`${place + 1}.`.padStart(`${ranked.length}.`.length)} ${score.toFixed(2)}${significant ? "*" : " "} `;
    return `${lead}${title ?? tidy(id)}\n${" ".repeat(lead.length)}${tidy([id, areas.join(", "), probability && `chance ${estimateText(probability)}`, reasons.join(", ")].filter(Boolean).join(" · "))}`;
  });
  return paragraphs(
    heading,
    entries.join("\n"),
    ranked.length < scored && "For more, use --limit or --json.",
  );
}

export function unscoredLines({ unscored }: Ranking): string[] {
  return distinct(unscored.map(({ reason }) => reason)).map(
    (reason) =>
      `Unscored: ${grouped(unscored.filter((row) => row.reason === reason).length)}, ${reason}. List them with --unscored.`,
  );
}

export function explanationText(explanation: Explanation): string {
  const { id, title, model, probability, lowerBound, areas, features, unknownFeatures, digest } = explanation;
  const moved = (sign: number): string[][] =>
    features
      .filter(({ effect }) => effect * sign > 0)
      .slice(0, EFFECTS_SHOWN)
      .map(({ feature, effect }) => [`${sign > 0 ? "+" : ""}${effect.toFixed(3)}`, feature]);
  const positive = explanation.labelledBy
    ? `would be ${explanation.labelledBy}`
    : "is a positive, known or hidden,";
  const lines = [
    tidy(`${title ?? ""} (${id})`),
    `The model ${model} ${verdictText(explanation, lowerBound)}`,
    digest &&
      `The digest, which uses ${digest.model === model ? "your marks too" : digest.model}, ${verdictText(digest)}`,
    areas.length > 0 && `Practice area: ${areas.join(", or ")}.`,
    unknownFeatures.length > 0 &&
      `The score allows for what is unknown of it: ${unknownFeatures.join(", ")}.`,
  ];
  return paragraphs(
    lines.filter(Boolean).join("\n"),
    probability && `The chance that it ${positive} is ${estimateText(probability)}.`,
    titled("Raised by", moved(1)),
    titled("Lowered by", moved(-1)),
  );
}

function verdictText({ score, cutoff, significant }: ModelVerdict, lowerBound?: number): string {
  const bound = lowerBound === undefined ? "" : ` (99% lower bound ${lowerBound.toFixed(2)})`;
  return `scores it ${score.toFixed(2)}${bound}: ${significant ? "" : "not "}significant, as the cut-off is ${cutoff.toFixed(2)}.`;
}
