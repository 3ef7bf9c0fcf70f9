import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileOf, isBuild, MANIFEST } from "../../connectors/files/builds.ts";
import { sha256 } from "../../connectors/files/checksums.ts";
import { packageInfo } from "../../connectors/files/files.ts";
import { readSealed, type Sealed, seal, writeSealed } from "../../connectors/outputs/sealed.ts";
import { recoverFolder, replaceFolder } from "../../connectors/outputs/staging.ts";
import { hasRun, lastChange, type RunMark, rewind } from "../../connectors/store/as-of.ts";
import { sourcesIn } from "../../connectors/store/input-files.ts";
import { downloadChecksums } from "../../connectors/store/monitoring/downloads.ts";
import { unendedRuns } from "../../connectors/store/runs.ts";
import type { Store } from "../../connectors/store/store.ts";
import { loadReferenceTables } from "../../connectors/tables/reference.ts";
import { deriveDocument } from "../../transforms/records/derive.ts";
import { VERSIONS } from "../../transforms/records/versions.ts";
import { SiglegError, UsageError } from "../../transforms/values/errors.ts";
import { parseMoment } from "../../transforms/values/period.ts";
import type { TrainOptions } from "../learning/settings.ts";
import { settingsOf } from "../learning/train.ts";
import { reading, timeOf } from "../runtime/job.ts";
import {
  ACT_TOPICS,
  FINDER_LITTER,
  type Manifest,
  ownFiles,
  PROVENANCE,
  type Provenance,
  readManifest,
} from "./manifest.ts";
import { verify } from "./verify.ts";
import { writeDataset } from "./write-dataset.ts";

export interface BuildOptions extends Omit<TrainOptions, "name"> {
  /** Build what the store knew then: a day, to its end in the UK, or an instant. */
  asOf?: string;
  /** An earlier build or its manifest, whose settings and time are used in place of any given here. */
  from?: string;
}

export interface BuildResult {
  out: string;
  /** A checksum of the manifest, and so of every file but the provenance. Cite it. */
  id: string;
  rows: number;
  /** The folder already held this very build. */
  unchanged: boolean;
  /** With `from`: whether it came out the same. */
  matches?: boolean;
}

/** Freezes a dataset in a folder, in place of any earlier build there. It only reads the store. */
export async function build(out: string, given: BuildOptions = {}): Promise<BuildResult> {
  const original = given.from === undefined ? undefined : readManifest(given.from);
  const options = original ? repeating(original, given) : given;
  const asOf = options.asOf === undefined ? undefined : parseMoment(options.asOf);
  recoverFolder(out);
  requireReplaceable(out);
  return reading(options, async (store) => {
    const mark = stateToBuild(store, asOf, options);
    const tables = await loadReferenceTables(options.actTopics);
    const inputs = sha256(
      JSON.stringify([
        mark,
        options.corpus,
        settingsOf(options),
        options.view,
        original?.id,
        tables,
        VERSIONS,
        packageInfo().version,
      ]),
    );
    const unchanged = provenanceOf(out)?.inputs === inputs && (await verify(out)).ok;
    const manifest = unchanged
      ? readManifest(out)
      : await replaceFolder(out, async (folder) => {
          rewind(store, mark, deriveDocument);
          const made = await writeDataset(folder, store, options, tables.actTopics, original);
          if (original && made.id !== original.id && existsSync(join(out, MANIFEST))) {
            throw new SiglegError(
              "OUTPUT",
              `The repeat is not the same as ${given.from}, so the build in ${out} was left as it is. Repeat it into a new folder, and compare with "sigleg diff".`,
            );
          }
          await writeSealed(
            join(folder, PROVENANCE),
            seal(provenanceFor(store, made, mark, inputs, timeOf(options))),
          );
          // Last, so that a folder without the rest never has one.
          await writeSealed(join(folder, MANIFEST), made);
          return made;
        });
    return {
      out,
      id: manifest.id,
      rows: manifest.resources[0].rows ?? 0,
      unchanged,
      matches: original && original.id === manifest.id,
    };
  });
}

function repeating({ sigleg }: Manifest, given: BuildOptions): BuildOptions {
  const { db, defaultDb, reporter, now, signal, parts, threads, asOf, from = "" } = given;
  const actTopics = existsSync(fileOf(from, ACT_TOPICS)) ? fileOf(from, ACT_TOPICS) : undefined;
  const job = { db, defaultDb, reporter, now, signal, parts, threads, asOf, from };
  return { ...job, ...sigleg.settings, corpus: sigleg.collection, view: sigleg.view, actTopics };
}

function requireReplaceable(out: string): void {
  const names = existsSync(out) ? readdirSync(out) : [];
  if (names.length === 0) return;
  const own = isBuild(out) ? ownFiles(readManifest(out)) : [FINDER_LITTER];
  const other = names.find((name) => !own.includes(name));
  if (other)
    throw new UsageError(
      `${out} holds ${other}, which is no part of a build and would be lost. Name a new folder.`,
    );
}

/** A run that is still going is left out, so that the same build can be had again later. */
function stateToBuild(store: Store, asOf: string | undefined, { from, reporter }: BuildOptions): RunMark {
  const then = asOf === undefined && from !== undefined ? provenanceOf(from)?.asOf : undefined;
  if (then && hasRun(store, then)) return then;
  for (const { command } of asOf === undefined ? unendedRuns(store) : [])
    reporter?.note(`A run of ${command} is still going, or was killed. What it has added is left out.`);
  const mark = lastChange(store, asOf);
  if (!mark)
    throw new SiglegError(
      "TOO_LITTLE_DATA",
      `${store.path} held nothing ${asOf ? `at ${asOf}` : "when its last run ended"}. See its runs with "sigleg status".`,
    );
  return mark;
}

function provenanceOf(build: string): Provenance | undefined {
  try {
    return readSealed<Provenance>(fileOf(build, PROVENANCE));
  } catch {
    return undefined;
  }
}

function provenanceFor(
  store: Store,
  { id }: Sealed<Manifest>,
  asOf: RunMark,
  inputs: string,
  now: Date,
): Provenance {
  const runtime = {
    sigleg: packageInfo().version,
    node: process.version,
    platform: `${process.platform}-${process.arch}`,
  };
  return {
    dataset: id,
    built: now.toISOString(),
    asOf,
    inputs,
    runtime,
    files: sourcesIn(store),
    downloads: downloadChecksums(store),
  };
}
