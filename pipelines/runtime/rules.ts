/** The vocabulary in which each room says what its options may be. */
import { z } from "zod";
import { INSTRUMENT_TYPES } from "../../transforms/records/identity.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";

export type Rules = Readonly<Record<string, z.ZodType>>;

/** An option has one name and one rule in every job, on the command line and in the library. */
export interface OptionRules {
  /** Those that `sigleg.yaml` may hold too. */
  settings: Rules;
  others: Rules;
}

export const text: z.ZodType<string> = z.string({ error: "give text" });
export const flag: z.ZodType<boolean> = z.boolean({ error: "give true or false" });
/** In the settings, it resolves beside their file. */
export const filePath: z.ZodType<string> = z.string({ error: "give a path" });
export const nonNegativeNumber: z.ZodType<number> = z.number({ error: "give a number of at least 0" }).min(0);
export const positiveNumber: z.ZodType<number> = z.number({ error: "give a number above 0" }).positive();
export const instrumentTypes: z.ZodType<string[]> = someOf(INSTRUMENT_TYPES);

export function wholeNumber(min: number, max?: number): z.ZodType<number> {
  const range = max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
  return z
    .int({ error: `give a whole number ${range}` })
    .min(min)
    .max(max ?? Number.MAX_SAFE_INTEGER);
}

export function oneOf(choices: readonly string[]): z.ZodType<string> {
  return z.enum(choices, { error: `choose among ${choices.join(", ")}` });
}

export function someOf(choices: readonly string[]): z.ZodType<string[]> {
  return z.array(oneOf(choices), { error: "give a list" }).min(1, "name at least one");
}

export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.array(item, { error: "give a list" });
}

/** Keys that are all optional. An unknown one is an error. */
export function section(rules: Rules): z.ZodType {
  const unknownKey = (key: string): string =>
    `there is no setting "${key}". ${suggestion(key, Object.keys(rules))}`;
  const error = (issue: z.core.$ZodRawIssue): string | undefined =>
    issue.code === "unrecognized_keys" ? issue.keys.map(unknownKey).join("; ") : undefined;
  return z.strictObject(rules, { error }).partial();
}
