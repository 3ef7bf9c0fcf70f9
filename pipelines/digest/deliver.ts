/** Mails and posts each profile's digests to whoever has not had them yet. */
import { DeliveryError } from "../../connectors/delivery/delivery-error.ts";
import type { MailOptions } from "../../connectors/delivery/mail.ts";
import { type HttpOptions, withHttp } from "../../connectors/http/client.ts";
import {
  type Delivery,
  hasArrived,
  saveDelivery,
  settleDeliveries,
  undeliveredDigests,
} from "../../connectors/store/monitoring/deliveries.ts";
import type { Store } from "../../connectors/store/store.ts";
import type { Digest } from "../../transforms/digest/digest.ts";
import type { Profile } from "../../transforms/digest/profiles.ts";
import { mailboxOf, recipientsIn } from "../../transforms/digest/recipients.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { SiglegError } from "../../transforms/values/errors.ts";

export interface DeliveryOptions extends MailOptions, HttpOptions {
  profiles?: Record<string, Profile>;
  signal?: AbortSignal;
}

/** Throws a `DeliveryError`. */
type Send = (digest: Digest, recipient: string) => Promise<void>;

/** One recipient, and the digests that are owed to them. */
interface Route extends Pick<Delivery, "profile" | "channel" | "recipient"> {
  digests: Digest[];
}

/** Returns every attempt. Recipients are served side by side, so one that fails or hangs holds up no other. */
export async function deliver(store: Store, options: DeliveryOptions): Promise<Delivery[]> {
  const { profiles = {}, signal } = options;
  const routes = Object.entries(profiles).flatMap(([name, profile]) => routesOf(store, name, profile));
  const attempts = routes.length > 0 ? await serveAll(store, routes, options) : [];
  signal?.throwIfAborted();
  settleDeliveries(
    store,
    Object.keys(profiles),
    attempts.filter(({ error }) => error !== null),
  );
  return attempts;
}

export function requireDelivered(deliveries: readonly Delivery[]): void {
  const lines = deliveries
    .filter(({ error }) => error !== null)
    .map(
      ({ digest, profile, recipient, error }) =>
        `Digest ${digest} for ${profile} did not reach ${recipient}: ${error}.`,
    );
  if (lines.length > 0)
    throw new SiglegError("NETWORK", `${lines.join("\n")}\nThe next refresh will try again.`);
}

/** Recipients are read from the settings at each try, so a corrected address gets what the wrong one missed. */
function routesOf(store: Store, profile: string, { email = [], webhook = [] }: Profile): Route[] {
  const waiting = undeliveredDigests(store, profile);
  const routeTo = (channel: Delivery["channel"], recipient: string): Route => ({
    profile,
    channel,
    recipient,
    digests: waiting.filter(
      ({ number }) => !hasArrived(store, { profile, channel, recipient, digest: Number(number) }),
    ),
  });
  return [
    ...distinct(recipientsIn(email).map(mailboxOf)).map((address) => routeTo("email", address)),
    ...distinct(recipientsIn(webhook)).map((variable) => routeTo("webhook", variable)),
  ].filter(({ digests }) => digests.length > 0);
}

async function serveAll(
  store: Store,
  routes: readonly Route[],
  options: DeliveryOptions,
): Promise<Delivery[]> {
  const hasMail = routes.some(({ channel }) => channel === "email");
  const mail = hasMail ? (await import("../../connectors/delivery/mail.ts")).mailSender(options) : undefined;
  const { postDigest } = await import("../../connectors/delivery/webhook.ts");
  return withHttp(options, async (http) => {
    const post: Send = (digest, variable) => postDigest(http, digest, variable, options.signal);
    // All are awaited even if one throws, so that no arrival goes unrecorded.
    const outcomes = await Promise.allSettled(
      routes.map((route) =>
        serve(store, route, mail && route.channel === "email" ? mail : post, options.signal),
      ),
    );
    return outcomes.flatMap((outcome) => {
      if (outcome.status === "rejected") throw outcome.reason;
      return outcome.value;
    });
  });
}

async function serve(
  store: Store,
  { digests, ...to }: Route,
  send: Send,
  signal?: AbortSignal,
): Promise<Delivery[]> {
  const attempts: Delivery[] = [];
  let failure: DeliveryError | undefined;
  for (const digest of digests) {
    signal?.throwIfAborted();
    if (!failure?.isUnreachable) failure = await failureOf(send(digest, to.recipient));
    const attempt = { ...to, digest: Number(digest.number), error: failure?.message ?? null };
    saveDelivery(store, attempt);
    attempts.push(attempt);
  }
  return attempts;
}

async function failureOf(sending: Promise<void>): Promise<DeliveryError | undefined> {
  try {
    await sending;
    return undefined;
  } catch (error) {
    if (error instanceof DeliveryError) return error;
    throw error;
  }
}
