import { deflateSync } from "node:zlib";
import { zipOf } from "./invented.ts";

const HELVETICA = "<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>";

const word = (root, inner) =>
  `<w:${root} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">${inner}</w:${root}>`;

export const docx = (paragraph) => wordFile(`<w:p>${paragraph}</w:p>`);

/** `parts` are such as numbering, styles and footnotes; `links` are addresses by their ids. */
export const wordFile = (body, parts = {}, links = {}) =>
  zipOf({
    "word/document.xml": word("document", `<w:body>${body}</w:body>`),
    "word/_rels/document.xml.rels": `<Relationships>${Object.entries(links)
      .map(([id, url]) => `<Relationship Id="${id}" Target="${url}"/>`)
      .join("")}</Relationships>`,
    ...Object.fromEntries(Object.entries(parts).map(([name, xml]) => [`word/${name}.xml`, word(name, xml)])),
  });

/** Each page has `lines`, in which ^1^ is a footnote's mark, and may have `notes`, a `footer` and a `link`. */
export function pagedPdf(pages) {
  const shown = (line) =>
    `(${line.replace(/[()]/g, "\\$&").replace(/\^(\d+)\^/g, ") Tj /F1 7 Tf 4 Ts ($1) Tj /F1 12 Tf 0 Ts (")}) Tj T*`;
  const block = (size, y, lines) =>
    `BT /F1 ${size} Tf ${size + 2} TL 50 ${y} Td ${lines.map(shown).join(" ")} ET`;
  const objects = pages.flatMap(({ lines, notes = [], footer = "", link }, i) => {
    const content = [block(12, 700, lines), block(9, 200, notes), block(8, 30, [footer])].join("\n");
    const annotation = link ? `<</Subtype/Link/Rect[50 698 300 712]/A<</S/URI/URI(${link})>>>>` : "";
    return [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents ${4 + 2 * i} 0 R/Annots[${annotation}]/Resources${HELVETICA}>>`,
      `<</Length ${content.length}>>stream\n${content}\nendstream`,
    ];
  });
  const kids = pages.map((_, i) => `${3 + 2 * i} 0 R`).join(" ");
  return pdfOf([`<</Type/Pages/Kids[${kids}]/Count ${pages.length}>>`, ...objects]);
}

/** `packings` is how many times its streams are deflated; `picture` is the pixels of one that it also holds. */
export function pdf(lines, { packings = 0, picture = "" } = {}) {
  const stream = (entries, content) => {
    let bytes = Buffer.from(content);
    for (let i = 0; i < packings; i++) bytes = deflateSync(bytes);
    const filters = "/FlateDecode".repeat(packings);
    return `<<${entries}/Length ${bytes.length}/Filter[${filters}]>>stream\n${bytes.toString("latin1")}\nendstream`;
  };
  const content = `BT /F1 12 Tf 14 TL 50 700 Td ${lines.map((line) => `(${line}) Tj T*`).join(" ")} ET`;
  return pdfOf([
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R/Resources${HELVETICA}>>`,
    stream("/Subtype/Image", picture),
    stream("", content),
  ]);
}

function pdfOf(objects) {
  const numbered = ["<</Type/Catalog/Pages 2 0 R>>", ...objects].map(
    (object, i) => `${i + 1} 0 obj\n${object}\nendobj\n`,
  );
  return Buffer.from(`%PDF-1.4\n${numbered.join("")}trailer<</Root 1 0 R>>\n%%EOF`, "latin1");
}
