/** Fetches and reads one page, sitemap, feed or page of a site's own search. */
import { isAbort, messageOf } from "../../transforms/values/errors.ts";
import { LimitError, maxBytesOf } from "../../transforms/values/limits.ts";
import {
  type Lead,
  leadsInSitemap,
  leadsInWordpressSearch,
  type PageKind,
} from "../../transforms/web/site-indexes.ts";
import type { WebPage } from "../../transforms/web/web-page.ts";
import { decodeText } from "../files/decode.ts";
import { pageOfDocument } from "../files/document-text.ts";
import { gunzipped } from "../files/unpack.ts";
import {
  type HttpClient,
  type HttpResponse,
  type RequestOptions,
  type Validators,
  validatorsIn,
} from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import type { KnownPage } from "./frontier.ts";

export type Visit<Content> =
  /** `url` is where any redirects ended. */
  | { outcome: "read"; url: string; content: Content; validators: Validators }
  | { outcome: "unchanged"; validators: Validators }
  /** A `failed` request is worth trying again, and an `absent` page is not. */
  | { outcome: "failed" | "absent"; problem: string; isPastLimit?: boolean };

const PASSING_STATUSES: readonly number[] = [202, 408, 429];
const GZIP_MAGIC = 0x1f8b;

export function visitPage(
  http: HttpClient,
  page: KnownPage,
  request: RequestOptions,
): Promise<Visit<WebPage>> {
  return visit(http, page, { ...request, maxBytes: maxBytesOf("a page") }, ({ url, headers, body }) =>
    pageOfDocument({ name: url.pathname, bytes: body, contentType: headers["content-type"] }),
  );
}

export function visitIndex(
  http: HttpClient,
  index: KnownPage,
  request: RequestOptions,
): Promise<Visit<Lead[]>> {
  const maxBytes = maxBytesOf(index.kind === "wordpress" ? "a page of search results" : "a sitemap");
  return visit(http, index, { ...request, maxBytes }, (response) => leadsIn(response, index.kind));
}

async function visit<Content>(
  http: HttpClient,
  page: KnownPage,
  request: RequestOptions,
  read: (response: HttpResponse) => Content | Promise<Content>,
): Promise<Visit<Content>> {
  try {
    const response = await http.get(new URL(page.url), { ...request, known: page });
    const { status, url } = response;
    if (status === 304)
      return { outcome: "unchanged", validators: { etag: page.etag, lastModified: page.lastModified } };
    if (status === 200)
      return {
        outcome: "read",
        url: url.href,
        content: await read(response),
        validators: validatorsIn(response),
      };
    // Firewalls refuse a whole site for a while, and addresses such as `wp-json` for good.
    const mayPass =
      status >= 500 || PASSING_STATUSES.includes(status) || (status === 403 && page.kind === "page");
    return { outcome: mayPass ? "failed" : "absent", problem: `${page.url}: HTTP ${status}` };
  } catch (error) {
    if (isAbort(error) || request.signal?.aborted) throw error;
    if (!(error instanceof HttpError))
      return {
        outcome: "absent",
        problem: `${page.url}: ${messageOf(error)}`,
        isPastLimit: error instanceof LimitError,
      };
    const { isLasting, isLocal, message } = error;
    return { outcome: isLasting ? "absent" : "failed", problem: message, isPastLimit: isLasting && isLocal };
  }
}

function leadsIn({ url, headers, body }: HttpResponse, kind: PageKind): Lead[] {
  const isPacked = body.length > 1 && body.readUInt16BE() === GZIP_MAGIC;
  const text = decodeText(isPacked ? gunzipped(body, "a sitemap") : body, headers["content-type"]);
  if (kind !== "wordpress") return leadsInSitemap(text);
  const next = new URL(url);
  const page = Number(url.searchParams.get("page"));
  next.searchParams.set("page", String(page + 1));
  const more: Lead[] = page < Number(headers["x-wp-totalpages"]) ? [{ href: next.href, kind }] : [];
  return [...leadsInWordpressSearch(text), ...more];
}
