/** Input just below each stated limit must be read in a heap of 512 MB, and input just above refused. */
import { execFile } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { instruments } from "../support/firm-site.ts";
import { jsonLines } from "../support/invented.ts";
import { BIN, folder, sigleg, write } from "./harness.ts";
import { CASES } from "./limit-inputs.ts";

const SHARES = { below: 0.98, above: 1.02 };

/** Not `spawnSync`, since this process may be serving the input. */
function inSmallHeap(args) {
  const started = performance.now();
  return new Promise((resolve) => {
    execFile(
      process.execPath,
      ["--max-old-space-size=512", BIN, ...args, "--db", "limit/a.db"],
      { cwd: folder, maxBuffer: 1 << 29, encoding: "buffer" },
      (error, stdout, stderr) =>
        resolve({
          status: error ? (error.code ?? error.signal) : 0,
          said: `${stderr.subarray(0, 2000)}${stdout.subarray(-2000)}`,
          seconds: (performance.now() - started) / 1000,
        }),
    );
  });
}

/** A case gives the `file` that its command reads, or a `site` that serves the input on loopback. */
async function attempt({ command, file, site, make }, amount) {
  rmSync(join(folder, "limit"), { recursive: true, force: true });
  mkdirSync(join(folder, "limit"));
  if (!command.startsWith("ingest"))
    sigleg("limit/a.db", "ingest", write("limit/held.jsonl", jsonLines(instruments(2000))));
  if (file) {
    mkdirSync(dirname(join(folder, "limit", file)), { recursive: true });
    for (const part of [await make(amount)].flat()) appendFileSync(join(folder, "limit", file), part);
    return inSmallHeap(command.replace("FILE", `limit/${file}`).split(" "));
  }
  const { url, server } = await site(amount);
  sigleg("limit/a.db", "firms", "import", write("limit/legal500-2021.csv", `firm,website\nQuill,${url}\n`));
  return inSmallHeap(command.replace("SITE", url).split(" ")).finally(() => server?.close());
}

/** Set ONLY to a pattern to try some of the cases. */
export async function limits() {
  const broken = [];
  for (const one of CASES.filter(({ what }) => new RegExp(process.env.ONLY ?? "").test(what))) {
    const verdicts = [];
    for (const [side, share] of Object.entries(SHARES)) {
      const { status, said, seconds } = await attempt(one, Math.round(share * one.limit));
      const isRefused = [0, 1, 2, 3].includes(status) && /limit of|larger than/.test(said);
      const holds = side === "below" ? status === 0 && !isRefused : isRefused;
      if (!holds)
        broken.push(`${one.what}, just ${side} its limit, ended with ${status}: ${said.slice(0, 400)}`);
      verdicts.push(
        `${holds ? { below: "read", above: "refused" }[side] : "WRONG"} in ${seconds.toFixed(1)} s`,
      );
    }
    console.log(`| The limit on ${one.what} | | | | ${verdicts.join("; ")} |`);
  }
  if (broken.length > 0) throw new Error(broken.join("\n"));
}
