/** The two panels that figures G.2, G.4 and L.1 have for each sample. */
import { shareInterval } from "../../models/statistics/summaries.ts";
import { type Figure, fileNameOf } from "../../transforms/outputs/study.ts";
import { groupedBy } from "../../transforms/values/collections.ts";

export type MonthCount = Record<"month" | "instruments" | "significant", number>;

const DAYS_IN_A_BIN = 10;
const MONTHS: readonly string[] = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

export function countSignificant(rows: readonly { significant: boolean }[]): number {
  return rows.filter(({ significant }) => significant).length;
}

export function countsByMonth(sample: string, months: readonly MonthCount[]): Figure {
  return {
    name: `${fileNameOf(sample)}-months`,
    title: `${sample}: by month of making`,
    kind: "bars",
    yLabel: "Number made",
    points: months.flatMap(({ month, instruments, significant }) => [
      { series: "significant", x: MONTHS[month - 1], y: significant },
      { series: "not significant", x: MONTHS[month - 1], y: instruments - significant },
    ]),
  };
}

export function sharesByDay(
  sample: string,
  observations: readonly { days: number; significant: boolean }[],
): Figure {
  const bins = [
    ...groupedBy(observations, ({ days }) => DAYS_IN_A_BIN * Math.round(days / DAYS_IN_A_BIN)),
  ].sort(([a], [b]) => a - b);
  return {
    name: fileNameOf(sample),
    title: `${sample}: by days to the Budget`,
    kind: "lines",
    xLabel: "Days to the Budget",
    yLabel: "Share significant",
    points: bins.map(([x, rows]) => {
      const hits = countSignificant(rows);
      return { series: sample, x, y: hits / rows.length, ...shareInterval(hits, rows.length) };
    }),
  };
}
