import { deflateSync } from "node:zlib";
import { zipOf } from "./invented.ts";

export const docx = (paragraph) =>
  zipOf({
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p>${paragraph}</w:p></w:body></w:document>`,
  });

/** `packings` is how many times its streams are deflated; `picture` is the pixels of one that it also holds. */
export function pdf(lines, { packings = 0, picture = "" } = {}) {
  const stream = (entries, content) => {
    let bytes = Buffer.from(content);
    for (let i = 0; i < packings; i++) bytes = deflateSync(bytes);
    const filters = "/FlateDecode".repeat(packings);
    return `<<${entries}/Length ${bytes.length}/Filter[${filters}]>>stream\n${bytes.toString("latin1")}\nendstream`;
  };
  const content = `BT /F1 12 Tf 14 TL 50 700 Td ${lines.map((line) => `(${line}) Tj T*`).join(" ")} ET`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R/Resources<</Font<</F1<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
    stream("/Subtype/Image", picture),
    stream("", content),
  ];
  const file = `%PDF-1.4\n${objects.map((object, i) => `${i + 1} 0 obj\n${object}\nendobj\n`).join("")}trailer<</Root 1 0 R>>\n%%EOF`;
  return Buffer.from(file, "latin1");
}
