/** The one check of options, for the command line, the settings and the library alike. */

import { z } from "zod";
import { UsageError } from "../../transforms/values/errors.ts";
import { DIGEST_OPTIONS } from "../digest/options.ts";
import { GRADE_OPTIONS } from "../grades/options.ts";
import { HARVEST_OPTIONS } from "../harvest/options.ts";
import { requireOwnAddress } from "../harvest/search-address.ts";
import { INGEST_OPTIONS } from "../ingest/options.ts";
import { LABEL_OPTIONS } from "../labels/options.ts";
import { LEARNING_OPTIONS } from "../learning/options.ts";
import { PROVISION_OPTIONS } from "../provisions/options.ts";
import { REFRESH_OPTIONS } from "../refresh/options.ts";
import { STUDY_OPTIONS } from "../studies/options.ts";
import { fromText } from "./from-text.ts";
import { problemsOfParts } from "./parts.ts";
import { filePath, instrumentTypes, type OptionRules, type Rules, text, wholeNumber } from "./rules.ts";

const MAX_THREADS = 64;

const loadedParts: z.ZodType = z.unknown().superRefine((parts, context) => {
  for (const problem of problemsOfParts(parts)) context.addIssue(problem);
});

const COMMON_OPTIONS: OptionRules = {
  settings: { db: filePath, types: instrumentTypes, aliases: filePath, contact: text, parts: filePath },
  others: {
    threads: wholeNumber(1, MAX_THREADS),
    limit: wholeNumber(1),
    seed: wholeNumber(0),
    parts: loadedParts,
  },
};

const ROOMS: readonly OptionRules[] = [
  COMMON_OPTIONS,
  DIGEST_OPTIONS,
  GRADE_OPTIONS,
  HARVEST_OPTIONS,
  INGEST_OPTIONS,
  LABEL_OPTIONS,
  LEARNING_OPTIONS,
  PROVISION_OPTIONS,
  REFRESH_OPTIONS,
  STUDY_OPTIONS,
];

export const SETTING_RULES: Rules = Object.assign({}, ...ROOMS.map(({ settings }) => settings));
const RULES: Rules = Object.assign({}, SETTING_RULES, ...ROOMS.map(({ others }) => others));

/** Options without a rule pass, as one set of settings serves every job. Null is unset, as on a model's card. */
export function checkOptions(options: object, spell: (name: string) => string = String): void {
  for (const [name, value] of Object.entries(options)) {
    const error = value === undefined || value === null ? undefined : RULES[name]?.safeParse(value).error;
    if (error) throw new UsageError(`${problemsIn(error, [spell(name)])}.`);
  }
  requireOwnAddress(options);
}

/** A command's flags as the library's options. */
export function optionsFromFlags(flags: object): object {
  const options = Object.fromEntries(
    Object.entries(flags).map(([name, typed]) => [
      name,
      name in RULES ? fromText(RULES[name], typed) : typed,
    ]),
  );
  checkOptions(options, (name) => `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`);
  return options;
}

export function problemsIn({ issues }: z.ZodError, parent: readonly string[] = []): string {
  return issues
    .map(({ path, message }) => [[...parent, ...path].join("."), message].filter(Boolean).join(": "))
    .join("; ");
}
