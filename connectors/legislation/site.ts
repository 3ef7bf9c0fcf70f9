/** The addresses of legislation.gov.uk, and checks that each answer is what was asked for. */

import { type Feed, parseFeed } from "../../transforms/legislation/atom.ts";
import { isDraft } from "../../transforms/records/identity.ts";
import { messageOf, UsageError } from "../../transforms/values/errors.ts";
import { maxBytesOf } from "../../transforms/values/limits.ts";
import { rootName } from "../../transforms/xml/tree.ts";
import {
  type HttpClient,
  type HttpResponse,
  type RequestOptions,
  type Validators,
  validatorsIn,
} from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import { errorFor, isFirewallPage, waitSecondsAfter } from "./refusals.ts";

export interface Download extends Validators {
  /** Relative to the site, so that it means the same on a mirror. */
  path: string;
  body: Buffer;
}

/** A part of the Publication Log. */
export interface LogFilter {
  /** As in `legislation/secondary/uksi`. */
  path: string;
  /** Only the events that first put an item on the site. */
  onlyNew?: boolean;
}

export interface ListingName {
  type: string;
  year: number;
}

/** `published` puts the newest first. By `title`, a new item cannot push an old one on to a page already read. */
export type ListingOrder = "published" | "title";

const PUBLISHER = "https://www.legislation.gov.uk";
/** The publisher's crawl delay, kept even when its robots.txt cannot be read. */
const PUBLISHER_DELAY_SECONDS = 5;
const ENTRIES_PER_LISTING = 500;

export function documentPath(id: string): string {
  return `${id}${isDraft(id) ? "" : "/made"}/data.xml`;
}

export function logPath({ path, onlyNew }: LogFilter, page: number, day?: string): string {
  const query = `${onlyNew ? "new=true&" : ""}sort=date&sortorder=descending&page=${page}`;
  return `update/${day ? `${day}/` : ""}${path}/data.feed?${query}`;
}

/** The base address of a site, and what every request to it needs. A password in the address becomes a header. */
export function accessTo(source: string): { base: URL; request: RequestOptions } {
  const base = URL.canParse(source) ? new URL(source) : undefined;
  if (!base || !/^https?:$/.test(base.protocol))
    throw new UsageError("The source must be an address that starts with https:// or http://.");
  const authorization = base.username
    ? basicAuthorization(decodeURIComponent(base.username), decodeURIComponent(base.password))
    : undefined;
  const minDelaySeconds = /(?:^|\.)legislation\.gov\.uk$/.test(base.hostname) ? PUBLISHER_DELAY_SECONDS : 0;
  return {
    base: new URL(`${base.origin}${base.pathname.replace(/\/?$/, "/")}`),
    request: { headers: { authorization }, minDelaySeconds, waitSecondsAfter },
  };
}

export function basicAuthorization(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}

export class LegislationSite {
  readonly #http: HttpClient;
  readonly #access: ReturnType<typeof accessTo>;
  readonly #asked = new Set<string>();

  constructor(http: HttpClient, source: string = PUBLISHER) {
    this.#http = http;
    this.#access = accessTo(source);
  }

  get requests(): number {
    return this.#http.requests;
  }

  hasAskedFor(id: string): boolean {
    return this.#asked.has(id);
  }

  /** Newest first. The log's own link to its next page is malformed, so the address is built here. */
  async logPage(feed: LogFilter, page: number, day?: string): Promise<Feed> {
    return feedIn(await this.#get(logPath(feed, page, day)), "log", page);
  }

  async listingPage(
    { type, year }: ListingName,
    page: number,
    sort: ListingOrder,
  ): Promise<(Download & { feed: Feed }) | "past the end" | "missing"> {
    const path = `${type}/${year}/data.feed?results-count=${ENTRIES_PER_LISTING}&sort=${sort}&page=${page}`;
    const response = await this.#get(path);
    if (response.status === 404) return "missing";
    const wasSentToWebPage =
      response.status === 200 && !response.url.pathname.endsWith(".feed") && !isFirewallPage(response);
    return page > 1 && wasSentToWebPage
      ? "past the end"
      : { ...downloadOf(path, response), feed: feedIn(response, "listing", page) };
  }

  /** The XML as made. A rejected client is told that everything is missing. */
  async document(id: string, known?: Validators): Promise<Download | "unchanged" | "missing"> {
    const path = documentPath(id);
    this.#asked.add(id);
    const response = await this.#get(path, known);
    if (response.status === 304 && known) return "unchanged";
    if (response.status === 404 || response.status === 410) return "missing";
    if (response.status !== 200 || rootName(response.body) !== "Legislation") throw errorFor(response);
    return downloadOf(path, response);
  }

  /** Only the path of the address is used, so a link in the XML cannot lead away from the site. */
  async memorandum(address: string): Promise<Download | undefined> {
    const given = new URL(address, PUBLISHER).pathname.replace(/^\/+/, "");
    const path = /\.\w+$/.test(given) ? given : `${given.replace(/\/contents$/, "")}/data.akn`;
    const response = await this.#get(`./${path}`);
    if (response.status === 404 || response.status === 410) return undefined;
    if (response.status !== 200 || isFirewallPage(response)) throw errorFor(response);
    return downloadOf(path, response);
  }

  /** Asks for an instrument that is known to exist. Returns what was wrong with the answer, if anything. */
  async probe(id: string): Promise<{ error: HttpError; isMissing: boolean } | undefined> {
    try {
      const response = await this.#get(documentPath(id));
      if (response.status === 200 && rootName(response.body) === "Legislation") return undefined;
      return { error: errorFor(response), isMissing: response.status === 404 };
    } catch (error) {
      if (error instanceof HttpError) return { error, isMissing: false };
      throw error;
    }
  }

  #get(path: string, known?: Validators): Promise<HttpResponse> {
    const { base, request } = this.#access;
    return this.#http.get(new URL(path, base), { ...request, known, maxBytes: maxBytesOf("a document") });
  }
}

function downloadOf(path: string, response: HttpResponse): Download {
  return { path, body: response.body, ...validatorsIn(response) };
}

function feedIn(response: HttpResponse, kind: Feed["kind"], page: number): Feed {
  if (response.status !== 200 || rootName(response.body) !== "feed") throw errorFor(response);
  let feed: Feed;
  try {
    feed = parseFeed(response.body);
  } catch (error) {
    throw new HttpError(response.url, messageOf(error));
  }
  // The site drops a parameter that it does not understand, and answers as if it had not been given.
  if ((feed.page ?? page) !== page)
    throw new HttpError(response.url, `it is page ${feed.page}, where page ${page} was asked for`);
  if (feed.kind !== kind && feed.entries.length > 0) throw new HttpError(response.url, `it is not a ${kind}`);
  return feed;
}
