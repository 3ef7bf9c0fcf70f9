/** Splits a statute in plain text or Markdown: into sections by their headings, and those by their markers. */
import { type Line, linesOf } from "./lines.ts";
import { type Role, rolesOf } from "./outline.ts";
import { type Piece, piecesOf } from "./pieces.ts";
import {
  append,
  MAX_PROVISIONS,
  type Provision,
  ProvisionList,
  type ProvisionNode,
  requireFewProvisions,
  UniqueNames,
} from "./provision.ts";
import { type Section, sectionsOf } from "./sections.ts";

interface Outline {
  pieces: Piece[];
  annotations: string[];
  /** For each piece that has a marker. */
  roles: Role[];
  /** The labels of the markers that follow from none before them. */
  misfits: string[];
}

const LONGEST_UNDIVIDED = 10_000;

/** `name` is the citation of words under no heading. */
export function splitText(text: string, name: string): Provision[] {
  const list = new ProvisionList();
  const names = new UniqueNames();
  const lines = linesOf(text);
  const sections = [...sectionsOf(lines)];
  // Counting is far quicker than working out the outlines, so too long a statute is refused at once.
  if (lines.length > MAX_PROVISIONS)
    requireFewProvisions(sections.reduce((sum, each) => sum + openingsIn(each), 0));
  for (const section of sections) {
    const outline = outlineOf(section.lines.filter(({ isAside }) => !isAside));
    const root = treeOf(outline);
    append(root, "heading", section.heading);
    for (const line of section.lines) if (line.isAside) append(root, "notes", line.text);
    const citation = names.next(section.name ?? name);
    const problem =
      citation === (section.name ?? name) ? problemOf(outline) : "an earlier section has the same number";
    list.add(root, (path) => `${citation}${/^\w/.test(path) ? " " : ""}${path}`, problem);
  }
  const [only, other] = list.provisions;
  if (only && !other && only.citation === name && only.text.length > LONGEST_UNDIVIDED)
    only.problem = "no sections or markers were found in it";
  return list.provisions;
}

/** Its heading, and the markers that begin its lines. */
function openingsIn({ lines }: Section): number {
  const { pieces } = piecesOf(
    lines.filter(({ isAside }) => !isAside),
    false,
  );
  return 1 + pieces.filter(({ marker }) => marker?.place === "line").length;
}

function outlineOf(lines: readonly Line[]): Outline {
  const read = (termsAreMarkers: boolean): Outline => {
    const { pieces, annotations } = piecesOf(lines, termsAreMarkers);
    const markers = pieces.flatMap(({ marker }) => marker ?? []);
    requireFewProvisions(markers.length);
    const roles = rolesOf(markers);
    const misfits = markers.filter((_, i) => roles[i].isOutOfPlace).map(({ label }) => label);
    return { pieces, annotations, roles, misfits };
  };
  const plain = read(false);
  if (plain.misfits.length === 0 && !hasListsUnderTerms(plain.pieces)) return plain;
  const withTerms = read(true);
  return withTerms.misfits.length <= plain.misfits.length ? withTerms : plain;
}

function hasListsUnderTerms(pieces: readonly Piece[]): boolean {
  let paragraph: Piece | undefined;
  return pieces.some((piece) => {
    const opensList =
      piece.marker?.place === "line" && !paragraph?.marker && /^["“‘]/.test(paragraph?.text ?? "");
    if (piece.kind !== "wrapped") paragraph = piece;
    return opensList && /^\(?[1aAi]\W/.test(piece.marker?.label ?? "");
  });
}

function problemOf({ misfits }: Outline): string | undefined {
  if (misfits.length === 0) return undefined;
  const others = misfits.length > 1 ? `, nor do ${misfits.length - 1} more` : "";
  return `the marker ${misfits[0].trim()} does not follow from those before it${others}`;
}

function treeOf({ pieces, annotations, roles }: Outline): ProvisionNode {
  const root: ProvisionNode = { path: "", text: "", children: [] };
  const paths = new UniqueNames();
  const open = [root];
  /** The pieces since the last provision's marker, and that provision's own words. */
  let since: Piece[] = [];
  let marker = 0;
  const settle = (nextDepth: number | undefined): void => {
    const last = open[open.length - 1];
    const { own, later, notes } = sorted(since, nextDepth === undefined);
    // Paragraphs after the last item of a list close the sentence that opened the list.
    const isTail = (nextDepth ?? -1) < open.length - 2 && open.length > 2 && !own.endsWith(":");
    append(last, "text", own);
    append(isTail ? open[open.length - 2] : last, isTail ? "tail" : "text", later);
    append(root, "notes", notes);
  };
  for (const piece of pieces) {
    const depth = piece.marker ? roles[marker++].depth : null;
    if (!piece.marker) since.push(piece);
    else if (depth === null) {
      const label = piece.marker.label.includes("“") ? "" : piece.marker.label;
      since.push({ kind: piece.kind, text: `${label} ${piece.text}`.trim() });
    } else {
      const node: ProvisionNode = {
        path: paths.next(open[depth].path + piece.marker.label),
        text: "",
        children: [],
      };
      if (since.at(-1)?.kind === "title") node.heading = since.pop()?.text;
      settle(depth);
      open[depth].children.push(node);
      open.splice(depth + 1, open.length, node);
      since = [{ kind: "wrapped", text: piece.text }];
    }
  }
  settle(undefined);
  append(root, "notes", annotations.join(" "));
  return root;
}

/** A note between provisions is one paragraph. The last one runs to the end of the section. */
function sorted(pieces: readonly Piece[], isLast: boolean): { own: string; later: string; notes: string } {
  const [own, later, notes]: string[][] = [[], [], []];
  let words = own;
  for (const { kind, text } of pieces) {
    if (kind === "note") words = notes;
    else if (kind !== "wrapped" && words === notes) words = isLast ? notes : later;
    else if (kind !== "wrapped" && /[.;,]["”’)]*$/.test(own.at(-1)?.slice(-4) ?? "")) words = later;
    if (text) words.push(text);
  }
  return { own: own.join(" "), later: later.join(" "), notes: notes.join(" ") };
}
