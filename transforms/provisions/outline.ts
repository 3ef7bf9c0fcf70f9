/**
 * Decides what each marker is. "(i)" may be a letter, a numeral or part of a sentence, and only the markers
 * around it can tell, so readings of the whole section compete and the least surprising wins.
 */

export interface Marker {
  /** As in `(a)` or `2.`. */
  label: string;
  /** `chained` follows another marker at once, and `run-in` follows a heading on the same line. */
  place: "line" | "chained" | "run-in" | "mid-sentence";
  /** The words before it end in a colon or a dash. */
  isIntroduced: boolean;
}

interface Level {
  style: string;
  ordinal: number;
}

interface Reading {
  open: Level[];
  surprise: number;
  /** The depth of the latest marker, or null if that was only text. */
  depth: number | null;
  before?: Reading;
}

const READINGS_KEPT = 24;
const MAX_DEPTH = 12;
const MAX_GAP = 6;
const SURPRISE = {
  onlyText: { line: 5, chained: 5, "run-in": 0.4, "mid-sentence": 0.4 },
  onlyChild: 0.5,
  levelClosed: 0.01,
  introducesNothing: 0.3,
  styleUsedAbove: 1,
  styleOfParent: 3.5,
  gap: 2,
  lateStart: 3.5,
  restart: 3,
} as const;
const ROMAN: readonly string[] = Array.from(
  { length: 40 },
  (_, n) => "x".repeat(n / 10) + ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"][n % 10],
);

/** For each marker its depth from 0, or null where it is only text. */
export function depthsOf(markers: readonly Marker[]): (number | null)[] {
  let readings: Reading[] = [{ open: [], surprise: 0, depth: null }];
  for (const marker of markers) {
    const best = new Map<string, Reading>();
    for (const next of readings.flatMap((reading) => continuations(reading, marker)).sort(bySurprise)) {
      const key = JSON.stringify([next.open, next.depth]);
      if (!best.has(key) && best.size < READINGS_KEPT) best.set(key, next);
    }
    readings = [...best.values()];
  }
  const [winner] = readings
    .map((reading) => ({ ...reading, surprise: reading.surprise + closing(reading.open) }))
    .sort(bySurprise);
  const depths: (number | null)[] = [];
  for (let reading: Reading = winner; reading.before; reading = reading.before) depths.push(reading.depth);
  return depths.reverse();
}

function continuations(before: Reading, { label, place, isIntroduced }: Marker): Reading[] {
  const { open } = before;
  const sharesLine = place === "chained" || place === "run-in";
  const isOrphan = sharesLine && before.depth === null;
  const readings: Reading[] = [
    { open, before, depth: null, surprise: before.surprise + (isOrphan ? 0 : SURPRISE.onlyText[place]) },
  ];
  if (isOrphan) return readings;
  const add = (depth: number, level: Level, surprise: number): void => {
    const doubt = place === "mid-sentence" ? 2 * SURPRISE.onlyText[place] : 0;
    readings.push({
      open: [...open.slice(0, depth), level],
      before,
      depth,
      surprise: before.surprise + surprise + doubt,
    });
  };
  for (const level of levelsOf(label)) {
    const { style, ordinal } = level;
    if (open.length < MAX_DEPTH && ordinal <= MAX_GAP) {
      const reuse =
        open.at(-1)?.style === style
          ? SURPRISE.styleOfParent
          : open.some((above) => above.style === style)
            ? SURPRISE.styleUsedAbove
            : 0;
      add(open.length, level, reuse + (ordinal === 1 ? 0 : SURPRISE.lateStart));
    } else if (open.length === 0) add(0, level, SURPRISE.lateStart);
    for (const [depth, sibling] of sharesLine ? [] : open.entries()) {
      const step = ordinal - sibling.ordinal;
      if (sibling.style !== style || step > MAX_GAP || (step <= 0 && ordinal !== 1)) continue;
      const order = step <= 0 ? SURPRISE.restart : step > 1 ? SURPRISE.gap : 0;
      add(
        depth,
        level,
        order + closing(open.slice(depth + 1)) + (isIntroduced ? SURPRISE.introducesNothing : 0),
      );
    }
  }
  return readings;
}

function closing(levels: readonly Level[]): number {
  return levels.reduce(
    (sum, { ordinal }) => sum + (ordinal === 1 ? SURPRISE.onlyChild : SURPRISE.levelClosed),
    0,
  );
}

/** Every series that a label could belong to. One inserted later, as in `(a.1)` or `(2A)`, falls between its neighbours. */
function levelsOf(label: string): Level[] {
  const [, name = "", decimal, letter] = /^\(?(\d+|[a-z]+)(?:[.-](\d+)|(?<=\d)([a-z]))?/i.exec(label) ?? [];
  const inserted = (Number(decimal ?? 0) + (letter ? Number.parseInt(letter, 36) - 9 : 0)) / 100;
  const lower = name.toLowerCase();
  const shape = `${label.startsWith("(") ? "(" : ""}${name === lower ? "" : "upper "}`;
  const ordinals = {
    number: /^\d/.test(name) ? Number(name) : 0,
    letter: /^([a-z])\1*$/.test(lower) ? 26 * (lower.length - 1) + Number.parseInt(lower[0], 36) - 9 : 0,
    // Below a numeral, federal statutes go on with (aa), (bb).
    doubled: /^([a-z])\1$/.test(lower) ? Number.parseInt(lower[0], 36) - 9 : 0,
    roman: ROMAN.indexOf(lower),
  };
  return Object.entries(ordinals).flatMap(([series, ordinal]) =>
    ordinal > 0 ? { style: shape + series, ordinal: ordinal + inserted } : [],
  );
}

function bySurprise(a: Reading, b: Reading): number {
  return a.surprise - b.surprise;
}
