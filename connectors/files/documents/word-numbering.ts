/** Word's automatic numbers, which a DOCX file holds as rules and not as text (ECMA-376, part 1, 17.9). */
import { childAt, childrenOf, type XmlElement } from "../../../transforms/xml/tree.ts";

/** What a paragraph says of its own number. */
export interface ListPlace {
  style?: string;
  list?: string;
  level?: string;
}

const ROMAN: readonly [number, string][] = [
  [1000, "m"],
  [900, "cm"],
  [500, "d"],
  [400, "cd"],
  [100, "c"],
  [90, "xc"],
  [50, "l"],
  [40, "xl"],
  [10, "x"],
  [9, "ix"],
  [5, "v"],
  [4, "iv"],
  [1, "i"],
];
/** Letters and numerals grow with the number, so a larger one is written in digits. */
const MOST_IN_LETTERS = 4000;
const LEVELS = 9;

export class WordNumbering {
  readonly #styles: Map<string, XmlElement>;
  readonly #lists: Map<string, XmlElement>;
  readonly #definitions: Map<string, XmlElement>;
  /** Lists with one definition count on from each other. */
  readonly #counts = new Map<XmlElement, (number | undefined)[]>();
  readonly #restarted = new Set<XmlElement>();

  constructor(numbering?: XmlElement, styles?: XmlElement) {
    const byId = (parent: XmlElement | undefined, name: string, id: string): Map<string, XmlElement> =>
      new Map(childrenOf(parent, name).map((element) => [element.attributes[`w:${id}`] ?? "", element]));
    this.#styles = byId(styles, "style", "styleId");
    this.#lists = byId(numbering, "num", "numId");
    this.#definitions = byId(numbering, "abstractNum", "abstractNumId");
  }

  /** Counts the paragraph, and gives its number as it is printed; "" if it has none, or a bullet. */
  next(place: ListPlace): string {
    const list = this.#lists.get(place.list ?? this.#ofStyle(place.style, "numId") ?? "");
    const definition = this.#definitionOf(list);
    if (!list || !definition) return "";
    const rule = (level: number): XmlElement | undefined =>
      childAt(atLevel(list, "lvlOverride", level), "lvl") ?? atLevel(definition, "lvl", level);
    const styled = childrenOf(definition, "lvl").find(
      (lvl) => place.style && setting(lvl, "pStyle") === place.style,
    );
    const level = Number(
      place.level ?? styled?.attributes["w:ilvl"] ?? this.#ofStyle(place.style, "ilvl") ?? 0,
    );
    if (!(level >= 0 && level < LEVELS) || !rule(level)) return "";

    const counts = this.#counts.get(definition) ?? [];
    this.#counts.set(definition, counts);
    const override = atLevel(list, "lvlOverride", level);
    const restart =
      override && !this.#restarted.has(override) ? setting(override, "startOverride") : undefined;
    if (override) this.#restarted.add(override);
    const startOf = (at: number): number => Number(setting(rule(at), "start") ?? 0);
    for (let above = 0; above < level; above++) counts[above] ??= startOf(above);
    counts[level] = restart ? Number(restart) : (counts[level] ?? startOf(level) - 1) + 1;
    for (let below = level + 1; below < LEVELS; below++)
      if (level < Number(setting(rule(below), "lvlRestart") ?? below)) counts[below] = undefined;

    if (setting(rule(level), "numFmt") === "bullet") return "";
    const isAllDigits = childAt(rule(level), "isLgl") !== undefined;
    return (setting(rule(level), "lvlText") ?? "").replace(/%([1-9])/g, (_, digit) => {
      const format = setting(rule(digit - 1), "numFmt") ?? "";
      return formatted(counts[digit - 1] ?? 1, isAllDigits && format !== "decimalZero" ? "decimal" : format);
    });
  }

  #definitionOf(list: XmlElement | undefined): XmlElement | undefined {
    const own = (of?: XmlElement): XmlElement | undefined =>
      this.#definitions.get(setting(of, "abstractNumId") ?? "");
    const linkedStyle = setting(own(list), "numStyleLink");
    return own(linkedStyle ? this.#lists.get(this.#ofStyle(linkedStyle, "numId") ?? "") : list);
  }

  /** Styles may be based on each other in a ring, so only a few are followed. */
  #ofStyle(id: string | undefined, name: string, stepsLeft = 10): string | undefined {
    const style = this.#styles.get(id ?? "");
    if (!style || stepsLeft === 0) return undefined;
    return (
      setting(childAt(style, "pPr", "numPr"), name) ??
      this.#ofStyle(setting(style, "basedOn"), name, stepsLeft - 1)
    );
  }
}

function setting(parent: XmlElement | undefined, name: string): string | undefined {
  return childAt(parent, name)?.attributes["w:val"];
}

function atLevel(parent: XmlElement, name: string, level: number): XmlElement | undefined {
  return childrenOf(parent, name).find(({ attributes }) => attributes["w:ilvl"] === String(level));
}

function formatted(count: number, format: string): string {
  if (format === "none") return "";
  if (format === "decimalZero") return String(count).padStart(2, "0");
  if (!/Letter$|Roman$/.test(format) || !(count >= 1 && count <= MOST_IN_LETTERS)) return String(count);
  const letters = format.endsWith("Roman")
    ? roman(count)
    : String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26));
  return format.startsWith("upper") ? letters.toUpperCase() : letters;
}

function roman(count: number): string {
  const [worth, letters] = ROMAN.find(([least]) => count >= least) ?? [0, ""];
  return worth === 0 ? "" : letters + roman(count - worth);
}
