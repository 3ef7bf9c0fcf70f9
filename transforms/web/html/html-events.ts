/** Runs the HTML parser, sparing it the parts of a page that hold no words: most of the bytes of most pages. */
import { Parser } from "htmlparser2";
import type { Attributes } from "./regions.ts";

/** Text and attributes come as they are written, with their entities. */
export interface HtmlHandler {
  open(name: string, attributes: Attributes): void;
  text(written: string): void;
  close(name: string): void;
}

const RARER_ATTRIBUTES: ReadonlySet<string> = new Set(
  "role rel type name property content itemprop datetime lang http-equiv data-slug".split(" "),
);
const OPENS_WORDLESS = /<(?:script|style|svg)\b[^<>]*>/g;
/** Where the parser must take over again: at the end tag, or in a drawing at the first tag that is no shape. */
const ENDS: ReadonlyMap<string | undefined, RegExp> = new Map([
  ["script", /<\/script[\s/>]/gi],
  ["style", /<\/style[\s/>]/gi],
  ["svg", /<(?!\/?(?:path|g|use|rect|circle|line|polygon|polyline)[\s/>])/g],
]);

/** The parser holds every piece of an unfinished comment, and is slow to let go of very many. */
const MAX_FALSE_OPENINGS = 1000;

export function parseHtml(html: string, handler: HtmlHandler): void {
  // Asking the parser for whole tags makes it keep every attribute, which is a third of its work.
  let opening: string | undefined;
  let attributes: Record<string, string | undefined> = {};
  const finishTag = (): void => {
    if (opening !== undefined) handler.open(opening, attributes);
    opening = undefined;
  };
  const parser = new Parser(
    {
      onopentagname(name: string): void {
        finishTag();
        opening = name;
        // One shape for nearly every tag keeps reading them quick.
        attributes = { class: undefined, id: undefined, href: undefined, src: undefined };
      },
      onattribute(name: string, value: string): void {
        if (opening === undefined) return;
        if (name === "class") attributes.class ??= value;
        else if (name === "href") attributes.href ??= value;
        else if (name === "id") attributes.id ??= value;
        else if (name === "src") attributes.src ??= value;
        else if (RARER_ATTRIBUTES.has(name)) attributes[name] ??= value;
      },
      ontext(written: string): void {
        finishTag();
        handler.text(written);
      },
      onclosetag(name: string): void {
        finishTag();
        handler.close(name);
      },
    },
    { decodeEntities: false },
  );
  let written = 0;
  let skipped = 0;
  let falseOpenings = 0;
  for (const { 0: tag, index } of html.matchAll(OPENS_WORDLESS)) {
    if (index < written) continue;
    parser.write(html.slice(written, index + tag.length));
    written = index + tag.length;
    const ending = ENDS.get(opening);
    // The parser says whether that was a whole tag, and not part of a comment or an attribute.
    if (!ending || parser.startIndex !== written - skipped) {
      if (++falseOpenings === MAX_FALSE_OPENINGS) break;
      continue;
    }
    ending.lastIndex = written;
    const end = ending.exec(html)?.index ?? html.length;
    finishTag();
    handler.text(html.slice(written, end));
    skipped += end - written;
    written = end;
  }
  parser.end(html.slice(written));
}
