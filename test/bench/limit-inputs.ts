/** For each stated limit, a command and a way to make invented input of any size for it. */
import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { DEPTHS, maxBytesOf, maxUnpackedBytes } from "../../transforms/values/limits.ts";
import { article, titleOf } from "../support/firm-site.ts";
import { clml, feed, listingEntry, zipOf } from "../support/invented.ts";
import { pagedPdf, pdf, wordFile } from "../support/office.ts";
import { publisher } from "../support/publisher.ts";
import { serve } from "../support/server.ts";
import { workbook } from "../support/workbook.ts";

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
const times = (count, piece) => Array.from({ length: count }, (_, i) => piece(i));
/** Hard to pack, so that the limit on unpacking is not met first. */
const noise = (length) => randomBytes(length).toString("hex").slice(0, length);
const sentence = (i) =>
  `The keeper’s ${word(i % 50_000)} kite must not fly after dark, as SI 2021/${1 + (i % 2000)} says. `;
const evidence = (i) => ({
  id: `uksi/2021/${1 + (i % 2000)}`,
  rater: `Invented Firm ${i % 307}`,
  date: `20${10 + (i % 13)}-0${1 + (i % 9)}-1${i % 7}`,
});
const parquetOf = (rows, columns) =>
  Buffer.from(
    parquetWriteBuffer({
      rowGroupSize: rows,
      columnData: Object.entries(columns).map(([name, cell]) => ({
        name,
        type: "STRING",
        data: times(rows, cell),
      })),
    }),
  );
