/**
 * The text of a Word file, a paragraph at a time. It is read with `sax`, since mammoth drops the automatic
 * numbers that are a statute's markers, and holds the whole document in memory as a tree.
 */
import sax from "sax";
import yauzl from "yauzl";
import { raised } from "../../../transforms/citations/superscripts.ts";
import { requireDepth, requireExpansion, requireSize } from "../../../transforms/values/limits.ts";
import { childrenOf, parseXml, type XmlElement } from "../../../transforms/xml/tree.ts";
import type { TextOptions } from "./options.ts";
import { type ListPlace, WordNumbering } from "./word-numbering.ts";

type Attributes = Readonly<Record<string, string | undefined>>;

interface Paragraph extends ListPlace {
  words: string[];
  links: string[];
}

const CHARACTERS: Readonly<Record<string, string>> = { tab: " ", br: "\n", cr: "\n", noBreakHyphen: "-" };
/** A second copy of a text box, words moved elsewhere, former formatting, and the places of tab stops. */
const UNSEEN: ReadonlySet<string> = new Set(["Fallback", "moveFrom", "pPrChange", "rPrChange", "tabs"]);

export async function docxText(bytes: Buffer, { asides, signal }: TextOptions): Promise<string> {
  const zip = await yauzl.fromBufferPromise(bytes, { lazyEntries: true });
  const entries = new Map<string, yauzl.Entry>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/^word\/(?:_rels\/)?[^/]+$/.test(entry.fileName)) continue;
    entries.set(entry.fileName.slice("word/".length), entry);
    // Reading an entry fails as soon as it outgrows its stated size.
    unpacked += entry.uncompressedSize;
    requireSize("a document", unpacked);
    requireExpansion(bytes.length, unpacked);
  }
  async function* piecesOf(entry: yauzl.Entry): AsyncGenerator<string> {
    const decoder = new TextDecoder();
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      signal?.throwIfAborted();
      yield decoder.decode(chunk, { stream: true });
    }
  }
  const treeOf = async (name: string): Promise<XmlElement | undefined> => {
    const entry = entries.get(name);
    if (!entry) return undefined;
    requireSize("the styles of a DOCX file", entry.uncompressedSize);
    let xml = "";
    for await (const piece of piecesOf(entry)) xml += piece;
    return parseXml(xml);
  };

  const main = [...entries.keys()].find((name) => /^document\d*\.xml$/.test(name));
  if (!main) throw new TypeError("it has no word/document.xml");
  const reader = new WordReader(new WordNumbering(await treeOf("numbering.xml"), await treeOf("styles.xml")));
  for (const name of [main, "footnotes.xml", "endnotes.xml"]) {
    const entry = entries.get(name);
    if (entry)
      await reader.read(piecesOf(entry), asides ? linksIn(await treeOf(`_rels/${name}.rels`)) : undefined);
  }
  return reader.paragraphs.join("\n\n");
}

class WordReader {
  readonly paragraphs: string[] = [];
  readonly #numbering: WordNumbering;
  /** A text box puts paragraphs inside another. */
  readonly #open: Paragraph[] = [];
  readonly #noteNumbers = new Map<string, string>();
  #noteNumber = "";
  #isRaised = false;
  #characters = 0;

  constructor(numbering: WordNumbering) {
    this.#numbering = numbering;
  }

  /** Without `links`, no addresses are given. */
  async read(xml: AsyncIterable<string>, links?: ReadonlyMap<string, string>): Promise<void> {
    const parser = sax.parser(true, { position: false });
    const names: string[] = [];
    let unseen = 0;
    parser.onopentag = ({ name: prefixed, attributes }): void => {
      const name = prefixed.slice(prefixed.indexOf(":") + 1);
      requireDepth("XML", names.push(name));
      if (unseen > 0 || UNSEEN.has(name)) unseen++;
      else this.#begin(name, attributes as Attributes, links);
    };
    parser.ontext = (text): void => {
      const name = unseen > 0 ? undefined : names.at(-1);
      if (name === "t") this.#add(this.#isRaised ? raised(text) : text);
      else if (name === "instrText" && links) this.#addLink(/HYPERLINK +"([^"]+)"/.exec(text)?.[1]);
    };
    parser.onclosetag = (): void => {
      const name = names.pop();
      if (unseen > 0) unseen--;
      else if (name === "p") this.#endParagraph();
    };
    parser.onerror = (error): never => {
      throw error;
    };
    for await (const piece of xml) parser.write(piece);
    parser.close();
  }

  #begin(name: string, attributes: Attributes, links?: ReadonlyMap<string, string>): void {
    if (name === "p") this.#open.push({ words: [], links: [] });
    const paragraph = this.#open.at(-1);
    const value = attributes["w:val"];
    if (name === "footnote" || name === "endnote")
      this.#noteNumber = this.#noteNumbers.get(`${name}Reference ${attributes["w:id"]}`) ?? "";
    if (!paragraph) return;
    if (name === "r") this.#isRaised = false;
    else if (name === "vertAlign") this.#isRaised = value === "superscript";
    else if (name === "pStyle") paragraph.style = value;
    else if (name === "numId") paragraph.list = value;
    else if (name === "ilvl") paragraph.level = value;
    else if (name === "hyperlink") this.#addLink(links?.get(attributes["r:id"] ?? ""));
    else if (name === "footnoteRef" || name === "endnoteRef") this.#add(this.#noteNumber);
    else if (name === "footnoteReference" || name === "endnoteReference") {
      const mark = raised(String(this.#noteNumbers.size + 1));
      this.#noteNumbers.set(`${name} ${attributes["w:id"]}`, mark);
      this.#add(mark);
    } else if (Object.hasOwn(CHARACTERS, name)) this.#add(CHARACTERS[name]);
  }

  #add(words: string): void {
    this.#characters += words.length;
    requireSize("the text of a PDF or DOCX file", this.#characters);
    // Copied, as a slice would keep in memory the whole piece of XML that it was cut from.
    this.#open.at(-1)?.words.push(Buffer.from(words).toString());
  }

  #addLink(address: string | undefined): void {
    if (address?.includes(".gov.uk/")) this.#open.at(-1)?.links.push(Buffer.from(address).toString());
  }

  #endParagraph(): void {
    const paragraph = this.#open[this.#open.length - 1];
    const number = this.#numbering.next(paragraph);
    const words = paragraph.words.join("").trim();
    const links = paragraph.links.filter((link) => !words.includes(link)).map((link) => `<${link}>`);
    this.#add([number, ...links].join(""));
    this.#open.pop();
    if (words || number) this.paragraphs.push([number, words, ...links].filter(Boolean).join(" "));
  }
}

function linksIn(relationships: XmlElement | undefined): Map<string, string> {
  return new Map(
    childrenOf(relationships).map(({ attributes }) => [attributes.Id ?? "", attributes.Target ?? ""]),
  );
}
