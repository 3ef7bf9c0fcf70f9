/** The departments that an instrument's signatures name. */
import { distinct } from "../values/collections.ts";
import { childAt, descendantsOf, type XmlElement } from "../xml/tree.ts";
import { lineOf } from "./clml-prose.ts";

/** Offices that sign in their own name, with no department beneath. */
const SIGNING_OFFICES: readonly (readonly [RegExp, string])[] = [
  [/Revenue and Customs/i, "HM Revenue and Customs"],
  [/Customs and Excise/i, "HM Customs and Excise"],
  [/Inland Revenue/i, "Inland Revenue"],
  [/Treasury/i, "HM Treasury"],
  [/Privy Council/i, "Privy Council Office"],
  [/Welsh Ministers/i, "Welsh Government"],
  [/Scottish (?:Ministers|Executive|Government)/i, "Scottish Government"],
  [
    /\b(?:(?:Secretary of State|Minister(?: of State)?) for|Department (?:of|for)|Ministry of|Minister of(?! State)) [A-Z].*[a-z]|Lord Chancellor|(?:Home|Cabinet|Foreign|Scottish|Welsh) Office/,
    "",
  ],
];

export function departmentsIn(
  secondary: XmlElement | undefined,
  departmentCode: string | undefined,
): string[] {
  const signed = (name: string): string[] =>
    descendantsOf(childAt(secondary, "Body"), name).flatMap((e) => lineOf(e)?.replace(/[,.]$/, "") ?? []);
  const named = signed("Department");
  if (named.length > 0) return distinct(named);
  const offices = [...signed("JobTitle"), ...signed("AddressLine")].flatMap(officeIn);
  return distinct(offices.length > 0 ? offices : (departmentCode?.match(/^[A-Za-z]{2,}/) ?? []));
}

function officeIn(signature: string): string[] {
  for (const [pattern, name] of SIGNING_OFFICES) {
    const match = pattern.exec(signature);
    if (match) return [name || match[0]];
  }
  return [];
}
