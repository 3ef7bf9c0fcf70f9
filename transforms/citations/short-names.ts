/** The short names that a text gives to the instruments that it cites. */
import type { Alias } from "./aliases.ts";
import { type Mention, mentionOf } from "./mention.ts";

/** As in `(the "2013 Regulations")`, `(MLRs)` or `(SI 2017/692) ("MLR 2017")`, right after a citation. */
const DEFINITION =
  /\)?,?\s{0,20}(?:\((?:as amended|S\.?I[^()]{1,20})\)\s?)?\((?:(?:also |commonly )?(?:known as|referred to as|hereafter|hereinafter),? )?["“‘']?(?:the )?["“‘']?((?:[A-Z\d][\w-]* ){0,5}(?:Regulations|Regs|Rules|Order)(?: \d{4})?|[A-Z][A-Za-z]?[A-Z]{1,6}s?(?: ?\d{4})?)["”’']?\)/y;
/** These stand for different things as a text goes on, or for no instrument. */
const TOO_GENERAL = /^(?:Regulations|Regs|Rules|Order|..)$|^SI/;
/** Initials that end as those of regulations do: "the POATRs", "the WTR", "ESR 2016". A search for the R is quickest. */
const INITIALS =
  /R(?<=\b([A-Z]{2,6})R)(?:s?(?= (?:19|20)\d\d\b)|s?\b(?<=\b[Tt]he \w+))(?: (?:19|20)\d\d\b)?/g;
const OTHER_INITIALS: ReadonlySet<string> = new Set(
  `ADR APR CFR CRR CSR EBR ECHR ECR EHRR EHR EMIR EWCR FLR GAAR GDPR ICR IRLR LIBOR MAR OUR PAR SAR SFDR SMCR TPR
  UNHCR USSR WLR YEAR`.split(/\s+/),
);

export function shortNameAfter(text: string, at: number): string | undefined {
  DEFINITION.lastIndex = at;
  const name = DEFINITION.exec(text)?.[1];
  return name && !TOO_GENERAL.test(name) ? name : undefined;
}

/** A text's own short names. One that it gives to two instruments stands for neither. */
export class ShortNames {
  static readonly #MOST = 200;
  readonly #ids = new Map<string, string | null>();

  define(name: string, id: string | null): void {
    const known = this.#ids.get(name);
    if (known !== undefined || this.#ids.size < ShortNames.#MOST)
      this.#ids.set(name, known === undefined || known === id ? id : null);
  }

  has(name: string): boolean {
    return this.#ids.has(name);
  }

  aliases(): Alias[] {
    return [...this.#ids].flatMap(([alias, id]) => (id ? { alias, id } : []));
  }
}

/** They look like citations, and only an alias or a definition can resolve them. */
export function* initialsIn(text: string): Generator<Mention> {
  for (const { 0: fromR, 1: before, index } of text.matchAll(INITIALS))
    if (!OTHER_INITIALS.has(`${before}R`))
      yield mentionOf(text, index - before.length, index + fromR.length, "alias", []);
}
