/** Invented instruments of 2031 to 2041, with memoranda and hit counts that depend on both. */
import { seededRandom, uniform } from "../../models/solvers/random.ts";
import { clml, escaped, SITE } from "./invented.ts";

const VARIANTS = ["quoted", "brackets-out", "subset-quoted", "subset-brackets-out"];

export const memorandum = (id, impact) =>
  `<akomaNtoso><doc><meta><FRBRthis value="${SITE}/id/${id}/memorandum"/></meta><mainBody>
    <section><num>10.</num><heading>Impact</heading><paragraph><num>10.1</num><p>${escaped(impact)}</p></paragraph></section>
    <section><num>11.</num><heading>Contact</heading><p>Nobody.</p></section></mainBody></doc></akomaNtoso>`;

export function impactSample(texts, count) {
  const random = seededRandom("impact sample");
  const skewed = (size) => Math.floor(size * uniform(random) ** 2);
  const word = (n) =>
    [...n.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("");
  const files = {};
  const rows = Array.from({ length: count }, (_, i) => {
    const year = 2031 + (i % 11);
    const id = `uksi/${year}/${i + 1}`;
    const [department, subject] = [skewed(40), skewed(300)];
    const location = ["", "England", "Wales", "Scotland"][skewed(4)];
    const type = ["Regulations", "Order", "Rules"][skewed(3)];
    const [amendment, laid, costly] = [0.5, 0.8, 0.3].map((chance) => uniform(random) < chance);
    const verdict = costly ? "Businesses face a substantial cost." : "No effect on charities is foreseen.";
    const text = `${texts[i % texts.length]} ${texts[(7 * i + 1) % texts.length]} ${verdict}`;
    const made = `${year}-${String(1 + (i % 12)).padStart(2, "0")}-15`;
    files[`${i}.xml`] = clml({
      id,
      made,
      title: `The Invented Kites ${location && `(${location}) `}${amendment ? "(Amendment) " : ""}${type} ${year}`,
      subject: `SUBJECT ${word(subject)}`,
      signature: `<Department>Department of ${word(department)}</Department>`,
      preamble: laid ? "A draft of this has been laid before Parliament." : "It is made.",
    });
    files[`${i}.akn`] = memorandum(id, text);
    const pull =
      1.6 +
      0.9 * costly -
      0.5 * amendment +
      0.3 * (department % 3) +
      0.2 * (subject % 4) -
      0.4 * Boolean(location);
    const hits = VARIANTS.map((_, v) => Math.floor(Math.exp(pull - 0.1 * v + 3 * (uniform(random) - 0.5))));
    return { id, year, made, department, subject, location, type, amendment, laid, text, hits };
  });
  return {
    files,
    rows,
    hits: [["id", ...VARIANTS], ...rows.map(({ id, hits }) => [id, ...hits])].join("\n"),
  };
}
