/** The vocabulary in which each room says what its options may be. No message repeats a value, which may be a secret. */
import * as v from "valibot";
import { INSTRUMENT_TYPES } from "../../transforms/records/identity.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";

export type Rule = v.GenericSchema;
export type Rules = Readonly<Record<string, Rule>>;

/** An option has one name and one rule in every job, on the command line and in the library. */
export interface OptionRules {
  /** Those that `sigleg.yaml` may hold too. */
  settings: Rules;
  others: Rules;
}

export const text: Rule = v.string("give text");
export const flag: Rule = v.boolean("give true or false");
/** In the settings, it resolves beside their file. */
export const filePath: Rule = v.string("give a path");
export const nonNegativeNumber: Rule = numberWhere((given) => given >= 0, "give a number of at least 0");
export const positiveNumber: Rule = numberWhere((given) => given > 0, "give a number above 0");
export const instrumentTypes: Rule = someOf(INSTRUMENT_TYPES);

export function wholeNumber(min: number, max: number = Number.POSITIVE_INFINITY): Rule {
  const range = max === Number.POSITIVE_INFINITY ? `of at least ${min}` : `from ${min} to ${max}`;
  const isWhole = (given: number): boolean => Number.isInteger(given) || given === Number.POSITIVE_INFINITY;
  return numberWhere(
    (given) => isWhole(given) && given >= min && given <= max,
    `give a whole number ${range}`,
  );
}

export function matching(pattern: RegExp, advice: string): Rule {
  return v.pipe(v.string(advice), v.regex(pattern, advice));
}

/** Text that a parser accepts. Its error is the message. */
export function parsedBy(parse: (given: string) => unknown): Rule {
  return v.pipe(
    v.string("give text"),
    v.rawCheck(({ dataset, addIssue }) => {
      try {
        if (dataset.typed) parse(dataset.value);
      } catch (error) {
        addIssue({ message: messageOf(error).replace(/\.$/, "") });
      }
    }),
  );
}

export function oneOf(choices: readonly string[]): Rule {
  return v.picklist(choices, `choose among ${choices.join(", ")}`);
}

export function someOf(choices: readonly string[]): Rule {
  return v.pipe(v.array(oneOf(choices), "give a list"), v.minLength(1, "name at least one"));
}

export function listOf(item: Rule): Rule {
  return v.array(item, "give a list");
}

/** A list, or one text that `split` makes a list of. */
export function oneOrMore(item: Rule, split: (given: string) => string[] = (given) => [given]): Rule {
  const asList = (given: unknown): unknown => (typeof given === "string" ? split(given) : given);
  return v.pipe(v.unknown(), v.transform(asList), listOf(item));
}

/** Values under names that the user chooses. */
export function named(name: Rule, value: Rule): Rule {
  return v.record(name as v.GenericSchema<string>, value, "give names, each with its settings");
}

/** Keys that are all optional. An unknown one is an error. */
export function section(rules: Rules): Rule {
  const problem = ({ expected, input }: v.StrictObjectIssue): string =>
    expected === "never"
      ? `there is no setting "${input}". ${suggestion(String(input), Object.keys(rules))}`
      : "give settings, each as name: value";
  return v.partial(v.strictObject(rules, problem));
}

/** The value as the rule gives it back, or its problems in words. */
export function applyRule(rule: Rule, value: unknown, name?: string): { value: unknown; problems: string } {
  const { output, issues = [] } = v.safeParse(rule, value);
  const problems = issues.map(({ path = [], message }) => {
    const keys = path.filter(({ origin }) => origin === "value").map(({ key }) => key);
    return [[name ?? [], keys].flat().join("."), message].filter(Boolean).join(": ");
  });
  return { value: output, problems: problems.join("; ") };
}

function numberWhere(holds: (given: number) => boolean, advice: string): Rule {
  return v.pipe(v.number(advice), v.check(holds, advice));
}
