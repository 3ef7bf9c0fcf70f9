import { grouped } from "../text/text.ts";
import { LimitError } from "../values/limits.ts";

/** One node of a statute's tree. The root stands for the whole section or instrument. */
export interface ProvisionNode {
  /** As in `(1)(a)2.`; empty for the root. */
  path: string;
  heading?: string;
  /** Its own words before any children. */
  text: string;
  /** Its own words after its children. */
  tail?: string;
  /** History, signatures and footnotes, on the root. */
  notes?: string;
  children: ProvisionNode[];
}

export interface Provision extends Omit<ProvisionNode, "children"> {
  /** Null for the root. */
  parent: string | null;
  /** Unique within its statute. */
  citation: string;
  /** The subtree as it can be read alone: within the headings, openings and tails of its ancestors. */
  fullText: string;
  isLeaf: boolean;
  /** Why the outline of its section makes no sense, and so its citation may be wrong. */
  problem?: string;
}

export const MAX_PROVISIONS = 200_000;
/** Each provision repeats its ancestors' words, so a small file can make a great many. */
const MAX_CHARACTERS = 100_000_000;

/** A statute's provisions in reading order. */
export class ProvisionList {
  readonly provisions: Provision[] = [];
  #characters = 0;

  add(root: ProvisionNode, cite: (path: string) => string, problem?: string): void {
    const walk = (node: ProvisionNode, parent: string | null, opening: string, closing: string): void => {
      const { children, ...own } = node;
      const fullText = joined(opening, wordsOf(node), closing);
      this.#count(fullText);
      const isLeaf = children.length === 0;
      this.provisions.push({
        ...own,
        parent,
        citation: cite(node.path),
        fullText,
        isLeaf,
        ...(problem && { problem }),
      });
      if (isLeaf) return;
      const [before, after] = [joined(opening, node.heading, node.text), joined(node.tail, closing)];
      for (const child of children) walk(child, node.path, before, after);
    };
    walk(root, null, "", "");
  }

  #count({ length }: string): void {
    this.#characters += length;
    requireFewProvisions(this.provisions.length + 1);
    if (this.#characters > MAX_CHARACTERS)
      throw new LimitError(
        `its provisions' full texts come to more than the limit of ${grouped(MAX_CHARACTERS)} characters`,
      );
  }
}

export function requireFewProvisions(count: number): void {
  if (count > MAX_PROVISIONS)
    throw new LimitError(`it has more than the limit of ${grouped(MAX_PROVISIONS)} provisions`);
}

/** Tells apart the names that come again: "(a)", "(a)[2]". */
export class UniqueNames {
  readonly #counts = new Map<string, number>();

  next(name: string): string {
    const count = (this.#counts.get(name) ?? 0) + 1;
    this.#counts.set(name, count);
    return count === 1 ? name : `${name}[${count}]`;
  }
}

export function append(
  node: ProvisionNode,
  field: "heading" | "text" | "tail" | "notes",
  words: string,
): void {
  if (words) node[field] = node[field] ? `${node[field]} ${words}` : words;
}

export function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function wordsOf({ heading, text, children, tail }: ProvisionNode): string {
  return joined(heading, text, children.map(wordsOf).filter(Boolean).join(" "), tail);
}

/** One sentence for each section whose outline makes no sense. */
export function problemsIn(provisions: readonly Provision[]): string[] {
  return provisions.flatMap(({ parent, citation, problem }) =>
    parent === null && problem ? `${citation}: ${problem}.` : [],
  );
}
