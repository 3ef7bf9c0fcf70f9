/** The markers that open provisions, such as `(a)` and `2.`, and the series that each may belong to. */

export interface Marker {
  /** As in `(a)`, `2.` or `(b)-(j)`; or a defined term, in quotes. */
  label: string;
  /** `chained` follows another marker at once, and `run-in` follows a heading on the same line. */
  place: "line" | "chained" | "run-in" | "mid-sentence";
  /** The words before it end in a colon or a dash. */
  isIntroduced: boolean;
  /** Of its line, if it opens one. */
  indent?: number;
  /** A note has begun since the last marker: on the line before, earlier, or for good. */
  note?: "just before" | "earlier";
}

/** A place in a series. */
export interface Level {
  style: string;
  ordinal: number;
  /** Differs from `ordinal` for a range. */
  lastOrdinal: number;
}

export const DEFINED_TERM = "term";

const ROMAN: readonly string[] = Array.from(
  { length: 90 },
  (_, n) =>
    ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"][Math.floor(n / 10)] +
    ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][n % 10],
);
const BRACKETED = String.raw`\((?:\d{1,3}[a-zA-Z]{0,2}|[a-z]{1,7}|[A-Z]{1,7}|[a-z]\d)(?:[.-](?:\d{1,2}|[a-z]))?\)`;
const DOTTED = String.raw`(?:\d{1,3}(?:-?[a-zA-Z])?|[ivx]{2,5}|[IVX]{2,5}|([a-zA-Z])\1?)(?:\.|[)°](?= ))`;
const RANGE = String.raw`${BRACKETED}(?: ?[-–—] ?| to | through |, | and )${BRACKETED}(?=\.? \W{0,2}(?:Reserved|Repealed|Omitted|Deleted|Blank|RESERVED|REPEALED))\.?`;
const MARKER = new RegExp(
  String.raw`^(?:${RANGE}|${BRACKETED}|${DOTTED})(?=$| |\(|(?<=\))[\p{L}“"]|\w{1,3}\.(?<!\d\.\d+\.|[A-Z]\.[A-Z]\.)(?: |\(|[a-z]\.))`,
  "u",
);

export function labelOpening(text: string): string | undefined {
  const label = MARKER.exec(text)?.[0];
  return label && levelsOf(label).length > 0 ? label : undefined;
}

export function opensWithMarker(text: string): boolean {
  return labelOpening(text) !== undefined;
}

/** Every series that a label could belong to. One inserted later, as `(a.1)`, `(2A)` or `(ba)`, falls between its neighbours. */
export function levelsOf(label: string): Level[] {
  if (label.includes("“")) return [{ style: DEFINED_TERM, ordinal: 1, lastOrdinal: 1 }];
  const [first, last] = label.split(/(?<=\))[^(]+(?=\()/);
  const ends = last ? levelsOf(last) : [];
  const [, name = "", suffix = ""] = /^\(?(\d+|[a-z]+)[.-]?(\w*)/i.exec(first) ?? [];
  const lower = name.toLowerCase();
  const shape = `${first.startsWith("(") ? "(" : ""}${first.at(-1)}${name === lower ? "" : "upper "}`;
  const letter = (at: number): number => lower.charCodeAt(at) - 96;
  const isRepeated = /^([a-z])\1*$/.test(lower);
  const ordinals: [series: string, ordinal: number][] = [
    ["number", /^\d/.test(name) ? Number(name) : 0],
    ["letter", isRepeated ? 26 * (lower.length - 1) + letter(0) : 0],
    ["letter", /^[a-z]{2}$/.test(lower) && !ROMAN.includes(lower) ? letter(0) + letter(1) / 100 : 0],
    // California goes on from (z) with (aa), (ab).
    ["letter", /^[ab][a-z]$/.test(lower) && !isRepeated ? 26 * letter(0) + letter(1) : 0],
    // Below a numeral, federal statutes go on with (aa), (bb).
    ["doubled", isRepeated && lower.length === 2 ? letter(0) : 0],
    ["roman", ROMAN.indexOf(lower)],
    [
      "roman",
      /^[ivx]+[a-h]$/.test(lower) ? ROMAN.indexOf(lower.slice(0, -1)) + letter(lower.length - 1) / 100 : 0,
    ],
  ];
  return ordinals.flatMap(([series, whole]) => {
    const [style, ordinal] = [shape + series, whole + insertion(suffix)];
    const lastOrdinal = last ? ends.find((end) => end.style === style)?.ordinal : ordinal;
    return whole >= 1 && lastOrdinal ? { style, ordinal, lastOrdinal } : [];
  });
}

/** How far past its neighbour a suffix puts a provision: under 1. */
function insertion(suffix: string): number {
  if (/^\d*$/.test(suffix)) return Number(suffix) / 100;
  const [first, second = 0] = [...suffix].map((letter) => Number.parseInt(letter, 36) - 9);
  // In the UK, (1ZA) comes before (1A).
  return (first === 26 && second ? 0 : first) / 100 + second / 10_000;
}
