/** Splits legislation by the structure of its CLML. */
import { idInAddress, instrumentId, typeOfMainType } from "../records/identity.ts";
import { grouped, tidy } from "../text/text.ts";
import { LimitError } from "../values/limits.ts";
import { childAt, childrenOf, descendantsOf, parseXml, type XmlElement } from "../xml/tree.ts";
import {
  append,
  joined,
  type Provision,
  ProvisionList,
  type ProvisionNode,
  UniqueNames,
} from "./provision.ts";

/** A numbered paragraph, a Schedule, or a division such as a Part or a cross-heading's group. */
interface Unit extends Omit<ProvisionNode, "children"> {
  kind: "paragraph" | "subparagraph" | "schedule" | "division";
  /** As it is cited: "3", "(a)", "Part II". */
  label: string;
  /** A division's number as it is printed. */
  number?: string;
  children: Unit[];
}

const NUMBERED = /^P[1-7]?$/;
const DIVISIONS =
  /^(?:Group|Part|Chapter|Pblock|PsubBlock|P[1-3]group|Appendix|Division|EU(?:Part|Title|Chapter|Section|Subsection))$/;
/** Their numbered paragraphs belong to another text. */
const QUOTED: ReadonlySet<string> = new Set(["BlockAmendment", "BlockExtract", "Tabular", "Form", "Text"]);
const APPARATUS =
  /^(?:\w+Prelims|Contents|SignedSection|ExplanatoryNotes|EarlierOrders|Footnotes|Commentaries|MarginNotes|Versions|Resources)$/;
const HEADINGS: ReadonlySet<string> = new Set(["Number", "Title", "TitleBlock", "Reference"]);
const INLINE =
  /^(?:Emphasis|Strong|SmallCaps|Underline|Superior|Inferior|Span|Term|Abbreviation|Acronym|Citation\w*|\w+Link|Addition|Substitution|Repeal)$/;
/** Attributes are most of the file, and of its tree's memory. Only those that identify the instrument are read. */
const UNREAD_ATTRIBUTES = /<(?!(?:\w+:)?Legislation\b)([\w:]+)(?:\s+(?!Value=)[\w:.-]+="[^"<]*")+\s*(\/?)>/g;

/** Real Acts have one in every 70 to 100 bytes. Their tree takes far more memory than their text. */
const MAX_ELEMENTS = 500_000;

/** An instrument is cited by its id, an Act by its title, and anything else by `name`. */
export function splitClml(xml: string, name: string): Provision[] {
  requireFewElements(xml);
  const legislation = parseXml(xml.replace(UNREAD_ATTRIBUTES, "<$1$2>"));
  const root = unit("schedule", "");
  append(root, "heading", wordsOf(descendantsOf(childAt(legislation, "Metadata"), "title")[0] ?? ""));
  const read = (node: XmlElement | string, owner: Unit): void => {
    if (typeof node === "string" || QUOTED.has(node.name) || HEADINGS.has(node.name))
      append(owner, owner.children.length > 0 ? "tail" : "text", wordsOf(node));
    else if (APPARATUS.test(node.name)) append(root, "notes", wordsOf(node));
    else if (node.name !== "Metadata") {
      const number = childAt(node, NUMBERED.test(node.name) ? "Pnumber" : "Number");
      const own = unitOf(node, wordsOf(number ?? ""));
      if (own) owner.children.push(own);
      for (const child of node.children) {
        const isHeading = typeof child !== "string" && HEADINGS.has(child.name);
        if (own && child === number) continue;
        if (own && isHeading) append(own, "heading", wordsOf(child));
        else if (isHeading && node.name === "Schedules") append(root, "notes", wordsOf(child));
        else read(child, own ?? owner);
      }
    }
  };
  for (const part of childrenOf(legislation)) read(part, root);
  arrange(root, "", new UniqueNames());
  const id = instrumentIdOf(legislation) ?? root.heading ?? name;
  const list = new ProvisionList();
  list.add(nodeOf(root), (path) => joined(id, path));
  return list.provisions;
}

function requireFewElements(xml: string): void {
  const opening = /<[^/]/g;
  for (let count = 0; count <= MAX_ELEMENTS; count++) if (!opening.test(xml)) return;
  throw new LimitError(`it has more than the limit of ${grouped(MAX_ELEMENTS)} XML elements`);
}

