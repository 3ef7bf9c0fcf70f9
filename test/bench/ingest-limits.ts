/** Input just below each limit of `ingest` must be read in a heap of 512 MB, and input just above refused. */
import { spawnSync } from "node:child_process";
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { maxBytesOf } from "../../transforms/values/limits.ts";
import { clml, feed, listingEntry, zipOf } from "../support/invented.ts";
import { BIN, folder, reportAlone, write } from "./harness.ts";

/** Pieces that differ, up to a number of bytes. */
function filling(bytes, piece) {
  const pieces = [];
  for (let i = 0, size = 0; ; i++) {
    const text = piece(i);
    size += Buffer.byteLength(text);
    if (size > bytes) return pieces.join("");
    pieces.push(text);
  }
}
const word = (i) => i.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit]);
const provisions = (bytes) =>
  clml({
    body: filling(
      bytes,
      (i) =>
        `<P1><Text>In the Kites Order 2020, “${word(i)}” is amended ${"and so on &amp; on ".repeat(20)}</Text></P1>`,
    ),
  });
const OUTSIDE = "XML outside the body and schedules";

const INPUTS = [
  ["an instrument", "a document", "a.xml", provisions],
  [
    "an instrument in an archive",
    "a document",
    "a.zip",
    (bytes) => zipOf({ "a.xml": provisions(bytes) }, { compressionLevel: 1 }),
  ],
  [
    "metadata of empty elements",
    OUTSIDE,
    "a.xml",
    (bytes) => clml({ metadata: filling(bytes, () => "<a/>") }),
  ],
  [
    "subjects",
    OUTSIDE,
    "a.xml",
    (bytes) =>
      clml({ metadata: filling(bytes, (i) => `<dc:subject scheme="SIheading">${word(i)}</dc:subject>`) }),
  ],
  ["a note", OUTSIDE, "a.xml", (bytes) => clml({ note: filling(bytes, (i) => `${word(i)}’s `) })],
  [
    "a preamble",
    OUTSIDE,
    "a.xml",
    (bytes) =>
      clml({ preamble: filling(bytes, (i) => `by virtue of the K${word(i)} Act 2001 and the 1999 Act, `) }),
  ],
  [
    "a listing",
    OUTSIDE,
    "a.feed",
    (bytes) =>
      feed(
        "/uksi/data.feed",
        filling(bytes, (i) => listingEntry({ id: `uksi/2031/${i + 1}`, title: word(i) })),
      ),
  ],
  [
    "a JSON line of empty lists",
    "a JSON line",
    "a.jsonl",
    (bytes) => `{"id": "a", "text": "b", "c": [${filling(bytes, () => "[],")}0]}`,
  ],
  [
    "twelve JSON lines of text",
    "a JSON line",
    "a.jsonl",
    (bytes) => {
      const text = filling(bytes, (i) => `${word(i % 50_000)}’s `);
      return Array.from({ length: 12 }, (_, id) => `${JSON.stringify({ id, text })}\n`);
    },
  ],
  [
    "a corpus as a table",
    "a table",
    "a.csv",
    (bytes) => `id,text\n${filling(bytes, (i) => `${i},${`${word(i)} flies a kite `.repeat(40)}\n`)}`,
  ],
];

export async function ingestLimits(only = "") {
  for (const [what, limit, name, make] of INPUTS.filter(([what]) => what.includes(only))) {
    for (const [side, share] of Object.entries({ below: 0.98, above: 1.02 })) {
      write(name, "");
      for (const part of [await make(share * maxBytesOf(limit))].flat())
        appendFileSync(join(folder, name), part);
      const started = performance.now();
      const { status, stderr } = spawnSync(
        process.execPath,
        ["--max-old-space-size=512", BIN, "ingest", name, "--db", "limit/a.db"],
        { cwd: folder, encoding: "utf8" },
      );
      const seconds = (performance.now() - started) / 1000;
      const holds = side === "below" ? status === 0 : status === 3 && stderr.includes("limit");
      if (!holds)
        throw new Error(`${what}, just ${side} its limit, ended with ${status}: ${stderr.slice(0, 400)}`);
      reportAlone(
        `ingest of ${what}, just ${side} its limit`,
        { seconds },
        side === "below" ? "read" : "refused",
      );
      for (const made of [name, "limit"]) rmSync(join(folder, made), { recursive: true });
    }
  }
}
