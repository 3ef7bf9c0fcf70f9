/** Appendices G and L: are instruments more often significant as the Budget nears? */
import { loadCalendar, loadEuActs } from "../../connectors/tables/calendars.ts";
import { type Coefficient, fitGlm } from "../../models/statistics/glm.ts";
import { actKey } from "../../transforms/features/act-topics.ts";
import { type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";
import { DAY_MS } from "../../transforms/values/dates.ts";
import { countSignificant, countsByMonth, type MonthCount, sharesByDay } from "./budget-figures.ts";
import { type Subject, verdictsIn } from "./subject.ts";

export interface BudgetOptions {
  /** A period. Default: everything. */
  years?: string;
  /** How many days before a Budget count. Default: 90. */
  window?: number;
  /** Tables that replace those that ship. Those are the UK's, so a corpus has none unless they are given. */
  budgets?: string;
  elections?: string;
  euActs?: string;
}

interface Dated {
  id: string;
  date: string;
  significant: boolean;
  /** Undefined where the enabling Acts are not known. */
  isEu?: boolean;
}

/** One that was made within the window before a Budget. */
interface Observation extends Dated {
  /** Negative before the Budget, and zero on the day. */
  days: number;
  budgetYear: string;
}

interface Sample {
  name: string;
  has(row: Dated, year: string): boolean;
  hasYearEffects?: boolean;
}

const TITLE = "The Budget cycle";
const DEFAULT_WINDOW_DAYS = 90;
const MIN_OBSERVATIONS = 30;
const MIN_OF_EACH_VERDICT = 5;

export async function budgetStudy(subject: Subject, options: BudgetOptions): Promise<Study> {
  const { window = DEFAULT_WINDOW_DAYS } = options;
  const isUk = subject.collection === LEGISLATION;
  if (!isUk && !options.budgets) {
    const note = `Left out: everything, as the Budget days that ship are the UK's. Give those of "${subject.collection}" with --budgets FILE.`;
    return studyOf("budget", TITLE, [{ notes: [note] }]);
  }
  const budgets = await loadCalendar("budgets", options.budgets);
  const elections = isUk || options.elections ? await loadCalendar("elections", options.elections) : [];
  const euActs = isUk ? await loadEuActs(options.euActs) : new Set<string>();
  const dated = verdictsIn(subject, options.years, { labelled: false }).flatMap(
    ({ document: { id, date, facts }, significant }): Dated[] => {
      const isEu = facts.enablingActs?.some(
        (act) => euActs.has(actKey(act.title)) || euActs.has(act.id ?? ""),
      );
      return date ? [{ id, date, significant, isEu }] : [];
    },
  );
  const observations = dated.flatMap((row): Observation[] => {
    const budget = budgets.find((day) => day >= row.date);
    const days = budget ? (Date.parse(row.date) - Date.parse(budget)) / DAY_MS : Number.NEGATIVE_INFINITY;
    return budget && days >= -window ? [{ ...row, days, budgetYear: budget.slice(0, 4) }] : [];
  });
  const unknown = observations.filter(({ isEu }) => isEu === undefined).length;
  const samples = samplesOf(
    new Set(elections.map((day) => day.slice(0, 4))),
    1 - unknown / observations.length,
  );
  const parts = samples.map((sample) => analysed(sample, dated, observations));
  const data = observations.map(({ id, days, budgetYear, significant, isEu }) => ({
    id,
    days,
    budgetYear,
    significant: Number(significant),
    ...(isUk && { euRelated: Number(isEu) }),
  }));
  const notes = [
    `The outcome is the model's verdict. Days count to the next Budget, from -${window} to 0, so a positive estimate means more significant ones as it nears.`,
    "A year with two Budgets has two windows, and one with none has none. Years are those of the Budgets.",
    ...(isUk && unknown > 0
      ? [`Neither domestic nor EU-related, for want of enabling Acts: ${counted(unknown, "instrument")}.`]
      : []),
  ];
  const tables = [
    tableOf(
      "glm",
      "Logistic regression on days to the Budget",
      parts.flatMap(({ terms }) => terms),
    ),
    {
      ...tableOf(
        "months",
        "By month of making",
        parts.flatMap(({ months }) => months),
      ),
      isData: true,
    },
    { ...tableOf("observations", "Observations", data), isData: true },
  ];
  return studyOf("budget", TITLE, [{ notes, tables }, ...parts]);
}

/** The appendix leads with domestic instruments. That would mislead where the enabling Acts of most are unknown. */
function samplesOf(electionYears: ReadonlySet<string>, shareWithActs: number): Sample[] {
  const variations = (name: string, has: (row: Dated) => boolean): Sample[] => [
    { name, has },
    ...(electionYears.size > 0
      ? [
          {
            name: `${name}, no election years`,
            has: (row: Dated, year: string) => has(row) && !electionYears.has(year),
          },
        ]
      : []),
    { name: `${name}, year effects`, has, hasYearEffects: true },
  ];
  const all = variations("All", () => true);
  if (!(shareWithActs > 0)) return all;
  const byOrigin: Sample[] = [
    ...variations("Domestic", ({ isEu }) => isEu === false),
    { name: "EU-related", has: ({ isEu }) => isEu === true },
  ];
  return shareWithActs >= 0.5 ? [...byOrigin, ...all] : [...all, ...byOrigin];
}

interface Analysed extends Partial<Study> {
  terms: (Coefficient & { sample: string; instruments: number; term: string })[];
  months: (MonthCount & { sample: string })[];
}

function analysed(
  { name, has, hasYearEffects }: Sample,
  dated: readonly Dated[],
  all: readonly Observation[],
): Analysed {
  const own = all.filter((row) => has(row, row.budgetYear));
  const used = hasYearEffects ? inYearsThatVary(own) : own;
  const fit = fitted(used, hasYearEffects);
  if (typeof fit === "string") return { terms: [], months: [], notes: [`Left out: ${name}. ${fit}`] };
  const terms = ["Days", "Intercept"].map((term, i) => ({
    sample: name,
    instruments: used.length,
    term,
    ...fit[i],
  }));
  if (hasYearEffects) return { terms, months: [] };
  const byMonth = groupedBy(
    dated.filter((row) => has(row, row.date.slice(0, 4))),
    ({ date }) => Number(date.slice(5, 7)),
  );
  const months = Array.from({ length: 12 }, (_, i) => {
    const rows = byMonth.get(i + 1) ?? [];
    return { sample: name, month: i + 1, instruments: rows.length, significant: countSignificant(rows) };
  });
  return { terms, months, figures: [countsByMonth(name, months), sharesByDay(name, own)] };
}

/** The coefficients, or why there are none. */
function fitted(rows: readonly Observation[], hasYearEffects = false): Coefficient[] | string {
  const significant = countSignificant(rows);
  if (rows.length === 0) return "It has no instruments.";
  if (
    rows.length < MIN_OBSERVATIONS ||
    Math.min(significant, rows.length - significant) < MIN_OF_EACH_VERDICT
  )
    return `It has ${significant} significant among ${rows.length}, and a fit needs ${MIN_OBSERVATIONS}, with ${MIN_OF_EACH_VERDICT} of each verdict.`;
  const years = hasYearEffects
    ? distinct(rows.map(({ budgetYear }) => budgetYear))
        .sort()
        .slice(1)
    : [];
  const design = rows.map(({ days, budgetYear }) => [
    days,
    1,
    ...years.map((year) => Number(year === budgetYear)),
  ]);
  return (
    fitGlm(
      design,
      rows.map((row) => row.significant),
    ) ?? "Its verdicts or days vary too little."
  );
}

/** A year whose verdicts are all alike has an infinite effect, and says nothing of days. */
function inYearsThatVary(observations: readonly Observation[]): Observation[] {
  return [...groupedBy(observations, ({ budgetYear }) => budgetYear).values()]
    .filter((rows) => rows.some(({ significant }) => significant !== rows[0].significant))
    .flat();
}
