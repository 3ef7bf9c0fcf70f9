/** How legislation.gov.uk says no, which is often not in the way that HTTP intends. */

import type { HttpResponse } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";

const FIREWALL = /awsWafCookieDomainList|challenge-container/;
const ADVICE =
  'Nothing of it was stored. Try again later, and set "contact" in the settings so that the publisher can reach you.';
const REFUSALS: Readonly<Record<number, string>> = {
  401: "it wants a user name and password that it knows",
  403: "this client is over the rate limit, or blocked",
  429: "this client is over the rate limit",
  436: "this client is over the rate limit",
  437: "this client was rejected",
  438: "this client was refused",
};

export function refusal(url: URL, how: string): HttpError {
  return new HttpError(url, `refused: ${how}. ${ADVICE}`);
}

export function isFirewallPage({ body }: HttpResponse): boolean {
  return FIREWALL.test(body.toString("latin1", 0, 65_536));
}

/** The waits that the publisher's documentation asks for. */
export function waitSecondsAfter(response: HttpResponse): number | undefined {
  if (response.status === 503 || response.status === 504) return 300;
  return response.status === 202 && response.body.length > 0 && !isFirewallPage(response) ? 10 : undefined;
}

/** What is wrong with an answer that is not the one asked for. */
export function errorFor(response: HttpResponse): HttpError {
  const { url, status, body } = response;
  if (isFirewallPage(response)) return refusal(url, `a firewall challenge came with HTTP ${status}`);
  if (status === 202 && body.length === 0) return refusal(url, "an empty answer came with HTTP 202");
  if (status in REFUSALS) return refusal(url, `${REFUSALS[status]} (HTTP ${status})`);
  if (status === 404) return refusal(url, "a false HTTP 404 came for something that exists");
  if (status === 200)
    return refusal(url, "something other than the data, such as a web page, came with HTTP 200");
  if (status === 503 || status === 504)
    return new HttpError(url, `it is unavailable (HTTP ${status}). Wait at least five minutes.`);
  if (status === 202) return new HttpError(url, "it is still being generated (HTTP 202)");
  return new HttpError(url, `the site failed (HTTP ${status})`);
}
