/** What a page on a firm's site is for, as far as its address and its heading tell. */
import { nameOf, namesInPath, wordCount } from "./page-names.ts";

/** An `overview` is a home page or the first page of a list of articles. An `archive` is any other such list. */
export type Purpose =
  "commentary" | "overview" | "archive" | "person" | "notice" | "service" | "deal" | "unknown";

const ARTICLES =
  "news|newsroom|newsletters?|insights?|blogs?|posts?|articles?|publications?|briefings?|updates?|alerts?|bulletins?|knowledge|know ?how|thinking|thought leadership|perspectives?|views|viewpoints?|opinions?|comment|commentary|analysis|resources?|library|guides?|guidance|latest";
const BESIDE_ARTICLES = `${ARTICLES}|and|our|all|legal|law|client|events|media|press|hub|centre|center|base|bank|items?`;
/** What firms publish notices about. They write articles about the same things. */
const POLICIES =
  "privacy|cookies?|complaints?(?: handling)?|(?:anti )?(?:modern )?slavery(?: and human trafficking)?(?: act)?(?: transparency)?|(?:gender |ethnicity |gender and ethnicity )?pay gap|gender pay|accessibility|regulatory|legal|data protection|(?:anti )?money laundering|aml|(?:anti )?bribery(?: and corruption)?|client money|interest|tax|carbon reduction|whistleblowing|diversity(?: and inclusion)?|equality and diversity|environmental|cancellation|fair processing|payment practices";
const KINDS_OF_NOTICE = "notices?|policy|statement|report|procedure|information|strategy|plan|settings";

const SECTIONS: readonly (readonly [Purpose, RegExp])[] = [
  [
    "commentary",
    whole(`(?:(?:${BESIDE_ARTICLES}) )*(?:${ARTICLES})(?: (?:${BESIDE_ARTICLES}))*|(?:\\w+ ){1,3}blogs?`),
  ],
  [
    "person",
    whole(
      "(?:our |meet the |meet our |the |find an? )?(?:people|persons?|team|team members?|lawyers?|solicitors?|attorneys?|barristers?|professionals?|partners|staff|profiles?|bios?|biograph(?:y|ies)|experts?)",
    ),
  ],
  [
    "deal",
    whole(
      "(?:our |recent )?(?:deals?|transactions?|credentials|experience|work|case studies)(?: and cases| news| announcements?)?",
    ),
  ],
  [
    "notice",
    whole(
      `(?:our |website )?(?:(?:${POLICIES}) (?:${KINDS_OF_NOTICE})|terms(?: and conditions| conditions| of \\w+)?|legals?|legal (?:and )?(?:regulatory|compliance)(?: \\w+)?|disclaimers?|imprint|policies|notices|pricing|prices|price transparency|fees|careers?|jobs|vacancies|join us|contact(?: us)?|offices?|locations?|(?:\\w+ )?statements|footer)`,
    ),
  ],
  [
    "service",
    whole(
      "(?:our |legal )?(?:services?|expertise|practices?|practice areas?|areas of (?:law|practice)|sectors?|industries|capabilities|specialisms|what we do|how we (?:can )?help|for (?:you|business|individuals))|about(?: us| the firm)?|who we are|(?:our|the) firm",
    ),
  ],
];
const POLICY = whole(`(?:our )?(?:${POLICIES})(?: and (?:${POLICIES}))?(?: \\d+){0,2}`);
/** A notice wherever it is filed, and with the firm's name before it. */
const NOTICE_TITLE = new RegExp(
  `(?:^| )(?:(?:${POLICIES}) (?:${KINDS_OF_NOTICE})|terms of (?:use|business|engagement)|(?:how to )?(?:make a complaint|complain|raise a concern))(?: for)?(?: \\d+){0,2}$`,
);
/** Before a notice's name, these make it the topic of an article: "Drafting a privacy notice". */
const LEADS_TO_TOPIC = /\b(?:an?|the|your|their|to|of|on|in|for|new|first|uk|eu|government|s)\b|ing\b/;
const DEAL_TITLE =
  /\b(?:(?:advis(?:es|ed|ing)|act(?:s|ed|ing) (?:for|on)|represent(?:s|ed)|(?:support|assist)(?:s|ed)|guides) .*\b(?:on|in|with|through)|(?:advises|acts|completes|secures) (?:on|its|\d+\w*)|completes) (?:.* )?(?:acquisition|sale|merger|purchase|disposal|(?:re)?financing|investment|ipo|listing|buy ?out|takeover|fundrais\w+|joint venture|deal|\d+ ?(?:m|bn|million|billion))\b/;
