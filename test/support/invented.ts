/** Builders of invented legislation in the publisher's formats. None of it is law. */
import { buffer } from "node:stream/consumers";
import { ZipFile } from "yazl";

export const SITE = "http://www.legislation.gov.uk";
const NAMESPACES = `xmlns:ukm="${SITE}/namespaces/metadata" xmlns:dc="http://purl.org/dc/elements/1.1/"`;
const MAIN_TYPES = {
  uksi: "UnitedKingdomStatutoryInstrument",
  ukdsi: "UnitedKingdomDraftStatutoryInstrument",
  ssi: "ScottishStatutoryInstrument",
  wsi: "WelshStatutoryInstrument",
  ukpga: "UnitedKingdomPublicGeneralAct",
};
export const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export function clml({
  id = "uksi/2031/7",
  title = "The Invented Kites Regulations 2031",
  status = "final",
  made = `${id.split("/")[1]}-03-04`,
  inForce = "",
  modified = "2031-03-05",
  subject = "KITES, ENGLAND",
  preamble = 'The Secretary of State makes these Regulations in exercise of the powers conferred by section 2 of the Kites Act 2029<FootnoteRef Ref="f1"/>.',
  footnotes = { f1: "2029 c. 12." },
  body = "<P1><Text>No kite may fly <Emphasis>after</Emphasis> dark.</Text></P1>",
  signature = "<Department>Department for Transport</Department>",
  note = "These Regulations ground kites at night.",
  metadata = "",
  pdfOnly = false,
} = {}) {
  const [type, year, number] = id.split("/");
  const notes = Object.entries(footnotes).map(
    ([key, text]) => `<Footnote id="${key}"><Text>${text}</Text></Footnote>`,
  );
  const text = `<Secondary><SecondaryPrelims>
      <SubjectInformation><Subject><Title>${subject}</Title></Subject></SubjectInformation>
      <SecondaryPreamble><EnactingText><Text>${preamble}</Text></EnactingText></SecondaryPreamble>
    </SecondaryPrelims>
    <Body>${body}<SignedSection><Signee>${signature}</Signee></SignedSection></Body>
    <ExplanatoryNotes><Title>Explanatory Note</Title><P><Text>${escaped(note)}</Text></P></ExplanatoryNotes>
  </Secondary><Footnotes>${notes.join("")}</Footnotes>`;
  return `<?xml version="1.0" encoding="UTF-8"?>
<Legislation xmlns="${SITE}/namespaces/legislation" ${NAMESPACES} IdURI="${SITE}/id/${id}" NumberOfProvisions="${pdfOnly ? 0 : 1}">
  <ukm:Metadata><dc:title>${escaped(title)}</dc:title><dc:modified>${modified}</dc:modified><ukm:SecondaryMetadata>
    <ukm:DocumentClassification><ukm:DocumentMainType Value="${MAIN_TYPES[type]}"/><ukm:DocumentStatus Value="${status}"/></ukm:DocumentClassification>
    <ukm:Year Value="${year}"/><ukm:Number Value="${number}"/>${pdfOnly || !made ? "" : `<ukm:Made Date="${made}"/>`}
    ${inForce && `<ukm:ComingIntoForce><ukm:DateTime Date="${inForce}"/></ukm:ComingIntoForce>`}
  </ukm:SecondaryMetadata>${metadata}</ukm:Metadata>
  ${pdfOnly ? "" : text}
</Legislation>`;
}

export function feed(path, content) {
  return `<feed xmlns="http://www.w3.org/2005/Atom" ${NAMESPACES} xmlns:leg="${SITE}/namespaces/legislation"
    xmlns:pbl="${SITE}/namespaces/publication-log"><id>${SITE}${path}</id>${content}</feed>`;
}

export function listingEntry({
  id,
  title,
  note = "",
  subject = "",
  made = "",
  published = "",
  pdfOnly = false,
}) {
  return `<entry><id>${SITE}/id/${id}</id><title>${escaped(title)}</title>
    <link rel="alternate" type="application/${pdfOnly ? "pdf" : "xml"}" href="${SITE}/${id}"/>
    ${published && `<updated>${published}</updated><published>${published}</published>`}
    ${pdfOnly ? "<summary/>" : `${made && `<ukm:CreationDate Date="${made}"/>`}<ukm:Subject Value="${subject}"/><summary>${escaped(note)}</summary>`}</entry>`;
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export function zipOf(files, options = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), name, options);
  zip.end(options);
  return buffer(zip.outputStream);
}

/** A corpus in which every fifth row is about penalties, and half of those are marked positive. */
export function corpus(count = 300) {
  const dull = [
    "ward boundaries move north",
    "the toll on the bridge rises",
    "a school changes its name",
    "the harbour dues fall",
  ];
  return Array.from({ length: count }, (_, i) => {
    const matters = i % 5 === 0;
    return {
      id: `doc-${i}`,
      year: 2031 + Math.floor((4 * i) / count),
      title: `Invented paper ${i}`,
      text: matters
        ? `employers face a civil penalty when ${dull[i % 3]}`
        : `${dull[i % 4]} and ${dull[(i >> 2) % 4]}`,
      features: matters
        ? { type: "regulations", subject: ["work"], amendment: i % 3 === 0 }
        : {
            type: i % 7 ? "order" : "regulations",
            subject: [`local ${i % 4}`],
            amendment: i % 2 === 0,
            local: true,
          },
      positive: i % 10 === 0,
    };
  });
}
