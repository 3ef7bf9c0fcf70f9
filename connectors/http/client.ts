/** The one way out to the web: identified, paced, obedient to robots.txt, patient and bounded. */
import type { Readable } from "node:stream";
import robotsParser from "robots-parser";
import { EnvHttpProxyAgent, request } from "undici";
import { messageOf } from "../../transforms/values/errors.ts";
import { packageInfo } from "../files/files.ts";
import { readBody } from "./body.ts";
import { HttpError } from "./errors.ts";
import { Pacer } from "./pacer.ts";
import { isPrivateHost, PRIVATE_HOST, publicLookup } from "./private-hosts.ts";

export interface HttpOptions {
  /** An email or web address for the User-Agent, so that a site can reach you before it blocks you. */
  contact?: string;
  /** The longest silence before or within an answer. Default: 60. */
  timeoutSeconds?: number;
  /** The wait before the first retry, which then doubles. Default: 1. */
  backoffSeconds?: number;
}

interface ClientOptions extends HttpOptions {
  refusesPrivateHosts?: boolean;
}

/** What lets a server say that nothing has changed. */
export interface Validators {
  etag: string | null;
  lastModified: string | null;
}

export interface RequestOptions {
  headers?: Record<string, string | undefined>;
  /** Makes the request conditional. */
  known?: Validators;
  maxBytes?: number;
  /** An interface that the user has leave to call. robots.txt speaks only to crawlers. */
  isApi?: boolean;
  /** Why an address must not be asked for, if it must not. Redirects are checked too. */
  forbids?: (url: URL) => string | undefined;
  /** The least rest between requests to this host, whatever its robots.txt says. */
  minDelaySeconds?: number;
  /** A service's own wait before a retry, for an answer without `Retry-After`. */
  waitSecondsAfter?: (response: HttpResponse) => number | undefined;
  /** Takes the body of a 200 or 206 as a stream, in place of `body` and with no cap. */
  consume?: (response: HttpResponse, body: Readable) => Promise<void>;
}

export interface HttpResponse {
  /** After any redirects. */
  url: URL;
  status: number;
  headers: Record<string, string | undefined>;
  body: Buffer;
}

interface Robots {
  isDisallowed(url: string, agent: string): boolean | undefined;
  getSitemaps(): string[];
  getCrawlDelay(agent: string): number | undefined;
}

// The package's types describe its one function as a default export, which it is not.
const parseRobots = robotsParser as unknown as (url: string, text: string) => Robots;

const PRODUCT = "sigleg";
const MAX_ATTEMPTS = 3;
const MAX_REDIRECTS = 5;
/** A longer wait is left to the next run. */
const MAX_WAIT_SECONDS = 120;
const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
/** A body that trickles in is given up after this many time-outs. */
const TIMEOUTS_PER_BODY = 10;
const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];
const TRANSIENT: readonly number[] = [408, 429, 500, 502, 503, 504];

export async function withHttp<T>(
  options: ClientOptions,
  work: (http: HttpClient) => Promise<T>,
): Promise<T> {
  const http = new HttpClient(options);
  try {
    return await work(http);
  } finally {
    await http.close();
  }
}

export function validatorsIn({ headers }: HttpResponse): Validators {
  return { etag: headers.etag ?? null, lastModified: headers["last-modified"] ?? null };
}

export class HttpClient {
  /** How many requests were sent, counting robots.txt, redirects and retries. */
  requests = 0;
  readonly #agent: EnvHttpProxyAgent;
  readonly #userAgent: string;
  readonly #timeout: number;
  readonly #backoffSeconds: number;
  readonly #refusesPrivateHosts: boolean;
  readonly #pacers = new Map<string, Pacer>();
  readonly #robots = new Map<string, Promise<Robots>>();

