/** Keeps a crawl, which follows other people's links, away from the user's own network. */
import { lookup } from "node:dns";
import type { LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";

export const PRIVATE_HOST = "it is a private or loopback address, which allowPrivateHosts would permit";

/** For a literal address or a name that can only be local. Other names are checked when they are looked up. */
export function isPrivateHost(hostname: string): boolean {
  const host = hostname.replace(/^\[|\]$/g, "");
  return ipaddr.isValid(host)
    ? ipaddr.process(host).range() !== "unicast"
    : /(?:^|\.)localhost\.?$/.test(host);
}

/** Checks the very addresses that the connection will use, so a name cannot change its answer in between. */
export const publicLookup: LookupFunction = (hostname, options, callback): void => {
  lookup(hostname, options, (error, found, family) => {
    const addresses = error ? [] : typeof found === "string" ? [found] : found.map(({ address }) => address);
    callback(addresses.some(isPrivateHost) ? new Error(PRIVATE_HOST) : error, found, family);
  });
};
