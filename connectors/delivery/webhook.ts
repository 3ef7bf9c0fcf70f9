/** Posts digests to Slack and Teams. A webhook's address is its password, so errors name only its variable. */
import type { Digest } from "../../transforms/digest/digest.ts";
import { chatMessage } from "../../transforms/digest/formats/chat.ts";
import type { HttpClient } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import { DeliveryError } from "./delivery-error.ts";
import { isLoopback } from "./loopback.ts";

/** Slack explains a refusal in a word or two, such as `channel_not_found`. */
const SLACK_REASON = /^[a-z]+(?:_[a-z]+){1,5}$/;
const TEAMS_HOST = /\.(?:office|azure|powerplatform|powerautomate)\.com$/;

/** Throws a `DeliveryError`. */
export async function postDigest(
  http: HttpClient,
  digest: Digest,
  variable: string,
  signal?: AbortSignal,
): Promise<void> {
  const url = addressIn(variable);
  const service = url.searchParams.has("sig") || TEAMS_HOST.test(url.hostname) ? "teams" : "slack";
  const { status, body } = await http.post(url, chatMessage(digest, service), { signal }).catch((error) => {
    throw error instanceof HttpError ? new DeliveryError(error.problem, { isUnreachable: true }) : error;
  });
  if (status >= 200 && status < 300) return;
  const reason = body.toString("utf8", 0, 100).trim();
  const isSafeToShow = SLACK_REASON.test(reason) && !url.href.includes(reason);
  throw new DeliveryError(`the webhook answered ${status}${isSafeToShow ? ` (${reason})` : ""}`);
}

function addressIn(variable: string): URL {
  const address = process.env[variable]?.trim();
  if (!address) throw new DeliveryError("that environment variable is not set");
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === "https:" || (url?.protocol === "http:" && isLoopback(url))) return url;
  throw new DeliveryError("that environment variable holds no https:// address");
}
