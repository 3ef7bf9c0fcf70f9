import { refresh } from "sigleg";
import { publisher } from "./publisher.ts";
import { workspace } from "./workspace.ts";

/** A publisher, a workspace, and a refresh between them on the publisher's clock. */
export async function morning() {
  const site = await publisher({ start: Date.parse("2031-06-16T07:00:00Z") });
  const space = workspace();
  const job = { db: space.db, now: site.now };
  const run = (options = {}) => refresh({ ...job, source: site.url, backoffSeconds: 0, ...options });
  /** The ids that a run announces, in order of id. */
  const told = async (options) => (await run(options)).digest.entries.map(({ id }) => id).sort();
  return { site, space, job, run, told };
}

export const ids = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => `uksi/2031/${from + i}`);
