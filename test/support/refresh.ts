/** The stand-in at the real site's volume. */
import { DAY, HOUR, SLIGHT, WEIGHTY } from "./publisher.ts";

const MINUTE = 60_000;

/**
 * Lets days pass. Each weekday brings five instruments, a draft, and some events about revised versions.
 * A quarter of the instruments are weighty, and a fifth only a PDF. Returns the ids issued.
 */
export function passDays(site, days, { revisions = 200 } = {}) {
  const issued = [];
  for (let day = 0; day < days; day++) {
    const morning = site.time + 2 * HOUR;
    site.time += DAY;
    if ([0, 6].includes(new Date(morning).getUTCDay())) continue;
    const year = new Date(morning).getUTCFullYear();
    for (let i = 0; i < 6; i++) {
      const number = site.instruments.size;
      const id = i < 5 ? `uksi/${year}/${number}` : `ukdsi/${year}/${9_780_000_000_000 + number}`;
      const fields = { ...(number % 4 ? SLIGHT : WEIGHTY), pdfOnly: number % 5 === 0 };
      const at = morning + i * HOUR;
      site.hold(id, fields, at);
      site.log(id, { at, isNew: true, format: "pdf" });
      // The real log marks the XML as new too when it comes with the PDF.
      if (!fields.pdfOnly) site.log(id, i % 2 ? { at, isNew: true } : { at: at + 30 * MINUTE });
      issued.push(id);
    }
    for (let i = 0; i < revisions; i++)
      site.log(`uksi/1999/${i + 1}`, { at: morning + (i * 8 * HOUR) / revisions + 1, version: "2020-01-01" });
  }
  return issued.sort();
}

/** Publishes old instruments again, all within the last hours. */
export function correctOld(site, count) {
  for (let i = 1; i <= count; i++) {
    site.hold(`uksi/1988/${i}`);
    site.log(`uksi/1988/${i}`, { at: site.time - 2 * HOUR - i * 1000 });
  }
}

/** Runs a refresh, and counts the requests that the site had seen when the digest was written. */
export async function counting(site, run, options = {}) {
  site.drain();
  let before;
  const onDigest = () => {
    before = site.requests.length;
  };
  const result = await run({ ...options, onDigest });
  return { ...result, before, ids: newIn(result.digest) };
}

export const newIn = ({ entries }) => entries.flatMap(({ id, kind }) => (kind === "update" ? [] : id)).sort();