function unit(kind: Unit["kind"], label: string, number?: string): Unit {
  return { kind, label, number, path: "", text: "", children: [] };
}

function unitOf(element: XmlElement, number: string): Unit | undefined {
  const { name } = element;
  const named = number.replace(
    /\b[A-Z]{4,}\b(?<![IVXLC]{4})/g,
    (word) => word[0] + word.slice(1).toLowerCase(),
  );
  if (name === "Schedule") return unit("schedule", named.replace(/^schedule/, "Schedule") || "Schedule");
  if (DIVISIONS.test(name))
    return number || wordsOf(childAt(element, "Title") ?? "") ? unit("division", named, number) : undefined;
  const bare = number.replace(/^\(|[).]+$/g, "");
  if (!NUMBERED.test(name) || !bare) return undefined;
  return name === "P1" || name === "P" ? unit("paragraph", bare) : unit("subparagraph", `(${bare})`);
}

/**
 * Gives the units below `parent` their paths. A division is a provision only if it has words of its own, or if
 * numbers start again in it, as they do in each Article of a treaty. Otherwise its heading goes to its first child.
 */
function arrange(parent: Unit, prefix: string, paths: UniqueNames): void {
  const restarting = withRepeatedNumbers(parent.children);
  parent.children = parent.children.flatMap(function kept(child): Unit[] {
    const hasWords = Boolean(child.text || child.tail) || child.children.length === 0;
    if (child.kind !== "division" || hasWords || restarting.has(child)) return [child];
    const [first] = child.children;
    first.heading = joined(child.number, child.heading, first.heading) || undefined;
    return child.children.flatMap(kept);
  });
  for (const child of parent.children) {
    const label = child.label || `“${child.heading?.replace(/(?<=^.{50,}?) .*/, "…")}”`;
    const words =
      child.kind === "paragraph" && prefix && /^[A-Z]?\d/.test(label) ? `paragraph ${label}` : label;
    child.path = paths.next(child.kind === "subparagraph" ? prefix + label : joined(prefix, words));
    const isCitedThrough =
      child.kind !== "division" || restarting.has(child) || child.children[0]?.kind === "subparagraph";
    arrange(child, isCitedThrough ? child.path : prefix, paths);
  }
}

/** The divisions that hold a number which another of them holds too. */
function withRepeatedNumbers(units: readonly Unit[]): Set<Unit> {
  const labelsIn = ({ kind, label, text, children }: Unit): string[] =>
    kind === "division" ? [text && label, ...children.flatMap(labelsIn)] : [label];
  const firstHolders = new Map<string, Unit>();
  const repeating = new Set<Unit>();
  for (const division of units.filter(({ kind }) => kind === "division")) {
    for (const label of labelsIn(division).filter(Boolean)) {
      const holder = firstHolders.get(label) ?? division;
      firstHolders.set(label, holder);
      if (holder !== division) repeating.add(holder).add(division);
    }
  }
  return repeating;
}

function nodeOf({ path, heading, text, tail, notes, children }: Unit): ProvisionNode {
  return {
    path,
    text,
    ...(heading && { heading }),
    ...(tail && { tail }),
    ...(notes && { notes }),
    children: children.map(nodeOf),
  };
}

function instrumentIdOf(legislation: XmlElement): string | undefined {
  const details = childAt(legislation, "Metadata", "SecondaryMetadata");
  const value = (...path: string[]): string | undefined => childAt(details, ...path)?.attributes.Value;
  const type = typeOfMainType(value("DocumentClassification", "DocumentMainType"));
  const [year, number] = [value("Year"), value("Number") ?? value("ISBN")];
  return (
    type &&
    (idInAddress(legislation.attributes.IdURI) ??
      (year && number ? instrumentId(type, year, number) : undefined))
  );
}

function wordsOf(node: XmlElement | string): string {
  const raw = (inner: XmlElement | string): string => {
    if (typeof inner === "string") return inner;
    const words = inner.children.map(raw).join("");
    return INLINE.test(inner.name) ? words : ` ${words} `;
  };
  return tidy(raw(node));
}