const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`;
const sections = (count, wording) =>
  times(count, (i) => `Section ${i + 1}. Kites.\n${wording(i)}\n`).join("");
const OUTSIDE = "XML outside the body and schedules";

const INGESTED = [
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
  [
    "a memorandum in XML",
    OUTSIDE,
    "a.xml",
    (bytes) =>
      `<akomaNtoso><FRBRthis value="http://www.legislation.gov.uk/id/uksi/2031/7/memorandum"/><heading>12. Impact</heading>${filling(bytes, (i) => `<p>${sentence(i)}</p>`)}</akomaNtoso>`,
  ],
  [
    "footnotes and links",
    200_000,
    "a.xml",
    (count) => clml({ footnotes: Object.fromEntries(times(count, (i) => [`f${i}`, "2029 c. 12."])) }),
  ],
  [
    "the depth of XML",
    DEPTHS.XML,
    "a.xml",
    (depth) => clml({ body: "<P>".repeat(depth - 3) + "</P>".repeat(depth - 3) }),
  ],
  [
    "the depth of JSON",
    DEPTHS.JSON,
    "a.jsonl",
    (depth) =>
      `{"id": "a", "text": "b"}\n{"id": "b", "text": "b", "c": ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`,
  ],
  [
    "unpacking",
    maxUnpackedBytes(200_000),
    "a.xml.gz",
    (bytes) => {
      const packed = gzipSync(clml({ body: " ".repeat(bytes) }));
      // Gzip ignores zeros at the end, so the file can be given the size that the limit is for.
      return Buffer.concat([packed], 200_000);
    },
  ],
  [
    "a corpus as Parquet",
    "a table",
    "a.parquet",
    (bytes) =>
      parquetOf(Math.round(bytes / 1014), {
        id: (i) => `${1e5 + i}`,
        text: (i) => sentence(i).repeat(20).slice(0, 972) + noise(2),
      }),
  ],
];

const POSITIVES = [
  [
    "positives in CSV",
    "a table",
    "a.csv",
    (bytes) => `id,rater,date\n${filling(bytes, (i) => `${Object.values(evidence(i))}\n`)}`,
  ],
  [
    "positives in JSON Lines",
    "a table",
    "a.jsonl",
    (bytes) => filling(bytes, (i) => `${JSON.stringify(evidence(i))}\n`),
  ],
  [
    "positives in JSON",
    "a table",
    "a.json",
    (bytes) => `[${filling(bytes, (i) => `${JSON.stringify(evidence(i))},`)}{}]`,
  ],
  [
    "positives in Parquet",
    20_000_000,
    "a.parquet",
    (cells) =>
      parquetOf(Math.round(cells / 3), {
        id: (i) => evidence(i).id,
        rater: (i) => evidence(i).rater,
        date: (i) => evidence(i).date,
      }),
  ],
  [
    "a workbook",
    "a workbook",
    "a.xlsx",
    (bytes) =>
      workbook({
        rows: [["id", "rater", "date"], ...times(Math.round(bytes / 208), (i) => Object.values(evidence(i)))],
      }),
  ],
  [
    "a workbook’s cells",
    10_000_000,
    "a.xlsx",
    (cells) =>
      workbook({
        rows: [
          ["id", ...Array(24).fill(null), "note"],
          ...times(Math.round(cells / 26), (i) => [evidence(i).id]),
        ],
      }),
  ],
];

const firm = (i) => ({ firm: `${word(i + 1000)} & Quill LLP`, website: `https://${word(i + 1000)}.example` });
const FIRMS = [
  [
    "listings of firms",
    100_000,
    "legal500-2021.csv",
    (count) => `firm,website\n${times(count, (i) => Object.values(firm(i))).join("\n")}`,
  ],
  [
    "firms in JSON",
    "a list in JSON",
    "legal500-2021.json",
    (bytes) => [
      "[",
      ...times(
        Math.round(bytes / 1e4),
        (i) =>
          `${JSON.stringify({ ...firm(i), about: "" })
            .slice(0, -2)
            .padEnd(9997, "kites ")}"},`,
      ),
      `${JSON.stringify(firm(1e6))}]`,
    ],
  ],
  [
    "a firm’s record",
    "a JSON line",
    "legal500-2021.json",
    (bytes) => `[${JSON.stringify({ ...firm(1), people: times(Math.round(bytes / 11), () => noise(8)) })}]`,
  ],
];

const lines = (page) =>
  times(40, (line) => `The keeper ${word(page)} must not fly ${word(line)} after dark.`);
const CITING = [
  [
    "a text to search",
    "a text to search for citations",
    "a.txt",
    (bytes) => filling(bytes, (i) => `${sentence(i)}See ${titleOf(1 + (i % 2000))}.\n`),
  ],
  [
    "HTML to search",
    "a text to search for citations",
    "a.html",
    (bytes) => filling(bytes, (i) => `<p>${sentence(i)}<b>So</b> it is.</p>`),
  ],
  ["citations", 1_500_000, "a.txt", (count) => times(count, (i) => `SI 2021/${1 + (i % 2000)}. `).join("")],
  ["a PDF", "a PDF", "a.pdf", (bytes) => pdf(["SI 2021/7"], { picture: noise(bytes) })],
  ["a PDF’s pages", 10_000, "a.pdf", (count) => pagedPdf(times(count, (page) => ({ lines: lines(page) })))],
  [
    "a PDF’s text",
    "the text of a PDF or DOCX file",
    "a.pdf",
    (characters) =>
      pagedPdf(
        times(Math.round(characters / 3555), () => ({
          lines: times(45, (line) => `${word(line)} kite`.padEnd(78, " a kite").concat(".")),
        })),
      ),
  ],
  [
    "a DOCX file",
    "a document",
    "a.docx",
    (bytes) =>
      wordFile(filling(bytes, (i) => `<w:p w:id="${noise(900)}"><w:r><w:t>${sentence(i)}</w:t></w:r></w:p>`)),
  ],
  [
    "a DOCX file’s text",
    "the text of a PDF or DOCX file",
    "a.docx",
    (characters) =>
      wordFile(
        times(Math.round(characters / 80), (i) => paragraph(sentence(i).padEnd(80, "x").slice(0, 80))).join(
          "",
        ),
      ),
  ],
  [
    "a DOCX file’s styles",
    "the styles of a DOCX file",
    "a.docx",
    (bytes) =>
      wordFile(paragraph("SI 2021/7"), {
        styles: filling(bytes, (i) => `<w:style w:styleId="${word(i)}"/>`),
      }),
  ],
];

const STATUTES = [
  [
    "a statute",
    "a statute",
    "a.txt",
    (bytes) =>
      filling(
        bytes,
        (i) => `Section ${i + 1}. Kites.\n(a) ${sentence(i).repeat(2)}\n(b) ${sentence(i).repeat(2)}\n`,
      ),
  ],
  [
    "a statute in CLML",
    "a statute in CLML",
    "a.xml",
    (bytes) =>
      clml({
        body: filling(
          bytes,
          (i) => `<P1><Pnumber>${i + 1}</Pnumber><P1para><Text>${sentence(i).repeat(3)}</Text></P1para></P1>`,
        ),
      }),
  ],
  [
    "a statute’s elements",
    500_000,
    "a.xml",
    (count) =>
      clml({
        body: times(
          count / 4,
          (i) => `<P1><Pnumber>${i + 1}</Pnumber><P1para><Text>No kite.</Text></P1para></P1>`,
        ).join(""),
      }),
  ],
  [
    "a statute’s lines",
    400_000,
    "a.txt",
    (count) => sections(count / 100, (i) => `the ${word(i)} kite may not fly\n`.repeat(99).trim()),
  ],
  [
    "a statute’s provisions",
    200_000,
    "a.txt",
    (count) => sections(count / 4, () => "(a) No kite.\n(b) No drum.\n(c) No hat."),
  ],
  [
    "a statute’s full texts",
    100_000_000,
    "a.txt",
    (characters) =>
      sections(
        Math.round(characters / 1e5),
        () => `${"No kite may fly ".repeat(312)}unless:\n${times(19, (i) => `(${i + 1}) a;`).join("\n")}`,
      ),
  ],
];

const page = (bytes) =>
  `<h1>Kites</h1>${filling(bytes, (i) => `<p>${sentence(i)}<a href="/${word(i)}">More</a></p>`)}`;
const SAVED = [
  ["a saved page", "a page", "pages/quill/a.html", page],
  [
    "the depth of HTML",
    DEPTHS.HTML,
    "pages/quill/a.html",
    (depth) => `${"<div>".repeat(depth)}<p>${sentence(1)}`,
  ],
];

const ofFiles = (command, rows) =>
  rows.map(([what, limit, file, make]) => ({ what, limit, command, file, make }));
/** A firm's site whose other pages are all one article. */
const serving = (at, type, make) => async (amount) => {
  const site = await serve(({ path }) => {
    if (path === at) return { headers: { "content-type": type }, body };
    if (path === "/robots.txt") return { body: `Sitemap: ${site.url}/sitemap.xml` };
    return { headers: { "content-type": "text/html" }, body: article(1) };
  });
  const body = make(amount, site.url);
  return site;
};
const CRAWL = "harvest --allow-private-hosts --crawl-delay-seconds 0 --page-budget 2";

export const CASES = [
  ...ofFiles("ingest FILE", INGESTED),
  ...ofFiles("positives import FILE", POSITIVES),
  ...ofFiles("firms import FILE", FIRMS),
  ...ofFiles("cite FILE --json", CITING),
  ...ofFiles("provisions split FILE --json", STATUTES),
  ...ofFiles("harvest --saved-pages limit/pages", SAVED),
  ...ofFiles("status --config FILE", [
    [
      "settings",
      "a file of settings",
      "a.yaml",
      (bytes) => `profiles:\n${filling(bytes, (i) => `  team${i}:\n    areas: [tax]\n`)}`,
    ],
  ]),
  {
    what: "a sitemap",
    limit: "a sitemap",
    command: CRAWL,
    site: serving(
      "/sitemap.xml",
      "application/xml",
      (bytes, url) =>
        `<urlset>${filling(bytes, (i) => `<url><loc>${url}/news/${word(i)}</loc></url>`)}</urlset>`,
    ),
  },
  {
    what: "a search’s answer",
    limit: "a page of search results",
    command: `${CRAWL} --search searxng --search-url SITE --max-queries 5`,
    site: serving(
      "/search",
      "application/json",
      (bytes, url) =>
        `{"results": [${filling(bytes, (i) => `{"url": "${url}/${word(i)}"},`)}{"url": "${url}"}]}`,
    ),
  },
  {
    what: "an instrument from the publisher",
    limit: "a document",
    command: "refresh --source SITE",
    async site(bytes) {
      const site = await publisher();
      site.issue("uksi/2031/7", { xml: provisions(bytes) });
      return site;
    },
  },
].map((one) => ({ ...one, limit: typeof one.limit === "string" ? maxBytesOf(one.limit) : one.limit }));
