/** The practice areas of statutory instruments: each is the one team in a law firm that would read it. */
import { nameKey } from "../text/text.ts";

/** Each area's name, and its heading for readers. */
const HEADINGS: ReadonlyMap<string, string> = new Map([
  ["employment", "Employment and equality"],
  ["pensions", "Pensions"],
  ["financial-services", "Financial services"],
  ["tax", "Tax"],
  ["corporate", "Companies, insolvency and charities"],
  ["competition-consumer", "Competition and consumer"],
  ["trade", "Trade, customs and sanctions"],
  ["technology", "Technology, data and intellectual property"],
  ["planning", "Planning"],
  ["property", "Property, housing and construction"],
  ["energy", "Energy"],
  ["environment", "Environment, agriculture and food"],
  ["health", "Health, medicines and safety at work"],
  ["transport", "Transport"],
  ["immigration", "Immigration"],
  ["disputes", "Courts and legal services"],
  ["crime", "Crime"],
  ["family", "Family and private client"],
  ["education", "Education"],
  ["welfare", "Welfare"],
  ["government", "Government and elections"],
]);

/** The starter's areas. A model of the user's own knows those of its grades. */
export const AREAS: readonly string[] = [...HEADINGS.keys()];

const AREA_OF_HEADING: ReadonlyMap<string, string> = new Map(
  [...HEADINGS].map(([area, heading]) => [keyOf(heading), area]),
);

/** An area's name, from any way of typing it: "Financial Services" gives `financial-services`. */
export function areaName(typed: string): string {
  const key = keyOf(typed);
  return AREA_OF_HEADING.get(key) ?? key;
}

export function areaHeading(area: string): string {
  return HEADINGS.get(area) ?? area.replaceAll("-", " ").replace(/^./, (first) => first.toUpperCase());
}

function keyOf(typed: string): string {
  return nameKey(typed).replaceAll(" and ", " ").replaceAll(" ", "-");
}
