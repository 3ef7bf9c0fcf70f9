/** The ways in which a firm's words show that they are about the firm, or one of its people. */
import { type Block, isProse } from "./blocks.ts";

const JOBS = "partner|associate|solicitor|barrister|paralegal|counsel|consultant|legal director|lawyer";
const JOB_TITLE = new RegExp(`^(?:[\\w-]+ ){0,2}(?:${JOBS})(?:$|,| \\|)`, "i");
const CAREER = new RegExp(
  `^(?:is an? (?:[\\w-]+ ){0,3}(?:${JOBS})|advises|specialises|joined|qualified|acts for)\\b`,
);
const PERSONAL_NAME = /^\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’.-]*){1,3}$/u;

const FIRM = "we|(?:this|our) (?:firm|practice)|the LLP";
const OWN_DUTY = new RegExp(
  [
    `(?:${FIRM}) (?:are|is) (?:also |legally |not )?(?:required|obliged|authorised|regulated|registered|bound) (?:by|to|under|with|for|as)`,
    `(?:${FIRM}) (?:must|may need to|will need to|have to) (?:verify|publish|obtain|tell you|inform you|check your|ask you|ask for)`,
    "(?:requires?|obliges?) us to (?:verify|publish|obtain|tell|inform|give|provide|check|report|keep|carry out|identify|make)",
    "(?<!\\bin )our (?:legal |statutory |regulatory )?(?:obligations|duties) under",
    "our (?:complaints (?:handling )?(?:procedure|policy)|terms of business|professional indemnity|(?:mean|median) (?:gender |hourly )?pay)",
    "this (?:statement|notice|report) is (?:made|given|published|provided) (?:under|pursuant|in accordance)",
    "(?:LLP|Limited|Ltd|and) is authorised and regulated by",
  ]
    .map((phrase) => `\\b${phrase}\\b`)
    .join("|"),
  "i",
);

/** Whether words are a firm's account of its own duties: "We are required by … to verify your identity". */
export function statesOwnDuty(words: string): boolean {
  return OWN_DUTY.test(words);
}

/** A name as the heading, and under it a job title or a sentence such as "Ada is a partner in…". */
export function isProfile(heading: string, below: readonly Block[]): boolean {
  if (!PERSONAL_NAME.test(heading)) return false;
  const opening = below.find(isProse)?.text ?? "";
  const subject = [heading, heading.split(" ")[0]].find((name) => opening.startsWith(`${name} `));
  const hasJobTitle = below.length > 0 && !isProse(below[0]) && JOB_TITLE.test(below[0].text);
  return hasJobTitle || (subject !== undefined && CAREER.test(opening.slice(subject.length + 1)));
}
