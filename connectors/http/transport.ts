/** One request and its answer, with no waiting, retrying or redirecting. */
import type { CookieJar } from "tough-cookie";
import { EnvHttpProxyAgent, Pool, request } from "undici";
import { packageInfo } from "../files/files.ts";
import { ACCEPTED_ENCODINGS, readBody } from "./body.ts";
import { type HttpResponse, locationIn, type RequestOptions } from "./messages.ts";
import { publicLookup } from "./private-hosts.ts";

export interface TransportOptions {
  /** An email or web address for the User-Agent, so that a site can reach you before it blocks you. */
  contact?: string;
  /** The longest silence before or within an answer. Default: 60. */
  timeoutSeconds?: number;
  refusesPrivateHosts?: boolean;
  /** Gives a site back the cookies that its redirects set, without which some redirect for ever. */
  keepsCookies?: boolean;
}

export const PRODUCT = "sigleg";
const DEFAULT_MAX_BYTES = 32 * 1024 * 1024;
/** As Chromium allows. Content security policies often pass Node's 16 KB. */
const MAX_HEADER_BYTES = 256 * 1024;
/** A body that trickles in is given up after this many time-outs. */
const TIMEOUTS_PER_BODY = 10;

export class Transport {
  /** How many requests were sent. */
  requests = 0;
  readonly #agent: EnvHttpProxyAgent;
  readonly #userAgent: string;
  readonly #timeout: number;
  readonly #cookies: Promise<CookieJar> | undefined;

  constructor({ contact, timeoutSeconds = 60, refusesPrivateHosts, keepsCookies }: TransportOptions) {
    this.#timeout = Math.ceil(timeoutSeconds * 1000);
    this.#agent = new EnvHttpProxyAgent({
      // Many proxies tunnel only to port 443, and expect plain HTTP to be handed to them as it is.
      proxyTunnel: false,
      // Only a factory reaches the connections to a proxy too.
      factory: (origin: string | URL, options: Pool.Options): Pool =>
        new Pool(origin, { ...options, maxHeaderSize: MAX_HEADER_BYTES }),
      connect: refusesPrivateHosts ? { lookup: publicLookup } : undefined,
    });
    const reachMe = contact ? `; ${contact.replace(/[^ -~]|[()]/g, "")}` : "";
    this.#userAgent = `${PRODUCT}/${packageInfo().version} (legislation monitor${reachMe})`;
    this.#cookies = keepsCookies
      ? import("tough-cookie").then(({ CookieJar }) => new CookieJar())
      : undefined;
  }

  /** A POST if there is `json` to send, and otherwise a GET. */
  async send(url: URL, options: RequestOptions, json?: string): Promise<HttpResponse> {
    const { known, maxBytes = DEFAULT_MAX_BYTES, consume, signal } = options;
    const cookies = await this.#cookies;
    this.requests++;
    const {
      statusCode: status,
      headers,
      body,
    } = await request(url, {
      dispatcher: this.#agent,
      method: json === undefined ? "GET" : "POST",
      body: json,
      headers: {
        "user-agent": this.#userAgent,
        accept: "*/*",
        "accept-encoding": consume ? "identity" : ACCEPTED_ENCODINGS,
        "content-type": json === undefined ? undefined : "application/json",
        "if-none-match": known?.etag ?? undefined,
        "if-modified-since": known?.lastModified ?? undefined,
        cookie: cookies?.getCookieStringSync(url.href) || undefined,
        ...options.headers,
      },
      headersTimeout: this.#timeout,
      bodyTimeout: this.#timeout,
      signal,
    });
    const firstLines = Object.entries(headers).map(([name, value]) => [name, [value].flat()[0]]);
    const response: HttpResponse = {
      url,
      status,
      headers: Object.fromEntries(firstLines),
      body: Buffer.alloc(0),
    };
    const giveUp = (): unknown => body.destroy(new Error("the answer came too slowly"));
    const deadline = consume ? undefined : setTimeout(giveUp, TIMEOUTS_PER_BODY * this.#timeout);
    try {
      if (locationIn(response)) {
        for (const cookie of [headers["set-cookie"] ?? []].flat())
          cookies?.setCookieSync(cookie, url.href, { ignoreError: true });
      } else if (consume && (status === 200 || status === 206)) await consume(response, body);
      else if (status !== 304) response.body = await readBody(response, body, maxBytes);
      return response;
    } finally {
      clearTimeout(deadline);
      body.on("error", () => undefined).destroy();
    }
  }

  close(): Promise<void> {
    return this.#agent.destroy();
  }
}
