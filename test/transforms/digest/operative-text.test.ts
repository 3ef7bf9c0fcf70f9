import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { inForceText } from "../../../transforms/digest/wording.ts";
import { readClml } from "../../../transforms/legislation/clml.ts";
import { clml } from "../../support/invented.ts";
import { hasShared, shared } from "../../support/workspace.ts";

const provision = (...texts) =>
  `<P1><Pnumber>1</Pnumber>${texts.map((text) => `<Text>${text}</Text>`).join("")}</P1>`;
const factsOf = (fields) => readClml(Buffer.from(clml(fields))).record.facts;
const FILLER = provision("No kite may fly.").repeat(5);

describe("commencement", () => {
  // Made on 4 March 2031.
  it.each([
    [["These Regulations come into force on the day after the day on which they are made."], "5 March 2031"],
    [
      ["This Order comes into force on the twenty-first day after the day on which it is made."],
      "25 March 2031",
    ],
    [["These Regulations come into force 28 days after the day on which they are made."], "1 April 2031"],
    [
      ["These Regulations come into force six months after the day on which they are made."],
      "4 September 2031",
    ],
    [["This Order shall come into operation on the first day of October, 2031."], "1 October 2031"],
    [
      ["These Regulations come into force at 4.00 a.m. on 6<Superior>th</Superior> April 2031."],
      "6 April 2031",
    ],
    [
      [
        "These Regulations come into force on 1st May 2031 and have effect for the year that ends on 5th April 2032.",
      ],
      "1 May 2031",
    ],
    [
      ["These Regulations come into force on 1st May 2031 and cease to have effect on 1st May 2036."],
      "1 May 2031",
    ],
    [
      ["These Regulations come into force on 1st May 2031 for claims made on 2nd May 2031 or later."],
      "1 May 2031",
    ],
    [
      [
        "These Regulations come into force as follows—",
        "regulation 3 on 1st July 2031;",
        "the rest on 1st May 2031.",
      ],
      "in stages: 1 May 2031; 1 July 2031",
    ],
    [
      [
        "Subject to paragraph (2), these Regulations come into force on 1st May 2031.",
        "Regulation 4 comes into force on 1st July 2031.",
      ],
      "in stages: 1 May 2031; 1 July 2031 (regulation 4)",
    ],
    [
      [
        "These Regulations come into force on the day on which section 2 of the Winds Act 2030 comes into force.",
      ],
      "“on the day on which section 2 of the Winds Act 2030 comes into force”",
    ],
    [
      [
        "These Regulations come into force on the later of—",
        "1st May 2031; and",
        "the day after the day on which they are made.",
      ],
      "“on the later of— 1st May 2031; and the day after the day on which they are made”",
    ],
    [
      [
        "These Regulations come into force at the end of the period of 21 days beginning with the day on which they are made.",
      ],
      "“at the end of the period of 21 days beginning with the day on which they are made”",
    ],
    [
      ["These Regulations come into force on the day after the day on which they are laid."],
      "“on the day after the day on which they are laid”",
    ],
    [["In these Regulations “the treaty” means the treaty that comes into force on 1st May 2031."], null],
    [["Section 2 of the Winds Act 2030 comes into force on 1st May 2031."], null],
  ])("%s", (texts, when) =>
    expect(inForceText(factsOf({ body: provision(...texts) }).commencement)).toBe(when),
  );

  it("gives a commencement instrument's own days, from prose and from a table", () => {
    const title = "The Winds Act 2030 (Commencement No. 1) Regulations 2031";
    const body = [
      FILLER,
      provision("Section 2 of the Act comes into force on 1st May 2031."),
      provision("The provisions in column 1 come into force on the date specified in column 2."),
      "<table><tbody><tr><td>Section 3 (acts done on 2nd May 2031)</td><td>1st July 2031</td></tr></tbody></table>",
    ].join("");
    const { inForce, commencement } = factsOf({ title, body });
    expect([inForce, commencement.map(({ date }) => date)]).toEqual([
      "2031-05-01",
      ["2031-05-01", "2031-07-01"],
    ]);
  });

  it("adds later stages to the day in the metadata, and never a day in quoted text", () => {
    const quoted =
      "<BlockAmendment><Text>This Order comes into force on 1st June 2031.</Text></BlockAmendment>";
    const body = provision(
      "This Order comes into force on 1st May 2031, except that—",
      "article 2 comes into force on 1st July 2031.",
    ).concat(`<P1>${quoted}</P1>`);
    expect(factsOf({ inForce: "2031-05-01", body }).commencement.map(({ date }) => date)).toEqual([
      "2031-05-01",
      "2031-07-01",
    ]);
  });

  it.skipIf(!hasShared)("is right for each real whole instrument (needs ../shared)", () => {
    // Read from each instrument. The rest have the one day that their metadata gives.
    const expected = {
      "1988-1118": "1988-07-26 1989-07-26",
      "1994-631": "",
      "1998-2566": "",
      "2003-1": "2003-01-08 2003-02-10",
      "2003-1050": "2003-05-05 condition",
      "2003-1998": "2003-08-25 2004-12-01",
      "2005-1643": "2006-04-06 2008-04-06 2011-04-06",
      "2006-3313": "2006-12-14",
      "2014-333": "2014-02-14 2014-02-24 2014-04-06 condition condition",
      "2017-1325": "2017-12-22",
      "2019-1520": "condition",
    };
    const files = readdirSync(shared("uk/clml/uksi"));
    expect(files).toHaveLength(39);
    for (const file of files) {
      const bytes = readFileSync(shared("uk/clml/uksi", file));
      const stated = /<ukm:DateTime\s+Date="([\d-]+)"/.exec(bytes.toString())?.[1];
      const stages = readClml(bytes).record.facts.commencement.map(({ date }) => date ?? "condition");
      expect(stages.join(" "), file).toBe(expected[/\d+-\d+/.exec(file)[0]] ?? stated);
    }
  });
});