  constructor({
    contact,
    timeoutSeconds = 60,
    backoffSeconds = 1,
    refusesPrivateHosts = false,
  }: ClientOptions = {}) {
    this.#timeout = timeoutSeconds * 1000;
    this.#backoffSeconds = backoffSeconds;
    this.#refusesPrivateHosts = refusesPrivateHosts;
    this.#agent = new EnvHttpProxyAgent({
      headersTimeout: this.#timeout,
      bodyTimeout: this.#timeout,
      connect: refusesPrivateHosts ? { lookup: publicLookup } : undefined,
    });
    const reachMe = contact ? `; ${contact.replace(/[^ -~]|[()]/g, "")}` : "";
    this.#userAgent = `${PRODUCT}/${packageInfo().version} (legislation monitor${reachMe})`;
  }

  /** Returns the final answer, whatever its status. Throws an `HttpError` when there is none. */
  get(url: URL, options: RequestOptions = {}): Promise<HttpResponse> {
    return this.#follow(url, options, async (hop) => {
      const robots = options.isApi ? undefined : await this.#robotsFor(hop, options);
      if (robots?.isDisallowed(hop.href, PRODUCT))
        throw new HttpError(hop, "the site's robots.txt forbids it", { isLasting: true });
    });
  }

  async sitemapsOf(url: URL, options: RequestOptions): Promise<string[]> {
    return (await this.#robotsFor(url, options)).getSitemaps();
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }

  async #follow(
    start: URL,
    options: RequestOptions,
    permit?: (hop: URL) => Promise<void>,
  ): Promise<HttpResponse> {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const objection =
        this.#refusesPrivateHosts && isPrivateHost(url.hostname) ? PRIVATE_HOST : options.forbids?.(url);
      if (objection) throw new HttpError(url, objection, { isLasting: true });
      await permit?.(url);
      // Headers may hold a key, which is meant for one origin only.
      const response = await this.#retry(
        url,
        url.origin === start.origin ? options : { ...options, headers: {} },
      );
      const { location } = response.headers;
      if (!REDIRECTS.includes(response.status) || !location) return response;
      if (!URL.canParse(location, url.href) || !/^https?:$/.test(new URL(location, url).protocol)) {
        throw new HttpError(url, "it redirects to something that is no web address", {
          isLocal: true,
          isLasting: true,
        });
      }
      url = new URL(location, url);
      // Sites that write http:// in their own links should not lead the client off TLS.
      if (url.host === start.host && start.protocol === "https:") url.protocol = "https:";
    }
    throw new HttpError(start, `it redirects more than ${MAX_REDIRECTS} times`, {
      isLocal: true,
      isLasting: true,
    });
  }

  async #retry(url: URL, options: RequestOptions): Promise<HttpResponse> {
    const pacer = this.#pacerFor(url, options);
    for (let attempt = 1, backoff = this.#backoffSeconds; ; attempt++, backoff *= 2) {
      const isLast = attempt === MAX_ATTEMPTS;
      try {
        const response = await pacer.inTurn(() => this.#send(url, options));
        const usualWait =
          options.waitSecondsAfter?.(response) ?? (TRANSIENT.includes(response.status) ? backoff : undefined);
        const wait = usualWait === undefined ? undefined : (retryAfter(response) ?? usualWait);
        if (wait === undefined || wait > MAX_WAIT_SECONDS || isLast) return response;
        pacer.hold(wait * 1000);
      } catch (error) {
        if (error instanceof HttpError) throw error;
        if (faultOf(error) === PRIVATE_HOST) throw new HttpError(url, PRIVATE_HOST, { isLasting: true });
        if (isLast)
          throw new HttpError(url, `no answer in ${attempt} tries (${faultOf(error)})`, { isLocal: true });
        pacer.hold(backoff * 1000);
      }
    }
  }

  async #send(
    url: URL,
    { headers = {}, known, maxBytes = DEFAULT_MAX_BYTES, consume }: RequestOptions,
  ): Promise<HttpResponse> {
    this.requests++;
    const {
      statusCode: status,
      headers: given,
      body,
    } = await request(url, {
      dispatcher: this.#agent,
      headers: {
        "user-agent": this.#userAgent,
        "accept-encoding": consume ? "identity" : "gzip",
        "if-none-match": known?.etag ?? undefined,
        "if-modified-since": known?.lastModified ?? undefined,
        ...headers,
      },
      signal: consume ? undefined : AbortSignal.timeout(TIMEOUTS_PER_BODY * this.#timeout),
    });
    const lines = Object.entries(given).map(([name, value]) => [name, [value].flat()[0]]);
    const response: HttpResponse = { url, status, headers: Object.fromEntries(lines), body: Buffer.alloc(0) };
    try {
      if (consume && (status === 200 || status === 206)) await consume(response, body);
      else if (status !== 304 && response.headers["content-length"] !== "0")
        response.body = await readBody(url, response.headers, body, maxBytes);
      return response;
    } finally {
      body.on("error", () => undefined).destroy();
    }
  }

  #pacerFor({ host }: URL, { minDelaySeconds = 0 }: RequestOptions): Pacer {
    const pacer = this.#pacers.get(host) ?? new Pacer(0);
    pacer.delay = Math.max(pacer.delay, minDelaySeconds * 1000);
    this.#pacers.set(host, pacer);
    return pacer;
  }

  #robotsFor(url: URL, options: RequestOptions): Promise<Robots> {
    const robots =
      this.#robots.get(url.origin) ?? this.#readRobots(new URL("/robots.txt", url.origin), options);
    this.#robots.set(url.origin, robots);
    return robots;
  }

  /** As in RFC 9309: a missing file allows everything, and one that cannot be reached allows nothing. */
  async #readRobots(
    url: URL,
    { minDelaySeconds, waitSecondsAfter, forbids }: RequestOptions,
  ): Promise<Robots> {
    const { status, body } = await this.#follow(url, { minDelaySeconds, waitSecondsAfter, forbids });
    if (status >= 500 || status === 429) throw new HttpError(url, `the site is unavailable (HTTP ${status})`);
    const robots = parseRobots(url.href, status === 200 ? body.toString() : "");
    const delay = robots.getCrawlDelay(PRODUCT) ?? 0;
    if (delay > MAX_WAIT_SECONDS)
      throw new HttpError(url, `it asks for ${delay} seconds between requests, which is too slow to crawl`);
    this.#pacerFor(url, { minDelaySeconds: delay });
    return robots;
  }
}

/** In seconds. The header gives either those or a date. */
function retryAfter({ headers }: HttpResponse): number | undefined {
  const text = headers["retry-after"] ?? "";
  const seconds = /^\d+$/.test(text) ? Number(text) : (Date.parse(text) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}

/** A connection that failed on every address of a host gives an error with no message of its own. */
function faultOf(error: unknown): string {
  return error instanceof AggregateError ? faultOf(error.errors[0]) : messageOf(error);
}
