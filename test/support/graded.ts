/** Invented instruments whose grade and area follow from their words. */
import { ingest } from "sigleg";
import { jsonLines } from "./invented.ts";
import { workspace } from "./workspace.ts";

const THEMES = [
  [
    "Kite Flyers (Paid Leave)",
    "give every kite flyer a right to paid leave from an employer",
    4,
    "employment",
  ],
  ["Kite Flyers (Register Forms)", "change the form on which an employer lists kite flyers", 1, "employment"],
  ["Marmalade Levy (Returns)", "require traders to pay a levy on marmalade, on pain of a penalty", 3, "tax"],
  ["Marmalade Levy (Offices)", "move the office at which the marmalade levy is counted", 0, "tax"],
  ["Gondola Lanes (Closure)", "close a lane to gondolas while the canal is dredged", 0, "transport"],
  ["Gondola Moorings (Tolls)", "raise the toll for mooring a gondola in the canal", 0, "transport"],
  [
    "Lantern Ferries (Timetable)",
    "alter the winter timetable of the lantern ferry on the canal",
    0,
    "transport",
  ],
  ["Harbour Bells (Ringing)", "say when the harbour bell is rung for a ferry", 1, "transport"],
];
const PLACES = ["Ashby", "Brindle", "Corfe", "Dunmow", "Elstow"];

export function gradedInstruments(year) {
  return PLACES.flatMap((place, round) =>
    THEMES.map(([subject, does, grade, area], theme) => ({
      id: `uksi/${year}/${1 + round * THEMES.length + theme}`,
      title: `The ${subject} (${place}) Regulations ${year}`,
      made: `${year}-0${1 + round}-1${theme}`,
      summary: `These invented Regulations ${does} in ${place}.`,
      grade,
      area,
    })),
  );
}

export const gradesTable = (rows) =>
  `id,grade,area\n${rows.map(({ id, grade, area }) => `${id},${grade},${area}\n`).join("")}`;

/** A store that holds the instruments, without their grades. */
export async function storeOf(instruments) {
  const space = workspace({
    "instruments.jsonl": jsonLines(instruments.map(({ grade, area, ...rest }) => rest)),
  });
  await ingest([space.path("instruments.jsonl")], { db: space.db });
  return { ...space, job: { db: space.db } };
}
