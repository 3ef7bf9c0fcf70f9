import sax, { type QualifiedTag, type Tag } from "sax";
import { tidy } from "../text/text.ts";
import { SiglegError } from "../values/errors.ts";
import { requireDepth } from "../values/limits.ts";

export interface XmlElement {
  /** Without its namespace prefix, which publishers choose freely. */
  name: string;
  attributes: Readonly<Record<string, string | undefined>>;
  children: (XmlElement | string)[];
}

const ROOT =
  /^\s*(?:<\?[^>]*>\s*|<!--(?:(?!-->)[\s\S])*-->\s*|<!DOCTYPE(?:[^>[]|\[[^\]]*\])*>\s*)*<(?:[\w.-]+:)?([\w.-]+)/i;
const ROOT_WITHIN_BYTES: readonly number[] = [256, 65_536];

/** The name of the root element, or undefined when the bytes do not begin as XML. */
export function rootName(bytes: Buffer): string | undefined {
  for (const end of ROOT_WITHIN_BYTES) {
    const start = bytes.toString("utf8", 0, end);
    const match = ROOT.exec(start);
    if (match && (match[0].length < start.length || end >= bytes.length)) return match[1];
  }
  return undefined;
}

/** The elements that are open, innermost last, while `parseXml` runs. */
const open: XmlElement[] = [];

/** Builds a whole tree, so give it only what `prune` has left. */
export function parseXml(xml: string): XmlElement {
  const top: XmlElement = { name: "", attributes: {}, children: [] };
  const parser = sax.parser(true, { position: false });
  // Handlers that closed over the tree would keep it alive for as long as V8 remembers the parser.
  parser.onopentag = openElement;
  parser.onclosetag = closeElement;
  parser.ontext = addText;
  parser.oncdata = addText;
  parser.onerror = refuse;
  try {
    open.push(top);
    parser.write(xml).close();
  } finally {
    open.length = 0;
  }
  const [root, ...others] = childrenOf(top);
  if (!root || others.length > 0) refuse(new Error("there must be one root element"));
  return root;
}

function openElement({ name, attributes }: Tag | QualifiedTag): void {
  const element: XmlElement = {
    name: name.slice(name.indexOf(":") + 1),
    attributes: attributes as Record<string, string>,
    children: [],
  };
  open[open.length - 1].children.push(element);
  requireDepth("XML", open.length);
  open.push(element);
}

function closeElement(): void {
  open.pop();
}

function addText(text: string): void {
  open[open.length - 1].children.push(text);
}

function refuse(cause: Error): never {
  throw new SiglegError("BAD_INPUT", `its XML is malformed: ${cause.message.split("\n")[0]}`, { cause });
}

/** The child elements, or those of one name. */
export function childrenOf(parent: XmlElement | undefined, name?: string): XmlElement[] {
  return (parent?.children ?? []).filter(
    (node): node is XmlElement => typeof node !== "string" && (name === undefined || node.name === name),
  );
}

/** The first element down a path of names. */
export function childAt(parent: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  let element = parent;
  for (const name of path)
    element = element?.children.find(
      (node): node is XmlElement => typeof node !== "string" && node.name === name,
    );
  return element;
}

/** The outermost elements of that name, at any depth. */
export function descendantsOf(parent: XmlElement | undefined, name: string): XmlElement[] {
  const found: XmlElement[] = [];
  const visit = (node: XmlElement | string): void => {
    if (typeof node === "string") return;
    if (node.name === name) found.push(node);
    else node.children.forEach(visit);
  };
  parent?.children.forEach(visit);
  return found;
}

/** All the text inside, tidied; undefined when there is none. */
export function textOf(element: XmlElement | undefined): string | undefined {
  const raw = (node: XmlElement | string): string =>
    typeof node === "string" ? node : node.children.map(raw).join("");
  return (element && tidy(raw(element))) || undefined;
}
