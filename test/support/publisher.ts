/** A stand-in for legislation.gov.uk, with the habits of the real one and any fault that a test adds. */
import { createHash } from "node:crypto";
import { clml, escaped, feed, listingEntry, SITE } from "./invented.ts";
import { serve } from "./server.ts";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;
const LOG_PAGE = 20;

export const WEIGHTY = {
  title: "The Invented Employment Rights (Penalties) Regulations",
  note: "These Regulations implement a Directive, and require employers and companies to pay workers, with enforcement and civil penalties.",
  subject: "TERMS AND CONDITIONS OF EMPLOYMENT",
  signature: "<Department>Department for Business and Trade</Department>",
};
export const SLIGHT = {
  title: "The Invented Parish (Electoral Changes) Order",
  note: "This Order makes changes to electoral arrangements for the wards of the parish.",
  subject: "LOCAL GOVERNMENT, ENGLAND",
  signature: "<Department>Home Office</Department>",
};

export async function publisher({ start = Date.now() } = {}) {
  const issuedAt = new Map();
  const site = {
    time: start,
    now: () => new Date(site.time),
    // The instrument that a client asks for when it doubts a 404.
    instruments: new Map([["uksi/2019/1520", { id: "uksi/2019/1520", ...SLIGHT }]]),
    events: [],
    robots: "User-agent: *\nDisallow: */data.pdf\n",
    givesTotals: true,
    /** Added to the size that the log states. */
    totalError: 0,
    listingPage: 500,
    /** May return an answer of its own to any request. */
    fault: () => undefined,

    /** Adds an event to the log, a minute ago unless told. */
    log(
      id,
      {
        at = site.time - 60_000,
        event = "published",
        isNew = false,
        newlyIssued = true,
        format = "xml",
        version = "made",
      } = {},
    ) {
      const file = `${SITE}/${id}/${version}/data.${format}`;
      // The real log writes UK offsets, to the microsecond.
      const stamp = new Date(at + HOUR).toISOString().replace("Z", "417+01:00");
      const xml = `<entry><id>${file}/${event}/${stamp}</id><dc:identifier>${SITE}/id/${id}</dc:identifier>
        <title>${escaped(site.instruments.get(id)?.title ?? "Invented")}</title><updated>${stamp}</updated>
        <pbl:ContentType>${id.includes("dsi") ? "draft" : "legislation"}</pbl:ContentType><pbl:Event>${event}</pbl:Event>
        <pbl:New>${isNew}</pbl:New>${isNew ? `<pbl:NewlyIssued>${newlyIssued}</pbl:NewlyIssued>` : ""}
        <pbl:Document>${SITE}/${id}/${version}</pbl:Document><pbl:Format>${format}</pbl:Format></entry>`;
      site.events.push({ id, at, isNew, xml, day: stamp.slice(0, 10) });
    },
    hold(id, fields = SLIGHT, at = undefined) {
      if (at) issuedAt.set(id, at);
      site.instruments.set(id, { id, modified: "2020-01-01", ...fields });
    },
    issue(id, fields = SLIGHT, when = {}) {
      site.hold(id, fields, when.at ?? site.time);
      site.log(id, { isNew: true, format: "pdf", ...when });
      if (!fields.pdfOnly) site.log(id, when);
    },
  };

  // The real log is never empty.
  const longAgo = { at: start - 400 * DAY, isNew: true, newlyIssued: false, format: "pdf" };
  for (const id of ["uksi/1950/1", "ssi/1999/1", "wsi/1999/2", "nisr/1996/1", "ukdsi/1998/0110000001"])
    site.log(id, longAgo);

  const paged = (path, entries, size, page, extra = "") => {
    const next =
      page * size < entries.length
        ? `<link rel="next" href="${SITE}${path}?sortorder=descending?page=${page + 1}"/>`
        : "";
    return {
      body: feed(
        path,
        `${next}${extra}<leg:page>${page}</leg:page>${entries.slice((page - 1) * size, page * size).join("")}`,
      ),
    };
  };
  const answer = ({ path, query, headers }) => {
    const page = Number(query.get("page") ?? 1);
    if (path === "/robots.txt") return { body: site.robots };
    const log =
      /^\/update\/(?:([\d-]{10})\/)?(?:(draft)|legislation\/secondary(?:\/(\w+))?)\/data\.feed$/.exec(path);
    if (log) {
      const [, date, draft, type = ""] = log;
      const events = site.events
        .filter(
          ({ id, isNew, day }) =>
            (!date || day === date) &&
            id.includes("dsi") === Boolean(draft) &&
            id.startsWith(type) &&
            (isNew || !query.has("new")),
        )
        .sort((a, b) => b.at - a.at);
      const total = site.givesTotals ? `<totalResults>${events.length + site.totalError}</totalResults>` : "";
      return paged(
        path,
        events.map(({ xml }) => xml),
        LOG_PAGE,
        page,
        total,
      );
    }
    const listing = /^\/(\w+\/\d{4})\/data\.feed$/.exec(path);
    if (listing) {
      const entries = [...site.instruments.values()]
        .filter(({ id }) => id.startsWith(listing[1]))
        .sort((a, b) =>
          query.get("sort") === "published" ? (issuedAt.get(b.id) ?? 0) - (issuedAt.get(a.id) ?? 0) : 0,
        )
        .map(listingEntry);
      if (page > 1 && (page - 1) * site.listingPage >= entries.length)
        return { status: 307, headers: { location: "/search" } };
      return paged(path, entries, site.listingPage, page);
    }
    if (path === "/search") return { body: "<!DOCTYPE html><html>Search</html>" };
    const instrument = site.instruments.get(/^\/(\w+\/\d{4}\/\w+)(?:\/made)?\/data\.xml$/.exec(path)?.[1]);
    if (!instrument) return { status: 404 };
    const body = instrument.xml ?? clml(instrument);
    const etag = `"${createHash("sha256").update(body).digest("hex")}"`;
    return headers["if-none-match"] === etag ? { status: 304 } : { body, headers: { etag } };
  };
  const { url, requests } = await serve(
    async (request, response) => (await site.fault(request, response)) ?? answer(request),
  );
  /** The paths requested since the last call. */
  const drain = () => requests.splice(0).map(({ path }) => path);
  return Object.assign(site, { url, requests, drain, answer });
}
