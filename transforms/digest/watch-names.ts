/** The names that people write for what they watch. */
import { isMistyped, stemOf, titleWords } from "../citations/words.ts";

const PROVISION =
  /^(?:sections?|ss?|regulations?|regs?|articles?|arts?|Parts?|Schedules?|Sch)\.? ?\d\S*(?: (?:of|to))? /i;
const CHAPTER = /,? \(?(?:c|ch|chapter)\.? ?\d+\)?$/i;
const INITIALS = /^[A-Z][A-Za-z]*[A-Z](?: \d{4})?$/;

/** "s. 21 of the FSMA2000 (c. 8)" is "FSMA 2000". A watch is on the whole of an enactment. */
export function plainName(written: string): string {
  const name = written
    .replace(PROVISION, "")
    .replace(/^the /i, "")
    .replace(CHAPTER, "")
    .replace(/(?<=[a-z])(?=\d{4}$)/i, " ");
  return /^[a-z]{2,6}(?: \d{4})?$/.test(name) ? name.toUpperCase() : name;
}

export function isInitials(name: string): boolean {
  return INITIALS.test(name);
}

/** Word for word the same but for slips of typing and plurals. Years are not compared. */
export function isMisspelling(name: string, title: string): boolean {
  const [written, words] = [name, title].map((text) => titleWords(text).map(({ key }) => key));
  return (
    written.length === words.length &&
    written.every((key, place) => stemOf(key) === stemOf(words[place]) || isMistyped(key, words[place]))
  );
}
