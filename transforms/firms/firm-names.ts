import { nameKey } from "../text/text.ts";

const FORMS_OF_BUSINESS = /(?: (?:llp|l l p|ltd|limited|plc|solicitors?))+$/;
/** Letters that Unicode does not write as a plain letter and an accent. */
const PLAIN_LETTERS: Readonly<Record<string, string>> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
};

/** "Béranger & Thorne LLP" and "BERANGER AND THORNE" have one key. */
export function firmKey(name: string): string {
  return bareName(name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "")).replace(
    /[øłđıßæœ]/g,
    (letter) => PLAIN_LETTERS[letter],
  );
}

/** Without punctuation, "and" or an ending such as LLP, but with its accents. */
export function bareName(name: string): string {
  return nameKey(name).replace(/^the /, "").replace(FORMS_OF_BUSINESS, "").replaceAll(" and ", " ");
}
