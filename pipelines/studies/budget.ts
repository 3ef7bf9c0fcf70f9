/** Appendix L: are instruments more often significant as the Budget nears? */
import { loadCalendar, loadEuActs } from "../../connectors/tables/calendars.ts";
import { fitGlm } from "../../models/statistics/glm.ts";
import { shareInterval } from "../../models/statistics/summaries.ts";
import { actKey } from "../../transforms/features/act-topics.ts";
import { type Figure, type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { counted } from "../../transforms/text/text.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import { type Subject, verdictsIn } from "./subject.ts";

export interface BudgetOptions {
  /** A period. Default: everything. */
  years?: string;
  /** How many days before a Budget count. Default: 90. */
  window?: number;
  /** Tables that replace those that ship. */
  budgets?: string;
  elections?: string;
  euActs?: string;
}

interface Observation {
  id: string;
  /** Negative before the Budget, and zero on the day. */
  days: number;
  budgetYear: string;
  significant: boolean;
  /** Undefined where the enabling Acts are not known. */
  isEu?: boolean;
}

const DEFAULT_WINDOW_DAYS = 90;
const DAYS_IN_A_BIN = 10;

export async function budgetStudy(subject: Subject, options: BudgetOptions): Promise<Study> {
  const { window = DEFAULT_WINDOW_DAYS } = options;
  const budgets = await loadCalendar("budgets", options.budgets);
  const electionYears = new Set(
    (await loadCalendar("elections", options.elections)).map((day) => day.slice(0, 4)),
  );
  const euActs = await loadEuActs(options.euActs);
  const all = verdictsIn(subject, options.years, { labelled: false }).flatMap(
    ({ document, significant }): Observation[] => {
      const { id, date, facts } = document;
      const budget = date && budgets.find((day) => day >= date);
      const days = budget ? (Date.parse(date) - Date.parse(budget)) / DAY_MS : Number.NEGATIVE_INFINITY;
      if (!budget || days < -window) return [];
      const isEu = facts.enablingActs?.some(
        (act) => euActs.has(actKey(act.title)) || euActs.has(act.id ?? ""),
      );
      return [{ id, days, budgetYear: budget.slice(0, 4), significant, isEu }];
    },
  );
  const unknown = all.filter(({ isEu }) => isEu === undefined).length;
  const domestic = all.filter(({ isEu }) => isEu === false);
  const withoutElections = (rows: readonly Observation[]): Observation[] =>
    rows.filter(({ budgetYear }) => !electionYears.has(budgetYear));
  const samples: [string, Observation[], { yearEffects: boolean }?][] = [
    ["Domestic", domestic],
    ["Domestic, no election years", withoutElections(domestic)],
    ["Domestic, year effects", domestic, { yearEffects: true }],
    ["EU-related", all.filter(({ isEu }) => isEu)],
    ["All", all],
    ["All, no election years", withoutElections(all)],
    ["All, year effects", all, { yearEffects: true }],
  ];
  const notes = [
    `The outcome is the model's verdict. Days count to the next Budget, from -${window} to 0, so a positive estimate means more significant instruments as it nears.`,
    "A year with two Budgets has two windows, and one with none has none. Years are those of the Budgets.",
    ...(unknown > 0
      ? [`Neither domestic nor EU-related, for want of enabling Acts: ${counted(unknown, "instrument")}.`]
      : []),
  ];
  const rows = samples.flatMap(([sample, observations, { yearEffects } = { yearEffects: false }]) => {
    const used = yearEffects ? inYearsThatVary(observations) : observations;
    const years = yearEffects
      ? distinct(used.map(({ budgetYear }) => budgetYear))
          .sort()
          .slice(1)
      : [];
    const design = used.map(({ days, budgetYear }) => [
      days,
      1,
      ...years.map((year) => Number(year === budgetYear)),
    ]);
    const fit =
      used.length > 0
        ? fitGlm(
            design,
            used.map(({ significant }) => significant),
          )
        : undefined;
    if (!fit)
      notes.push(
        `Left out: ${sample}. ${used.length > 0 ? "Its verdicts or days vary too little." : "It has no instruments."}`,
      );
    return (
      fit?.slice(0, 2).map((coefficient, i) => ({
        sample,
        instruments: used.length,
        term: ["Days", "Intercept"][i],
        ...coefficient,
      })) ?? []
    );
  });
  const data = all.map(({ significant, isEu, ...rest }) => ({
    ...rest,
    significant: Number(significant),
    euRelated: Number(isEu),
  }));
  return studyOf("budget", "The Budget cycle", [
    {
      notes,
      tables: [
        tableOf("glm", "Logistic regression on days to the Budget", rows),
        { ...tableOf("observations", "Observations", data), isData: true },
      ],
      figures: samples.flatMap(([sample, observations, effects]) =>
        effects ? [] : sharesByDay(sample, observations),
      ),
    },
  ]);
}

/** A year whose verdicts are all alike has an infinite effect, and says nothing of days. */
function inYearsThatVary(observations: readonly Observation[]): Observation[] {
  return [...groupedBy(observations, ({ budgetYear }) => budgetYear).values()]
    .filter((rows) => rows.some(({ significant }) => significant !== rows[0].significant))
    .flat();
}

function sharesByDay(sample: string, observations: readonly Observation[]): Figure {
  const bins = [
    ...groupedBy(observations, ({ days }) => DAYS_IN_A_BIN * Math.round(days / DAYS_IN_A_BIN)),
  ].sort(([a], [b]) => a - b);
  return {
    name: sample.toLowerCase().replace(/\W+/g, "-"),
    title: sample,
    kind: "lines",
    xLabel: "Days to the Budget",
    yLabel: "Share significant",
    points: bins.map(([x, rows]) => {
      const hits = rows.filter(({ significant }) => significant).length;
      return { series: sample, x, y: hits / rows.length, ...shareInterval(hits, rows.length) };
    }),
  };
}
