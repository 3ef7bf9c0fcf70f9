/** Digests of invented instruments, for the tests of formats. */
import { describe } from "../../transforms/digest/description.ts";

export const HOSTILE =
  "The <b>[Hats](x)</b> & *Caps*; <!channel> @here, ]]> \\n =?utf-8?B?SGk=?=\r\nBcc: eve@example.org Order";
/** As every format should give it back. */
export const HOSTILE_ON_ONE_LINE = HOSTILE.replace("\r\n", " ");

export function entry(number, facts = {}, fields = {}) {
  const id = `uksi/2031/${number}`;
  const all = {
    title: `The Invented Kites (No. ${number}) Regulations 2031`,
    summary: "These Regulations amend the Kites Regulations 1999 (S.I. 1999/3) to ground kites at night.",
    inForce: "2031-06-20",
    ...facts,
  };
  return {
    id,
    title: all.title,
    link: `https://www.legislation.gov.uk/${id}`,
    kind: "new",
    draft: false,
    provisional: false,
    score: 0.9,
    significant: true,
    watched: false,
    reasons: [],
    areas: ["transport"],
    ...describe({ id, facts: all }),
    ...fields,
  };
}

export const digestOf = (entries, fields = {}) => ({
  number: 1,
  since: "2031-06-15T07:00:00.000Z",
  until: "2031-06-16T07:00:00.000Z",
  profile: "kites",
  model: { name: "invented", cutoff: 0.5, about: "Ranked by an invented model." },
  entries,
  comingIntoForce: [],
  ...fields,
});
