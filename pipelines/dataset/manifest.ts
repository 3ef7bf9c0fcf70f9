import { MANIFEST, manifestPath } from "../../connectors/files/builds.ts";
import type { Resource } from "../../connectors/outputs/data-package.ts";
import { readSealed, type Sealed } from "../../connectors/outputs/sealed.ts";
import type { RunMark } from "../../connectors/store/as-of.ts";
import type { InputFile } from "../../connectors/store/input-files.ts";
import type { CorpusCredit, View } from "../../transforms/records/records.ts";
import type { Versions } from "../../transforms/records/versions.ts";
import type { TrainSettings } from "../learning/settings.ts";

export const PROVENANCE = "provenance.json";
export const ACT_TOPICS = "act-topics.csv";

/** macOS leaves it in any folder that is looked at. */
export const FINDER_LITTER = ".DS_Store";

/** A Frictionless Data Package. Nothing in it depends on when, where or in what order the store was filled. */
export interface Manifest {
  name: string;
  title: string;
  licenses?: { name: string; path?: string; title: string }[];
  sources?: { title: string }[];
  resources: Resource[];
  sigleg: {
    collection: string;
    view: View;
    settings: TrainSettings;
    versions: Versions;
    /** The same as in the card of a model trained on this build's training rows. */
    trainingData: string;
    /** The day that decided which instruments were too young to have been cited, if any did. */
    labelsCollected: string | null;
    /** What a corpus states of itself. */
    credit?: CorpusCredit;
  };
}

/** All that may differ between equal builds. */
export interface Provenance {
  dataset: string;
  built: string;
  /** The last run whose rows it holds. */
  asOf: RunMark;
  /** A checksum of all that went in, so that a repeat can tell that there is nothing to do. */
  inputs: string;
  runtime: { sigleg: string; node: string; platform: string };
  files: InputFile[];
  downloads: { path: string; sha256: string; fetched: string }[];
}

export function readManifest(build: string): Sealed<Manifest> {
  return readSealed(manifestPath(build));
}

/** All that a build's folder may hold. */
export function ownFiles({ resources }: Manifest): string[] {
  return [MANIFEST, PROVENANCE, FINDER_LITTER, ...resources.map(({ path }) => path)];
}
