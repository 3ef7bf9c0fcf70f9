/** Fetches and reads one page, sitemap, feed or page of search results. */

import { decoded, pageOfDocument } from "../../connectors/files/document-text.ts";
import { gunzipped } from "../../connectors/files/unpack.ts";
import {
  type HttpClient,
  type HttpResponse,
  type RequestOptions,
  validatorsIn,
} from "../../connectors/http/client.ts";
import { HttpError } from "../../connectors/http/errors.ts";
import type { Page, Visit } from "../../connectors/store/labels/pages.ts";
import { messageOf } from "../../transforms/values/errors.ts";
import { maxBytesOf } from "../../transforms/values/limits.ts";
import { extractOf } from "../../transforms/web/page-evidence.ts";
import {
  type Lead,
  leadsInFeed,
  leadsInSitemap,
  leadsInWordpressSearch,
  wordpressSearch,
} from "../../transforms/web/site-indexes.ts";
import type { Site } from "../../transforms/web/sites.ts";
import type { Harvest } from "./context.ts";

const MAX_DEPTH = 4;

export interface Outcome {
  visit?: Visit;
  found?: [leads: Lead[], depth: number][];
  base?: string;
  /** Worth trying again. */
  error?: string;
  /** Not worth trying again soon. */
  obstacle?: string;
}

export async function visit(
  harvest: Harvest,
  http: HttpClient,
  site: Site,
  page: Page,
  request: RequestOptions,
): Promise<Outcome> {
  try {
    const maxBytes = maxBytesOf(page.kind === "sitemap" ? "a sitemap" : "a page");
    const response = await http.get(new URL(page.url), { ...request, maxBytes, known: page });
    const { status } = response;
    if (status === 304) return { visit: { etag: page.etag, lastModified: page.lastModified } };
    if (status >= 500 || [202, 403, 408, 429].includes(status))
      return { error: `${page.url}: HTTP ${status}` };
    return status === 200
      ? await read(harvest, site, page, response)
      : { obstacle: `${page.url}: HTTP ${status}` };
  } catch (error) {
    return error instanceof HttpError && !error.isLasting
      ? { error: error.message }
      : { obstacle: messageOf(error) };
  }
}

async function read(
  { find }: Harvest,
  { home }: Site,
  { kind, depth }: Page,
  response: HttpResponse,
): Promise<Outcome> {
  const { url, headers, body } = response;
  const source = { name: url.pathname, bytes: body, contentType: headers["content-type"] };
  const seen = { visit: validatorsIn(response), base: url.href };
  if (kind === "page") {
    const { blocks, links, feeds, date } = await pageOfDocument(source);
    const onward = depth < MAX_DEPTH ? links.map((href): Lead => ({ href, kind: "page" })) : [];
    const ownFeeds = feeds.slice(0, 1).map((href): Lead => ({ href, kind: "feed" }));
    return {
      ...seen,
      visit: { ...seen.visit, extract: extractOf(blocks, find), blocks, date },
      found: [
        [onward, depth + 1],
        [depth === 0 ? ownFeeds : [], 0],
      ],
    };
  }
  const text = decoded(
    url.pathname.endsWith(".gz") && body[0] === 0x1f ? { bytes: gunzipped(body, "a sitemap") } : source,
  );
  const leads = { sitemap: leadsInSitemap, feed: leadsInFeed, wordpress: leadsInWordpressSearch }[kind](text);
  const resultsPage = Number(url.searchParams.get("page"));
  if (kind === "wordpress" && resultsPage < Number(headers["x-wp-totalpages"]))
    leads.push({ href: wordpressSearch(home, resultsPage + 1), kind });
  return { ...seen, found: [[leads, 0]] };
}
