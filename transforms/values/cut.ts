import { UsageError } from "./errors.ts";

/** Where to draw the line under a ranking. */
export type Cut = { recall: number } | { perWeek: number } | { share: number };

const RECALL = /^(?:recall:? )?(\d+(?:\.\d+)?) ?(%?)(?: recall)?$/;
const TOP = /^top:? ?(\d+(?:\.\d+)?) ?%$/;
const BUDGET = /^(\d+(?:\.\d+)?) ?(?:\/|an? |per |each )? ?(day|week|month|year)$/;
const WEEKS_IN = { day: 1 / 7, week: 1, month: 365.25 / 7 / 12, year: 365.25 / 7 } as const;

/** Undefined for `model`, which keeps the model's own cut-off. */
export function parseCut(given: string): Cut | undefined {
  const text = given.trim().toLowerCase().replace(",", ".");
  if (text === "model") return undefined;
  const [, amount, unit] = BUDGET.exec(text) ?? [];
  if (Number(amount) > 0) return { perWeek: Number(amount) / WEEKS_IN[unit as keyof typeof WEEKS_IN] };
  const top = Number(TOP.exec(text)?.[1]) / 100;
  if (top > 0 && top <= 1) return { share: top };
  const [, share, sign] = RECALL.exec(text) ?? [];
  const recall = Number(share) / (sign ? 100 : 1);
  if (recall > 0 && (sign ? recall <= 1 : recall < 1)) return { recall };
  throw new UsageError(
    `"${given}" is not a cut. Write a recall such as 90%, a reading budget such as 10/week, a share such as "top 10%", or model.`,
  );
}
