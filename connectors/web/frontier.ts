/** A crawl's frontier: the pages and indexes of one site that are known, and what became of each. */
import type { Candidate } from "../../transforms/web/crawl-queue.ts";
import type { Discovery } from "../../transforms/web/leads.ts";
import type { PageExtract } from "../../transforms/web/page-extract.ts";
import type { PageKind } from "../../transforms/web/site-indexes.ts";
import type { Validators } from "../http/client.ts";

export interface KnownPage extends Candidate, Validators {
  kind: PageKind;
  depth: number;
  /**
   * - `unread`: never read, or not for a long time.
   * - `changed`: its sitemap says so.
   * - `unsure`: read, and no sitemap says whether it has changed.
   * - `settled`: read and unchanged, or gone.
   */
  status: "unread" | "changed" | "unsure" | "settled";
}

/** What a crawl may ask of the store. Pages already asked for in this run are left out. */
export interface Frontier {
  size(): number;
  /** The sitemap, feed or search that is most worth reading. */
  nextIndex(): KnownPage | undefined;
  /** Those longest unread come first. */
  pages(urls?: readonly string[]): KnownPage[];
  pagesRead(): (Candidate & { extract: PageExtract })[];
}

/** The state from which a crawl carries on. */
export interface FrontierChange {
  /** Without `validators` it is gone, forbidden or unreadable. */
  visited?: { url: string; at: string; validators?: Validators };
  /** It stays due, behind the others. */
  failed?: string;
  discoveries?: readonly Discovery[];
}
