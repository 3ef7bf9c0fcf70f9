/** Which web addresses belong to one firm. */
import { parse } from "tldts";

/** Hosts that give each tenant a path. Those that give each a subdomain are in the Public Suffix List. */
const SHARED_BY_PATH: ReadonlySet<string> = new Set(
  `chambers.com chambersandpartners.com facebook.com google.com instagram.com lawsociety.org.uk legal500.com linkedin.com
  medium.com sra.org.uk twitter.com wordpress.com x.com yell.com`.split(/\s+/),
);
/** Hosts that give each tenant a subdomain, but are not in that list. */
const SHARED_BY_SUBDOMAIN: ReadonlySet<string> = new Set([
  "squarespace.com",
  "substack.com",
  "weebly.com",
  "wordpress.com",
]);

export interface Site {
  /** As in `smithjones.co.uk`, `smith.wordpress.com` or `linkedin.com/company/smith`. */
  key: string;
  home: string;
  /** The address as it was listed, where that is a page below the home page, such as `/en-gb/`. */
  start?: string;
}

/** Undefined for what is no address, or only that of a shared host. */
export function siteOf(website: string): Site | undefined {
  const address = /^[a-z]+:\/\//i.test(website) ? website : `https://${website}`;
  if (!URL.canParse(address) || /\s/.test(website)) return undefined;
  const url = new URL(address);
  if (!/^https?:$/.test(url.protocol)) return undefined;
  const host = url.host.replace(/^www\./, "");
  const { domain, isIp } = parse(url.hostname, { allowPrivateDomains: true });
  const path = url.pathname.replace(/\/(?:(?:index|default|home)\.\w+|\/*)$/i, "");
  const onPath = (root: string): Site => ({ key: root + path.toLowerCase(), home: `${url.origin}${path}/` });
  if (isIp || url.hostname === "localhost") return onPath(host);
  if (SHARED_BY_PATH.has(host) || (domain && SHARED_BY_PATH.has(domain) && !SHARED_BY_SUBDOMAIN.has(domain)))
    return path ? onPath(host) : undefined;
  if (!domain || SHARED_BY_SUBDOMAIN.has(host) || parse(host, { allowPrivateDomains: true }).domain === null)
    return undefined;
  const key = SHARED_BY_SUBDOMAIN.has(domain) ? host : domain + (url.port && `:${url.port}`);
  const home = `${url.origin}/`;
  return path ? { key, home, start: url.origin + url.pathname } : { key, home };
}

/** Whether a site is one tenant's path on a host such as LinkedIn, whose sitemaps are everyone's. */
export function isTenant({ key }: Site): boolean {
  const domain = parse(key).domain ?? "";
  return key.includes("/") && SHARED_BY_PATH.has(domain);
}

/** How many parts at the start of a page's path only name its site: a site's own path, or a saved page's folder. */
export function partsNamingSite(key: string, url: string): number {
  return /^https?:/.test(url) ? key.split("/").length - 1 : 1;
}

/** The keys of all sites that an address would be on, the narrowest first. */
export function siteKeysOf(url: URL): string[] {
  const parts = siteOf(url.href)?.key.split("/") ?? [];
  return parts.map((_, dropped) => parts.slice(0, parts.length - dropped).join("/"));
}

/** One spelling for each page: no fragment, and no parameters that only track the visitor. */
export function pageAddress(href: string, base: string): URL | undefined {
  if (!URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  if (!/^https?:$/.test(url.protocol) || url.username) return undefined;
  url.hash = "";
  for (const name of url.search ? [...url.searchParams.keys()] : []) {
    if (/^(?:utm_|fbclid|gclid|replytocom|share$|phpsessid|jsessionid)/i.test(name))
      url.searchParams.delete(name);
  }
  return url;
}
