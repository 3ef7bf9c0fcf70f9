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

const PUBLISHER = "https://www.legislation.gov.uk";
/** The publisher's crawl delay, kept even when its robots.txt cannot be read. */
const PUBLISHER_DELAY_SECONDS = 5;
const ENTRIES_PER_LISTING = 500;

export function documentPath(id: string): string {
  return `${id}${isDraft(id) ? "" : "/made"}/data.xml`;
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

  constructor(http: HttpClient, source: string = PUBLISHER) {
    this.#http = http;
    this.#access = accessTo(source);
  }

  get requests(): number {
    return this.#http.requests;
  }

  /** Newest first. The log's own link to its next page is malformed, so the address is built here. */
  async logPage(
    filter: string,
    page: number,
    { onlyNew = false }: { onlyNew?: boolean } = {},
  ): Promise<Feed> {
    const query = `${onlyNew ? "new=true&" : ""}sort=date&sortorder=descending&page=${page}`;
    return feedIn(await this.#get(`update/${filter}/data.feed?${query}`), "log", page);
  }

  /** By title, the one documented order in which new items cannot push old ones on to a page already read. */
  async listingPage(
    type: string,
    year: number,
    page: number,
  ): Promise<(Download & { feed: Feed }) | "past the end" | "missing"> {
    const path = `${type}/${year}/data.feed?results-count=${ENTRIES_PER_LISTING}&sort=title&page=${page}`;
    const response = await this.#get(path);
    if (response.status === 404) return "missing";
    const wasSentToWebPage =
      response.status === 200 && !response.url.pathname.endsWith(".feed") && !isFirewallPage(response);
    return page > 1 && wasSentToWebPage
      ? "past the end"
      : { ...downloadOf(path, response), feed: feedIn(response, "listing", page) };
  }

  /** The XML as made. Do not believe "missing" until `confirmNotRefused` has passed. */
  async document(id: string, known?: Validators): Promise<Download | "unchanged" | "missing"> {
    const path = documentPath(id);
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

  /** A rejected client is told that everything is missing, so this asks for instruments known to exist. */
  async confirmNotRefused(knownIds: readonly string[]): Promise<void> {
    for (const [index, id] of knownIds.entries()) {
      const response = await this.#get(documentPath(id));
      if (response.status === 200 && rootName(response.body) === "Legislation") return;
      if (response.status !== 404 || index === knownIds.length - 1) throw errorFor(response);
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
  try {
    const feed = parseFeed(response.body);
    // The site drops a parameter that it does not understand, and answers as if it had not been given.
    if ((feed.page ?? page) !== page)
      throw new Error(`it is page ${feed.page}, where page ${page} was asked for`);
    if (feed.kind !== kind && feed.entries.length > 0) throw new Error(`it is not a ${kind}`);
    return feed;
  } catch (error) {
    throw new HttpError(response.url, messageOf(error));
  }
}
