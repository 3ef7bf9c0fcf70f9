/** What a request may ask for, and what comes back. */
import type { Readable } from "node:stream";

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
  /** Ends the request, and any wait before it, as the client's own signal does. */
  signal?: AbortSignal;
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

export interface PostOptions extends Pick<RequestOptions, "headers" | "signal" | "minDelaySeconds"> {
  /** Stands for the address in errors, since a webhook's address is its password. Default: "the webhook". */
  name?: string;
}

export interface HttpResponse {
  /** After any redirects. */
  url: URL;
  status: number;
  headers: Record<string, string | undefined>;
  body: Buffer;
}

const REDIRECTS: readonly number[] = [301, 302, 303, 307, 308];

export function validatorsIn({ headers }: HttpResponse): Validators {
  return { etag: headers.etag ?? null, lastModified: headers["last-modified"] ?? null };
}

/** Where a redirect points. Headers arrive as Latin-1, so bytes beyond ASCII are escaped as they were sent. */
export function locationIn({ status, headers }: HttpResponse): string | undefined {
  if (!REDIRECTS.includes(status) || !headers.location) return undefined;
  return headers.location.replace(
    /[\x80-\xff]/g,
    (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

/** `Retry-After` gives either seconds or a date. */
export function retryAfterSeconds({ headers }: HttpResponse): number | undefined {
  const text = headers["retry-after"] ?? "";
  const seconds = /^\d+$/.test(text) ? Number(text) : (Date.parse(text) - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : Math.max(seconds, 0);
}
