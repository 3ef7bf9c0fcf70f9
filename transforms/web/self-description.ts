/** The ways in which a firm's words show that they are about the firm, or one of its people. */
import { type Block, isProse } from "./blocks.ts";
import type { Purpose } from "./page-purpose.ts";

const JOBS = "partner|associate|solicitor|barrister|paralegal|counsel|consultant|legal director|lawyer";
const JOB_TITLE = new RegExp(`^(?:[\\w-]+ ){0,2}(?:${JOBS})(?:$|,| \\|)`, "i");
const CAREER = new RegExp(
  `^(?:is an? (?:[\\w-]+ ){0,3}(?:${JOBS})|advises|specialises|joined|qualified|acts for)\\b`,
);
const PERSONAL_NAME = /^\p{Lu}[\p{L}'’-]+(?: \p{Lu}[\p{L}'’.-]*){1,3}$/u;

const FIRM = "we|(?:this|our) (?:firm|practice)|the LLP";
const OWN_DUTY = anyOf([
  `(?:${FIRM}) (?:are|is) (?:also |legally |not )?(?:required|obliged|authorised|regulated|registered|bound) (?:by|to|under|with|for|as)`,
  `(?:${FIRM}) (?:must|may need to|will need to|have to) (?:verify|publish|obtain|tell you|inform you|check your|ask you|ask for)`,
  "(?:requires?|obliges?) us to (?:verify|publish|obtain|tell|inform|give|provide|check|report|keep|carry out|identify|make)",
  "(?<!\\bin )our (?:legal |statutory |regulatory )?(?:obligations|duties) under",
  "our (?:complaints (?:handling )?(?:procedure|policy)|terms of business|professional indemnity|(?:mean|median) (?:gender |hourly )?pay)",
  "this (?:statement|notice|report) is (?:made|given|published|provided) (?:under|pursuant|in accordance)",
  "(?:LLP|Limited|Ltd|and) is authorised and regulated by",
]);
/** The laws that bind a firm as a business, and that its notices therefore cite. */
const LAWS_ON_FIRMS = anyOf([
  "Gender Pay Gap|Modern Slavery|Payment Practices|Energy and Carbon Report|Trading Disclosures",
  "Money Laundering|Provision of Services|Alternative Dispute Resolution|Electronic Commerce",
  "Privacy and Electronic|Data Protection \\(Charges|Accessibility Regulations|Conduct of Employment Agencies",
  "Consumer Contracts|Distance (?:Selling|Marketing)|(?:Damages.Based|Conditional Fee) Agreements",
  "Rehabilitation of Offenders|International Tax Compliance",
]);
/** A firm as the party to a notice. A commentator's "we look at" and "our clients" are not among these. */
const AS_PARTY = anyOf([
  "we (?:\\w+ly |also |will |may |do |do not |never )?(?:use|collect|hold|retain|store|process|charge|comply|verify|employ|require|carry out|are committed|agree to|need (?:to see )?your)",
  "(?:instruct|engage|pay) us|(?:contract|agreement|retainer) with us",
  "(?:our|the firm['’]s) (?:\\w+ ){0,2}(?:fees?|charges|gap|figures|quartiles?|workforce|staff|employees|suppliers|supply chains?|offices|emissions|insurers?|retainer|engagement|complaints?)",
  "(?:this|our) (?:web ?)?site (?:\\w+ )?(?:uses|sets|aims|is|complies)|this (?:statement|policy|notice)",
  "I confirm|authorised by the (?:SRA|Solicitors)|Legal Ombudsman",
]);
/** How firms announce their deals and their new people. */
const ANNOUNCES = anyOf([
  "team(?: \\w+){0,5},? (?:was|were) led by|led by (?:\\w+ ){0,3}partners?|led the (?:\\w+ ){0,3}team",
  "team (?:also )?(?:comprised|included|consisted of)|was advised by|(?:pleasure|privilege) (?:working|advising|acting)",
  "(?:delighted|pleased|proud|pleasure) to (?:have (?:advised|acted|worked|supported|assisted|helped)|(?:advise|act for|support) [^.]{1,80} (?:deal|transaction))",
  "has (?:completed|closed) (?:an?|its|the) (?:\\S+ ){0,3}(?:transaction|deal|acquisition|sale|merger)",
]);
/** The client has a name, where an article says "HMRC has advised employers on the sale of…". */
const ACTED_FOR_CLIENT =
  /\b(?:advised|advising|act(?:ed|ing) for|represented) (?:[a-z-]+ ){0,4}[A-Z][^.]{1,120} (?:on|in) (?:\S+ ){1,5}(?:acquisition|sale|merger|purchase|disposal|(?:re)?financing|investment|listing|takeover|transaction|deal)\b/;
/** A release is short. A long article may mention the firm's work in passing. */
const MAX_ANNOUNCEMENT_CHARACTERS = 4000;
const OFFERS_SERVICE =
  /^(?:Our (?:[\w,-]+ ){0,5}(?:team|solicitors|lawyers|specialists|experts)\b[^.]{0,40} (?:can|advises?|helps?|acts?|offers?|provides?|ha(?:s|ve))|We (?:advise|act for|offer|provide|help|can help))\b/;

/** Whether words are a firm's account of its own duties: "We are required by … to verify your identity". */
export function statesOwnDuty(words: string): boolean {
  return OWN_DUTY.test(words);
}

export function namesLawOnFirms(words: string): boolean {
  return LAWS_ON_FIRMS.test(words);
}

export function speaksAsParty(words: string): boolean {
  return AS_PARTY.test(words);
}

/** What the words under a page's heading show it to be, if that is not commentary. */
export function purposeOfText(heading: string, below: readonly Block[]): Purpose | undefined {
  if (isProfile(heading, below)) return "person";
  const prose = below.filter(isProse);
  const characters = prose.reduce((sum, { text }) => sum + text.length, 0);
  const opening = prose[0]?.text ?? "";
  const isShort = characters <= MAX_ANNOUNCEMENT_CHARACTERS;
  if (isShort && (ACTED_FOR_CLIENT.test(opening) || prose.some(({ text }) => ANNOUNCES.test(text))))
    return "deal";
  return OFFERS_SERVICE.test(opening) ? "service" : undefined;
}

function anyOf(phrases: readonly string[]): RegExp {
  return new RegExp(`\\b(?:${phrases.join("|")})\\b`, "i");
}

/** A name as the heading, and under it a job title or a sentence such as "Ada is a partner in…". */
function isProfile(heading: string, below: readonly Block[]): boolean {
  if (!PERSONAL_NAME.test(heading)) return false;
  const opening = below.find(isProse)?.text ?? "";
  const subject = [heading, heading.split(" ")[0]].find((name) => opening.startsWith(`${name} `));
  const hasJobTitle = below.length > 0 && !isProse(below[0]) && JOB_TITLE.test(below[0].text);
  return hasJobTitle || (subject !== undefined && CAREER.test(opening.slice(subject.length + 1)));
}
