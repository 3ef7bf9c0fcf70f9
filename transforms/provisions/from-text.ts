/** Splits a statute as pasted from a US code. */
import { tidy } from "../text/text.ts";
import { depthsOf, type Marker } from "./outline.ts";
import { append, type Provision, type ProvisionNode, provisionsOf } from "./provision.ts";

/** Some words, and the marker that may open them. */
interface Piece {
  marker?: Marker;
  text: string;
}

const LABEL = String.raw`\((?:\d{1,3}[a-zA-Z]?|[a-z]{1,6}|[A-Z]{1,6})(?:[.-]\d{1,2})?\)|(?:\d{1,3}|([a-zA-Z])\1?)\.`;
const MARKER = new RegExp(
  `^(?:${LABEL})(?=$| |\\(|(?<=\\))[\\p{L}“"]|\\w{1,3}\\.(?<!\\d\\.\\d+\\.|[A-Z]\\.[A-Z]\\.)(?: |\\(|[a-z]\\.))`,
  "u",
);
/** A heading, and then what may be the first of its children. */
const RUN_IN = /^((?:(?!\. \p{Lu}\p{Ll}).){1,250}?(?:[.:—–-] ?| ))(?=\((?:1|a|i|A|I)\) ?[\p{Lu}(“"[])/u;
const REFERS_ONWARD =
  /\b(?:(?:sub)?(?:paragraph|section|clause|division)s?|ss?\.|§+|in|of|under|through|to|by)$/i;
const SECTION_HEADING =
  /^(?:(?:§ ?|Sec(?:tion|\.) )(\d[\w.:-]*?)\.?|(\d+[a-zA-Z]?[.-]\d[\d.-]*?)\.?) +[\p{Lu}[“"]/u;
const NOTE =
  /^(?:\d?(?:History|Note|Source|Credits?|Cross References?|Effective Date|Editor'?s Notes?)\b ?[.:—–-]|\d{4} (?:Amendment|Repeal)|\[\d+ FR \d|\((?:Added |Amended |Pub\. L\.|[A-Z][a-z]+\.? \d{1,2}, \d{4},))/;
const CLOSED = /[.;:,—–\]-]["”’)]*(?: (?:and|or))?$/;

/** `name` is the citation of a text that has no section heading. */
export function splitText(text: string, name: string): Provision[] {
  const sections: string[][] = [];
  let previous = ".";
  for (const line of text
    .split(/\r\n?|\n/)
    .map(tidy)
    .filter(Boolean)) {
    if (sections.length === 0 || (SECTION_HEADING.test(line) && !REFERS_ONWARD.test(previous)))
      sections.push([]);
    sections[sections.length - 1].push(line);
    previous = line;
  }
  return sections.flatMap((lines) => {
    const [, signed, bare] = SECTION_HEADING.exec(lines[0]) ?? [];
    const number = signed ?? bare;
    const root = treeOf(number ? lines.slice(1) : lines);
    return provisionsOf(
      number ? { ...root, heading: lines[0] } : root,
      (path) => `${number ? `§ ${number}` : name}${path}`,
    );
  });
}

function treeOf(lines: readonly string[]): ProvisionNode {
  // What looks like a note is only one if the provisions do not go on after it.
  const notesFrom = lines.findIndex(
    (line, i) => NOTE.test(line) && !(/^Note/.test(line) && MARKER.test(lines[i + 1] ?? "")),
  );
  const body = notesFrom < 0 ? lines : lines.slice(0, notesFrom);
  const pieces = body.flatMap((line, i) => piecesOf(line, body[i - 1] ?? ""));
  const depths = depthsOf(pieces.flatMap(({ marker }) => marker ?? [])).values();
  const root: ProvisionNode = { path: "", text: "", children: [] };
  const open = [root];
  let loose: string[] = [];
  /** Paragraphs after the last item of a list close the sentence that opened the list. */
  const settle = (isEndOfList: boolean): void => {
    const last = open[open.length - 1];
    const isTail = isEndOfList && open.length > 2 && !last.text.endsWith(":");
    append(isTail ? open[open.length - 2] : last, isTail ? "tail" : "text", loose.join(" "));
    loose = [];
  };
  for (const { marker, text } of pieces) {
    const depth = marker ? (depths.next().value ?? null) : null;
    const last = open[open.length - 1];
    if (marker && depth !== null) {
      settle(depth < open.length - 2);
      const node: ProvisionNode = { path: open[depth].path + marker.label, text, children: [] };
      open[depth].children.push(node);
      open.splice(depth + 1, open.length, node);
    } else {
      const words = tidy(`${marker?.label ?? ""} ${text}`);
      const startsParagraph = (!marker || marker.place === "line") && /[.;,]["”’)]*$/.test(last.text);
      if (loose.length > 0 || startsParagraph) loose.push(words);
      else append(last, "text", words);
    }
  }
  settle(true);
  append(root, "notes", lines.slice(body.length).join(" "));
  return root;
}

function piecesOf(line: string, previous: string): Piece[] {
  const pieces: Piece[] = [];
  let place: Marker["place"] =
    REFERS_ONWARD.test(previous) && !CLOSED.test(previous) ? "mid-sentence" : "line";
  let isIntroduced = /[:—–]$/.test(previous);
  let rest = line;
  for (let label = MARKER.exec(rest)?.[0]; label; label = MARKER.exec(rest)?.[0]) {
    rest = rest.slice(label.length).trim();
    const runIn = MARKER.test(rest) ? "" : RUN_IN.exec(rest)?.[1];
    const text = runIn === undefined || REFERS_ONWARD.test(runIn.trim()) ? rest : runIn;
    pieces.push({ marker: { label, place, isIntroduced }, text: text.trim() });
    rest = rest.slice(text.length);
    place = text ? "run-in" : "chained";
    isIntroduced = false;
  }
  return pieces.length > 0 ? pieces : [{ text: line }];
}
