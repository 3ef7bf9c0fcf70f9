/**
 * Decides what each marker is. "(i)" may be a letter, a numeral or part of a sentence, and only the markers
 * around it can tell, so readings of the whole section compete and the least surprising wins.
 */
import { DEFINED_TERM, type Level, levelsOf, type Marker } from "./markers.ts";

/** What a marker turned out to be. */
export interface Role {
  /** From 0, or null if it is only text. */
  depth: number | null;
  /** It does not follow from the markers before it. */
  isOutOfPlace: boolean;
}

interface Reading extends Role {
  open: (Level & { indent?: number })[];
  isInNote: boolean;
  surprise: number;
  before?: Reading;
}

const NONE_OPEN: Reading["open"] = [];
const READINGS_KEPT = 24;
/** A reading this much more surprising than the best is given up. */
const MARGIN = 9;
const MAX_DEPTH = 12;
const SHORT_GAP = 6;
const SURPRISE = {
  onlyText: { line: 5, chained: 5, "run-in": 0.4, "mid-sentence": 0.4 },
  textInNote: 0.7,
  onlyChild: 0.5,
  levelClosed: 0.01,
  introducesNothing: 0.3,
  againstIndent: 0.7,
  styleUsedAbove: 1,
  styleOfParent: 3.5,
  gap: 2,
  longGap: 4.5,
  lateStart: 3.5,
  restart: 3,
  repeat: 3.2,
} as const;

export function rolesOf(markers: readonly Marker[]): Role[] {
  let readings: Reading[] = [{ open: [], surprise: 0, depth: null, isOutOfPlace: false, isInNote: false }];
  for (const marker of markers) {
    const levels = levelsOf(marker.label);
    const all = readings.flatMap((reading) => continuations(reading, marker, levels)).sort(bySurprise);
    const best = new Map<string, Reading>();
    for (const next of all) {
      if (best.size === READINGS_KEPT || next.surprise > all[0].surprise + MARGIN) break;
      const key = `${next.open.map(({ style, ordinal }) => style + ordinal)} ${next.depth} ${next.isInNote}`;
      if (!best.has(key)) best.set(key, next);
    }
    // Only the latest readings need their open levels, and a long section has many earlier ones.
    for (const reading of readings) reading.open = NONE_OPEN;
    readings = [...best.values()];
  }
  const [winner] = readings
    .map((reading) => ({ ...reading, surprise: reading.surprise + closing(reading.open) }))
    .sort(bySurprise);
  const roles: Role[] = [];
  for (let reading: Reading = winner; reading.before; reading = reading.before) roles.push(reading);
  return roles.reverse();
}

function continuations(before: Reading, marker: Marker, levels: readonly Level[]): Reading[] {
  const { place, isIntroduced, indent, note } = marker;
  const { open } = before;
  const isInNote = before.isInNote || note !== undefined;
  const sharesLine = place === "chained" || place === "run-in";
  const isOrphan = sharesLine && before.depth === null;
  const asText = isOrphan ? 0 : Math.min(SURPRISE.onlyText[place], isInNote ? SURPRISE.textInNote : Infinity);
  // A lone "M." is likelier someone's initial.
  const isOutOfPlace = asText === SURPRISE.onlyText.line && marker.label.startsWith("(");
  const readings: Reading[] = [
    { open, before, depth: null, isOutOfPlace, isInNote, surprise: before.surprise + asText },
  ];
  if (isOrphan) return readings;
  const add = (depth: number, level: Level, order: number, layout: number): void => {
    // Only a marker that follows straight on ends a note.
    if (isInNote && order > 0) return;
    const doubt = place === "mid-sentence" ? 2 * SURPRISE.onlyText[place] : 0;
    readings.push({
      open: [...open.slice(0, depth), { ...level, indent }],
      before,
      depth,
      isOutOfPlace: order === SURPRISE.restart || (depth > 0 && order >= SURPRISE.lateStart),
      isInNote: false,
      surprise: before.surprise + order + layout + doubt,
    });
  };
  const shiftFrom = (level?: { indent?: number }): number =>
    indent === undefined || level?.indent === undefined ? 0 : indent - level.indent;

  for (const level of levels) {
    const { style, ordinal } = level;
    const parent = open.at(-1);
    const isExcerpt = !parent && /^[(\d]/.test(marker.label);
    const canOpenList = !isInNote || note === "just before" || open.length === 0;
    if (canOpenList && open.length < MAX_DEPTH && (ordinal <= SHORT_GAP || isExcerpt)) {
      const order =
        (ordinal < 1.01 ? 0 : SURPRISE.lateStart) + (parent?.style === style ? SURPRISE.styleOfParent : 0);
      const isUsedAbove = parent?.style !== style && open.some((above) => above.style === style);
      add(
        open.length,
        level,
        order,
        (isUsedAbove ? SURPRISE.styleUsedAbove : 0) + (shiftFrom(parent) < -1 ? SURPRISE.againstIndent : 0),
      );
    }
    for (const [depth, sibling] of sharesLine ? [] : open.entries()) {
      const order = sibling.style === style ? surpriseOfStep(sibling, level) : undefined;
      if (order === undefined) continue;
      const shift = Math.abs(shiftFrom(sibling)) > 1 ? SURPRISE.againstIndent : 0;
      add(
        depth,
        level,
        order,
        closing(open.slice(depth + 1)) + shift + (isIntroduced ? SURPRISE.introducesNothing : 0),
      );
    }
  }
  return readings;
}

function surpriseOfStep(from: Level, to: Level): number | undefined {
  const step = to.ordinal - from.lastOrdinal;
  if (to.style === DEFINED_TERM || (step > 0 && step <= 1)) return 0;
  if (step > 0) return step <= SHORT_GAP ? SURPRISE.gap : SURPRISE.longGap;
  if (to.ordinal === 1) return SURPRISE.restart;
  // Codes print two versions of a provision, one after the other.
  return step === 0 ? SURPRISE.repeat : undefined;
}

function closing(levels: readonly Level[]): number {
  return levels.reduce(
    (sum, { style, ordinal }) =>
      sum + (ordinal === 1 && style !== DEFINED_TERM ? SURPRISE.onlyChild : SURPRISE.levelClosed),
    0,
  );
}

function bySurprise(a: Reading, b: Reading): number {
  return a.surprise - b.surprise;
}
