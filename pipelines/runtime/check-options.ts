/** The one check of options, for the command line, the settings and the library alike. */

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
import { checkParts } from "./parts.ts";
import {
  applyRule,
  filePath,
  instrumentTypes,
  type OptionRules,
  type Rules,
  text,
  wholeNumber,
} from "./rules.ts";

const MAX_THREADS = 64;

const COMMON_OPTIONS: OptionRules = {
  settings: { db: filePath, types: instrumentTypes, aliases: filePath, contact: text },
  others: {
    threads: wholeNumber(1, MAX_THREADS),
    limit: wholeNumber(1),
    seed: wholeNumber(0),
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
    if (value === undefined || value === null || !Object.hasOwn(RULES, name)) continue;
    const { problems } = applyRule(RULES[name], value, spell(name));
    if (problems) throw new UsageError(`${problems}.`);
  }
  if ("parts" in options) checkParts(options.parts ?? {});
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
