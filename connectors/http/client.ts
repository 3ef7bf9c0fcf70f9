/** The one way out to the web: identified, paced, obedient to robots.txt, patient and bounded. */
import { codeOf, messageOf } from "../../transforms/values/errors.ts";
import { HttpError } from "./errors.ts";
import {
  type HttpResponse,
  locationIn,
  type PostOptions,
  type RequestOptions,
  retryAfterSeconds,
} from "./messages.ts";
import { Pacer } from "./pacer.ts";
import { isPrivateHost, PRIVATE_HOST } from "./private-hosts.ts";
import { type Robots, robotsIn } from "./robots.ts";
import { Transport, type TransportOptions } from "./transport.ts";

export {
  type HttpResponse,
  type PostOptions,
  type RequestOptions,
  type Validators,
  validatorsIn,
} from "./messages.ts";

export interface HttpOptions extends Pick<TransportOptions, "contact" | "timeoutSeconds"> {
  /** The wait before the first retry, which then doubles. Default: 1. */
  backoffSeconds?: number;
  /** Ends every request and every wait. They reject with its reason, which is never an `HttpError`. */
  signal?: AbortSignal;
}

export interface ClientOptions extends HttpOptions, TransportOptions {}

/** Which answers and faults are worth another try. */
interface RetryRule {
  statuses: readonly number[];
  allows(fault: unknown): boolean;
}

const MAX_ATTEMPTS = 3;
const MAX_REDIRECTS = 5;
/** A longer wait is left to the next run. */
const MAX_WAIT_SECONDS = 120;
const NEVER_CONNECTED: readonly unknown[] = [
  "ECONNREFUSED",
  "ENOTFOUND",
  "EAI_AGAIN",
  "ENETUNREACH",
  "EHOSTUNREACH",
  "UND_ERR_CONNECT_TIMEOUT",
];
const GET_RETRIES: RetryRule = { statuses: [408, 429, 500, 502, 503, 504], allows: (): boolean => true };
/** Only where the message cannot have been taken, or it might be shown twice. */
const POST_RETRIES: RetryRule = {
  statuses: [429],
  allows: (fault: unknown): boolean => NEVER_CONNECTED.includes(codeOf(fault)),
};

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

export class HttpClient {
  readonly #options: ClientOptions;
  readonly #transport: Transport;
  readonly #pacers = new Map<string, Pacer>();
  readonly #robots = new Map<string, Promise<Robots>>();

  constructor(options: ClientOptions = {}) {
    this.#options = options;
    this.#transport = new Transport(options);
  }

  /** How many requests were sent, counting robots.txt, redirects and retries. */
  get requests(): number {
    return this.#transport.requests;
  }

  /** Returns the final answer, whatever its status. Throws an `HttpError` when there is none. */
  get(url: URL, options: RequestOptions = {}): Promise<HttpResponse> {
    return this.#follow(url, options, async (hop) => {
      const objection = options.forbids?.(hop);
      if (objection) throw new HttpError(hop, objection, { isLasting: true });
      if (!options.isApi && (await this.#robotsFor(hop, options)).forbids(hop))
        throw new HttpError(hop, "the site's robots.txt forbids it", { isLasting: true });
    });
  }

  /** Sends `body` as JSON and returns the answer, whatever its status. A redirect is not followed. */
  async post(url: URL, body: unknown, options: PostOptions = {}): Promise<HttpResponse> {
    const { name = "the webhook" } = options;
    const json = JSON.stringify(body);
    try {
      this.#requirePublic(url);
      return await this.#retry(url, options, POST_RETRIES, json);
    } catch (error) {
      if (!(error instanceof HttpError)) throw error;
      // A fault's own words may name the host, so only its code is shown.
      const problem = error.cause
        ? `no answer (${codeOf(error.cause) ?? "the connection failed"})`
        : error.problem;
      throw new HttpError(name, problem, { isLocal: true, mayHaveArrived: error.mayHaveArrived });
    }
  }

  async sitemapsOf(url: URL, options: RequestOptions): Promise<string[]> {
    return (await this.#robotsFor(url, options)).sitemaps;
  }

  close(): Promise<void> {
    return this.#transport.close();
  }

  async #follow(
    start: URL,
    options: RequestOptions,
    permit?: (hop: URL) => Promise<void>,
  ): Promise<HttpResponse> {
    const hopeless = { isLocal: true, isLasting: true };
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      this.#requirePublic(url);
      await permit?.(url);
      // Headers may hold a key, which is meant for one origin only.
      const ownOptions =
        url.origin === start.origin
          ? options
          : { ...options, headers: { accept: options.headers?.accept ?? "*/*" } };
      const response = await this.#retry(url, ownOptions, GET_RETRIES);
      const location = locationIn(response);
      if (!location) return response;
      if (!URL.canParse(location, url.href) || !/^https?:$/.test(new URL(location, url).protocol))
        throw new HttpError(url, "it redirects to something that is no web address", hopeless);
      url = new URL(location, url);
      // Sites that write http:// in their own links should not lead the client off TLS.
      if (url.host === start.host && start.protocol === "https:") url.protocol = "https:";
    }
    throw new HttpError(start, `it redirects more than ${MAX_REDIRECTS} times`, hopeless);
  }

  async #retry(url: URL, options: RequestOptions, rule: RetryRule, json?: string): Promise<HttpResponse> {
    const pacer = this.#pacerFor(url, options);
    const signal = AbortSignal.any([this.#options.signal ?? [], options.signal ?? []].flat());
    for (let attempt = 1, backoff = this.#options.backoffSeconds ?? 1; ; attempt++, backoff *= 2) {
      const isLast = attempt === MAX_ATTEMPTS;
      try {
        const response = await pacer.inTurn(
          () => this.#transport.send(url, { ...options, signal }, json),
          signal,
        );
        const usualWait =
          options.waitSecondsAfter?.(response) ??
          (rule.statuses.includes(response.status) ? backoff : undefined);
        if (usualWait === undefined || isLast) return response;
        const wait = retryAfterSeconds(response) ?? usualWait;
        if (wait > MAX_WAIT_SECONDS) return response;
        pacer.hold(wait * 1000);
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof HttpError) throw error;
        // A connection that failed on every address of a host gives an error with no message of its own.
        const fault: unknown = error instanceof AggregateError ? error.errors[0] : error;
        if (messageOf(fault) === PRIVATE_HOST) throw new HttpError(url, PRIVATE_HOST, { isLasting: true });
        if (isLast || !rule.allows(fault)) {
          const traits = { isLocal: true, mayHaveArrived: !POST_RETRIES.allows(fault), cause: fault };
          throw new HttpError(url, `no answer in ${attempt} tries (${messageOf(fault)})`, traits);
        }
        pacer.hold(backoff * 1000);
      }
    }
  }

  #requirePublic(url: URL): void {
    if (this.#options.refusesPrivateHosts && isPrivateHost(url.hostname))
      throw new HttpError(url, PRIVATE_HOST, { isLasting: true });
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

  /** The file may redirect to any public host, even one whose pages the caller forbids. */
  async #readRobots(
    url: URL,
    { minDelaySeconds, waitSecondsAfter, signal }: RequestOptions,
  ): Promise<Robots> {
    const robots = robotsIn(url, await this.#follow(url, { minDelaySeconds, waitSecondsAfter, signal }));
    if (robots.delaySeconds > MAX_WAIT_SECONDS)
      throw new HttpError(
        url,
        `it asks for ${robots.delaySeconds} seconds between requests, which is too slow to crawl`,
      );
    this.#pacerFor(url, { minDelaySeconds: robots.delaySeconds });
    return robots;
  }
}
