import { resolve } from "node:path";
import { z } from "zod";
import { nameKey } from "../../transforms/text/text.ts";
import { filePath } from "./rules.ts";

/**
 * Turns what a person typed, in a flag or in the settings, into the value that a rule expects: a number, a
 * yes or no, a list without its brackets, a choice or key in any letter case. What does not fit is left for
 * the rule to refuse. Paths resolve in `folder`, if one is given.
 */
export function fromText(rule: z.core.$ZodType, typed: unknown, folder?: string): unknown {
  if (rule instanceof z.ZodOptional) return fromText(rule.unwrap(), typed, folder);
  if (rule instanceof z.ZodArray) {
    const items = typeof typed === "string" ? commaList(typed) : [typed].flat();
    return items.map((item) => fromText(rule.element, item, folder));
  }
  if (typeof typed === "object") return isMapping(typed) ? fromMapping(rule, typed, folder) : typed;
  const word = String(typed).trim();
  if (rule === filePath && folder !== undefined) return resolve(folder, word);
  if (rule instanceof z.ZodNumber) return word === "" ? typed : Number(word);
  if (rule instanceof z.ZodBoolean) return z.stringbool().safeParse(word).data ?? typed;
  if (rule instanceof z.ZodEnum) return word.toLowerCase();
  return rule instanceof z.ZodString ? String(typed) : typed;
}

function fromMapping(rule: z.core.$ZodType, mapping: object, folder?: string): unknown {
  const entries = Object.entries(mapping);
  if (rule instanceof z.ZodRecord)
    return Object.fromEntries(entries.map(([key, item]) => [key, fromText(rule.valueType, item, folder)]));
  if (!(rule instanceof z.ZodObject)) return mapping;
  const known = Object.keys(rule.shape);
  // A key with nothing after it is unset.
  const given = entries.filter(([, item]) => item !== null);
  return Object.fromEntries(
    given.map(([key, item]) => {
      const name = known.find((candidate) => squeezed(candidate) === squeezed(key));
      return name === undefined ? [key, item] : [name, fromText(rule.shape[name], item, folder)];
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
