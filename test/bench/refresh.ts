/** Requests before the digest, at a real day's volume. At the publisher's crawl delay each takes five seconds. */
import { execFile } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { publisher } from "../support/publisher.ts";
import { correctOld, passDays } from "../support/refresh.ts";
import { BIN, folder } from "./harness.ts";

/** Set SIGLEG_BIN to count another build's requests. */
export async function mornings() {
  // A Wednesday, so that the weekdays that follow are working days.
  const site = await publisher({ start: Date.parse("2031-05-28T06:30:00Z") });
  const db = join(folder, "mornings.db");
  const latest = join(folder, "mornings-digest/latest.md");
  const writtenAt = () => (existsSync(latest) ? statSync(latest).mtimeMs : 0);
  const library = join(process.env.SIGLEG_BIN ?? BIN, "../../index.js");
  const run = async (name) => {
    const [earlier, started] = [writtenAt(), performance.now()];
    let before = 0;
    site.fault = () => {
      if (writtenAt() === earlier) before++;
    };
    const program = `const { refresh } = await import(${JSON.stringify(library)});
      const { announced, requests } = await refresh({ ...${JSON.stringify({ db, source: site.url })}, now: () => new Date(${site.time}) });
      console.log(JSON.stringify({ announced, requests, cpu: process.cpuUsage() }));`;
    const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program]);
    const { announced, requests, cpu } = JSON.parse(stdout);
    const seconds = (performance.now() - started) / 1000;
    const cost = `${before} requests before the digest of ${announced}, ${requests} in all; ${((cpu.user + cpu.system) / 1e6).toFixed(1)} s of CPU`;
    console.log(`| refresh, ${name} | ${seconds.toFixed(2)} s | | | ${cost} |`);
  };
  passDays(site, 21);
  await run("first run");
  passDays(site, 1);
  await run("a weekday");
  passDays(site, 1);
  correctOld(site, 600);
  await run("a weekday with 600 corrections");
  passDays(site, 30);
  await run("after 30 days off");
  passDays(site, 2);
  site.totalError++;
  await run("a weekday with a stated size one too high");
}
