import { tidy } from "../text/text.ts";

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
  citation: string;
  /** The subtree as it can be read alone: within the headings, openings and tails of its ancestors. */
  fullText: string;
  isLeaf: boolean;
}

export function provisionsOf(root: ProvisionNode, cite: (path: string) => string): Provision[] {
  const walk = (node: ProvisionNode, ancestors: readonly ProvisionNode[]): Provision[] => {
    const { children, ...own } = node;
    const words = [
      ...ancestors.flatMap(({ heading, text }) => [heading, text]),
      wordsOf(node),
      ...ancestors.map(({ tail }) => tail).reverse(),
    ];
    const provision: Provision = {
      ...own,
      parent: ancestors.at(-1)?.path ?? null,
      citation: cite(node.path),
      fullText: tidy(words.join(" ")),
      isLeaf: children.length === 0,
    };
    return [provision, ...children.flatMap((child) => walk(child, [...ancestors, node]))];
  };
  return walk(root, []);
}

export function append(
  node: ProvisionNode,
  field: "heading" | "text" | "tail" | "notes",
  words: string,
): void {
  if (words) node[field] = node[field] ? `${node[field]} ${words}` : words;
}

function wordsOf({ heading, text, children, tail }: ProvisionNode): string {
  return [heading, text, ...children.map(wordsOf), tail].join(" ");
}
