/** Pages saved earlier, as a source: a folder with one folder for each rater, or a WARC file. */
import { readdirSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { CitationFinder } from "../../transforms/citations/finder.ts";
import type { SourcedReading } from "../../transforms/records/readings.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { type PageText, textOfPage } from "../../transforms/web/page-extract.ts";
import { siteKeysOf } from "../../transforms/web/sites.ts";
import { pageOfDocument, type Readable } from "../files/document-text.ts";
import { causeOf, readWithin } from "../files/files.ts";
import type { Batch, LocalIo, Source } from "../source.ts";
import { warcPages } from "./warc.ts";

export interface SavedPageSettings {
  /** The keys of the raters' sites. With none, every site in a WARC file rates for itself. */
  sites: ReadonlySet<string>;
  find: CitationFinder;
}

interface SavedPage {
  /** An address, or a path within the folder. */
  url: string;
  /** The folder that it was in. A page from a WARC file has only its address to say whose it is. */
  rater?: string;
  /** Rejects where the page cannot be read. */
  read(): Promise<Readable>;
}

const WARC = /\.(?:warc|wet)(?:\.gz)?$/i;
const DOCUMENT = /\.(?:x?html?|txt|md|pdf|docx)$/i;
/** Small enough that a commit keeps no other job waiting. */
const BATCH = { pages: 100, characters: 1_000_000 } as const;

export function savedPageSource(path: string, settings: SavedPageSettings): Source<PageText, never, LocalIo> {
  return {
    name: `saved pages ${path}`,
    async *read(): AsyncGenerator<Batch<PageText>> {
      const readings: SourcedReading<PageText>[] = [];
      let characters = 0;
      for await (const reading of readingsIn(path, settings)) {
        readings.push(reading);
        if (reading.status === "read")
          for (const { text } of reading.record.blocks) characters += text.length;
        if (readings.length < BATCH.pages && characters < BATCH.characters) continue;
        yield { readings: readings.splice(0) };
        characters = 0;
      }
      yield { readings };
    },
  };
}

/** A damaged archive is one failure, and the pages before the damage are kept. */
async function* readingsIn(
  path: string,
  settings: SavedPageSettings,
): AsyncGenerator<SourcedReading<PageText>> {
  try {
    if (statSync(path).isDirectory()) return yield* readingsInFolder(path, settings);
    if (!WARC.test(path)) throw new SiglegError("BAD_INPUT", "it is neither a folder nor a .warc file");
    for await (const page of warcPages(path)) yield await readingOf(path, page, settings);
  } catch (error) {
    yield { status: "failed", source: path, reason: causeOf(error) };
  }
}

async function* readingsInFolder(
  folder: string,
  settings: SavedPageSettings,
): AsyncGenerator<SourcedReading<PageText>> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  for (const file of files.sort()) {
    const parts = relative(folder, file).split(sep);
    const read = async (): Promise<Readable> => ({ name: file, bytes: readWithin(file, "a page") });
    if (WARC.test(file)) yield* readingsIn(file, settings);
    else if (!DOCUMENT.test(file) || parts.some((part) => part.startsWith(".")))
      yield readingOf(folder, null, settings);
    else if (parts.length === 1)
      yield { status: "failed", source: `${folder}: ${parts[0]}`, reason: "it is in no rater's folder" };
    else yield readingOf(folder, { url: parts.join("/"), rater: parts[0], read }, settings);
  }
}

async function readingOf(
  path: string,
  page: SavedPage | null,
  { sites, find }: SavedPageSettings,
): Promise<SourcedReading<PageText>> {
  if (!page) return { status: "skipped", source: path, reason: "not a page" };
  const source = `${path}: ${page.url}`;
  const keys = URL.canParse(page.url) ? siteKeysOf(new URL(page.url)) : [];
  const rater = page.rater ?? (sites.size > 0 ? keys.find((key) => sites.has(key)) : keys.at(-1));
  if (!rater) return { status: "skipped", source, reason: "not on a rater's site" };
  try {
    return {
      status: "read",
      source,
      record: textOfPage(rater, page.url, await pageOfDocument(await page.read()), find),
    };
  } catch (error) {
    return { status: "failed", source, reason: causeOf(error) };
  }
}