it("finds amendments and revocations anywhere in the body and schedules, with numbers from footnotes", () => {
  const body = [
    provision(
      "In these Regulations “the principal Regulations” means the Kites Regulations 1999<FootnoteRef Ref='f2'/>.",
    ),
    FILLER,
    provision("The principal Regulations are amended as follows."),
    "<P1group><Title>Amendment of the Strings Order 2001</Title></P1group>",
    provision("In section 3 of the Winds Act 2030, for “gale” substitute “storm”."),
    provision("In this Part “wind” has the meaning given in the Weather Act 1990."),
    provision("The following are revoked—", "the Tails Order 2002;", "article 2 of the Spars Order 2003."),
  ].join("");
  const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
  const schedules = `<Schedules><Schedule><TitleBlock><Title>Revocations</Title></TitleBlock><table>
    ${row("The Reels Order 2004", "S.I. 2004/4", "The whole Order")}${row("The Lamps Order 2005", "S.I. 2005/5", "Article 3")}
    </table></Schedule></Schedules>`;
  const xml = clml({ body, footnotes: { f2: "S.I. 1999/3, amended by S.I. 2000/1." } }).replace(
    "</Body>",
    `</Body>${schedules}`,
  );
  expect(
    readClml(Buffer.from(xml))
      .record.facts.affects.map(({ relation, title, id }) => `${relation} ${title} ${id}`)
      .sort(),
  ).toEqual([
    "amends Kites Regulations 1999 uksi/1999/3",
    "amends Lamps Order 2005 uksi/2005/5",
    "amends Spars Order 2003 null",
    "amends Strings Order 2001 null",
    "amends Winds Act 2030 null",
    "revokes Reels Order 2004 uksi/2004/4",
    "revokes Tails Order 2002 null",
  ]);
});
