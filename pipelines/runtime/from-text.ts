import { resolve } from "node:path";
import { nameKey } from "../../transforms/text/text.ts";
import { filePath, type Rule, type Rules } from "./rules.ts";

/** Where each kind of rule keeps the rules of its contents. */
interface Nested {
  wrapped: Rule;
  item: Rule;
  value: Rule;
  entries: Rules;
}

const YES = /^(?:true|yes|y|on|1|enabled)$/i;
const NO = /^(?:false|no|n|off|0|disabled)$/i;

/**
 * Turns what a person typed, in a flag or in the settings, into the value that a rule expects: a number, a
 * yes or no, a list without its brackets, a choice or key in any letter case. What does not fit is left for
 * the rule to refuse. Paths resolve in `folder`, if one is given.
 */
export function fromText(rule: Rule, typed: unknown, folder?: string): unknown {
  const nested = rule as Rule & Nested;
  if (rule.type === "optional") return fromText(nested.wrapped, typed, folder);
  if (rule.type === "array") {
    const items = typeof typed === "string" ? commaList(typed) : [typed].flat();
    return items.map((item) => fromText(nested.item, item, folder));
  }
  if (typeof typed === "object") return isMapping(typed) ? fromMapping(nested, typed, folder) : typed;
  const word = String(typed).trim();
  if (rule === filePath && folder !== undefined) return resolve(folder, word);
  if (rule.type === "number") return word === "" ? typed : Number(word);
  if (rule.type === "boolean") return YES.test(word) || NO.test(word) ? YES.test(word) : typed;
  if (rule.type === "picklist") return word.toLowerCase();
  return rule.type === "string" ? String(typed) : typed;
}

function fromMapping(rule: Rule & Nested, mapping: object, folder?: string): unknown {
  const entries = Object.entries(mapping);
  if (rule.type === "record")
    return Object.fromEntries(entries.map(([key, item]) => [key, fromText(rule.value, item, folder)]));
  if (rule.type !== "strict_object") return mapping;
  const known = Object.keys(rule.entries);
  // A key with nothing after it is unset.
  const given = entries.filter(([, item]) => item !== null);
  return Object.fromEntries(
    given.map(([key, item]) => {
      const name = known.find((candidate) => squeezed(candidate) === squeezed(key));
      return name === undefined ? [key, item] : [name, fromText(rule.entries[name], item, folder)];
    }),
  );
}

function isMapping(value: unknown): value is object {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function squeezed(key: string): string {
  return nameKey(key).replaceAll(" ", "");
}

function commaList(text: string): string[] {
  return text
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}