const FIRM_NEWS_TITLE =
  /\b(?:welcomes|appoints|hires|promotes) .*\b(?:partners?|associates?|solicitors?|trainees?)\b|\b(?:secures|raises) .*\b(?:investment|funding|series [a-e])\b|\b(?:advis(?:es|ing)|acts for) .* on its /;
/** With these, a headline is about the law of deals: "Regulator advises firms on new investment rules". */
const NAMES_LAW = /\b(?:rules|regulations?|regime|guidance|legislation|reforms?|government|regulator)\b/;
const EXPLAINS =
  /\b(?:what|how|why|when|new|changes?|explained|guide|updates?|need|should|must|does|force|reforms?|rules|regulations)\b/;
const SPEAKS_OF_ITSELF =
  /\b(?:we(?! know| learn| expect| think)|(?:with|join|contact|about) us|this (?:web ?)?site|our(?! guide| view| take| top| analysis| summary| thoughts))\b/;
const BLOG_HOST = /^https?:\/\/(?:blogs?|news|insights?)\./;
const ARCHIVE =
  /\/page[/:-]?\d+\/?$|\/(?:tags?|category|categories|topics?|authors?)\/[^/]+\/?$|\/(?:19|20)\d\d(?:\/\d\d){0,2}\/?$|[?&](?:page|paged|pg|start|offset|tag|cat|category|s|q)=/i;
const DATED_ADDRESS = /\/(?:19|20)\d\d\/\d\d\/./;

/** Such a page is no commentary, whatever it cites. */
export function isAboutFirm(purpose: Purpose): boolean {
  return purpose === "person" || purpose === "notice" || purpose === "service" || purpose === "deal";
}

/** The arguments are those of `namesInPath`. */
export function purposeOfAddress(address: string, skipped = 0): Purpose {
  const names = [...namesInPath(address, skipped), ...namesInQuery(address)];
  const name = names.at(-1) ?? "";
  const section = sectionOf(names, BLOG_HOST.test(address) ? "commentary" : "unknown");
  if (!isAboutFirm(section) && ARCHIVE.test(address)) return "archive";
  const isTop = name === "" || purposeOfSection(name) === "commentary";
  if (isTop && !/\?.*\d/.test(address)) return "overview";
  return purposeWithName(section === "unknown" && DATED_ADDRESS.test(address) ? "commentary" : section, name);
}

/** What a page's title, or the words of a link to it, add to what its address says. */
export function purposeWithTitle(purpose: Purpose, title: string): Purpose {
  const name = nameOf(title);
  return purpose === "unknown" && purposeOfSection(name) === "notice"
    ? "notice"
    : purposeWithName(purpose, name);
}

/** Whether a name reads as the headline of an article about the law. */
export function explainsLaw(name: string): boolean {
  return wordCount(name) >= 4 && EXPLAINS.test(name) && !SPEAKS_OF_ITSELF.test(name);
}

export function namesLaw(name: string): boolean {
  return NAMES_LAW.test(name);
}

/** Whether a name is the firm's account of itself: "Why we ask for ID". */
export function speaksOfItself(name: string): boolean {
  return SPEAKS_OF_ITSELF.test(name);
}

/** Without permalinks, WordPress gives a page's type and name as `?staff=ada-quill`. */
function namesInQuery(address: string): string[] {
  const [, key, value] = /\?([\w-]+)=(\w+-[\w-]+)$/.exec(address) ?? [];
  return key && !/^(?:utm_|lang|locale)/.test(key) ? [nameOf(key), nameOf(value)] : [];
}

/** The innermost section counts, except that articles are filed under topics such as "people" and "careers". */
function sectionOf(names: readonly string[], outermost: Purpose): Purpose {
  let purpose = outermost;
  for (const name of names) {
    const section = purposeOfSection(name);
    if (section && (purpose !== "commentary" || section === "deal")) purpose = section;
  }
  return purpose;
}

export function purposeOfSection(name: string): Purpose | undefined {
  return SECTIONS.find(([, pattern]) => pattern.test(name))?.[0];
}

function purposeWithName(purpose: Purpose, name: string): Purpose {
  const notice = NOTICE_TITLE.exec(name);
  if (notice && !LEADS_TO_TOPIC.test(name.slice(0, notice.index))) return "notice";
  if (purpose === "unknown" && POLICY.test(name)) return "notice";
  if ((DEAL_TITLE.test(name) || FIRM_NEWS_TITLE.test(name)) && !namesLaw(name)) return "deal";
  return purpose === "service" && explainsLaw(name) ? "commentary" : purpose;
}

function whole(pattern: string): RegExp {
  return new RegExp(`^(?:${pattern})$`);
}
