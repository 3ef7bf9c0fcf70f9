/** Splits legislation by the structure of its CLML. */
import { readClml } from "../legislation/clml.ts";
import { tidy } from "../text/text.ts";
import { childAt, childrenOf, descendantsOf, parseXml, type XmlElement } from "../xml/tree.ts";
import { append, type Provision, type ProvisionNode, provisionsOf } from "./provision.ts";

const NUMBERED = /^P[1-7]$/;
/** Their numbered paragraphs belong to another text. */
const QUOTED: ReadonlySet<string> = new Set(["BlockAmendment", "BlockExtract", "Tabular", "Form", "Text"]);
const APPARATUS =
  /^(?:\w+Prelims|Contents|SignedSection|ExplanatoryNotes|EarlierOrders|Footnotes|Commentaries|MarginNotes|Versions|Resources)$/;
const HEADINGS: ReadonlySet<string> = new Set(["Number", "Title", "TitleBlock", "Reference"]);
const INLINE =
  /^(?:Emphasis|Strong|SmallCaps|Underline|Superior|Inferior|Span|Term|Abbreviation|Acronym|Citation\w*|\w+Link|Addition|Substitution|Repeal)$/;

/** An instrument is cited by its id, an Act by its title, and anything else by `name`. */
export function splitClml(xml: string, name: string): Provision[] {
  const legislation = parseXml(xml);
  const root: ProvisionNode = { path: "", text: "", children: [] };
  append(root, "heading", wordsOf(descendantsOf(childAt(legislation, "Metadata"), "title")[0] ?? ""));
  /** Headings of Parts and groups, which go to the next provision. */
  let headings: string[] = [];
  const addWords = (owner: ProvisionNode, words: string): void => {
    if (words)
      append(owner, owner.children.length > 0 ? "tail" : "text", [...headings.splice(0), words].join(" "));
  };
  const read = (node: XmlElement | string, owner: ProvisionNode): void => {
    if (typeof node === "string" || QUOTED.has(node.name)) addWords(owner, wordsOf(node));
    else if (APPARATUS.test(node.name)) append(root, "notes", wordsOf(node));
    else if (HEADINGS.has(node.name)) headings.push(wordsOf(node));
    else if (node.name !== "Metadata") {
      const number =
        node.name === "Schedule"
          ? childAt(node, "Number")
          : NUMBERED.test(node.name)
            ? childAt(node, "Pnumber")
            : undefined;
      const provision = number
        ? { path: pathOf(owner, node.name, wordsOf(number)), text: "", children: [] }
        : owner;
      if (number) {
        append(provision, "heading", headings.join(" "));
        headings = [];
        owner.children.push(provision);
      }
      for (const child of node.children) {
        if (child === number) continue;
        if (number && typeof child !== "string" && HEADINGS.has(child.name))
          append(provision, "heading", wordsOf(child));
        else read(child, provision);
      }
    }
  };
  for (const part of childrenOf(legislation)) read(part, root);
  append(root, "notes", headings.join(" "));
  const reading = readClml(Buffer.from(xml));
  const id = reading.status === "read" ? reading.record.id : (root.heading ?? name);
  return provisionsOf(root, (path) => `${id} ${path}`.trim());
}

function pathOf({ path }: ProvisionNode, element: string, number: string): string {
  if (element === "Schedule") return `${path} ${number.replace(/^schedule/i, "Schedule")}`.trim();
  const bare = number.replace(/^\(|[).]+$/g, "");
  return element === "P1" ? `${path && `${path} paragraph `}${bare}` : `${path}(${bare})`;
}

function wordsOf(node: XmlElement | string): string {
  const raw = (inner: XmlElement | string): string => {
    if (typeof inner === "string") return inner;
    const words = inner.children.map(raw).join("");
    return INLINE.test(inner.name) ? words : ` ${words} `;
  };
  return tidy(raw(node));
}
