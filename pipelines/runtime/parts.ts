/** The user's own sources, features and learners. */
import { pathToFileURL } from "node:url";
import type { Store } from "../../connectors/store/store.ts";
import type { Learner } from "../../models/learners/learner.ts";
import type { Feature } from "../../transforms/features/feature.ts";
import { messageOf, UsageError } from "../../transforms/values/errors.ts";
import type { DocumentSource } from "../ingest/sources.ts";

/** The library takes these as its `parts` option. The command line loads the module that the settings name. */
export interface Parts {
  sources?: readonly DocumentSource[];
  features?: readonly Feature[];
  learners?: readonly Learner[];
}

const METHODS: Readonly<Record<keyof Parts, readonly string[]>> = {
  sources: ["read"],
  features: ["of"],
  learners: ["fit", "scores"],
};

const PARTS_BY_STORE = new WeakMap<Store, Parts>();

/** Parts go with the open store, so that whatever loads a model from it has them to hand. */
export function attachParts(store: Store, parts: Parts = {}): Store {
  PARTS_BY_STORE.set(store, parts);
  return store;
}

export function userPartsOf(store: Store): Parts {
  return PARTS_BY_STORE.get(store) ?? {};
}

/** Imports a module that exports any of the lists `sources`, `features` and `learners`. */
export async function loadParts(path: string): Promise<Parts> {
  try {
    const module = await import(pathToFileURL(path).href);
    const { sources, features, learners }: Parts = { ...module.default, ...module };
    if (!(sources || features || learners))
      throw new UsageError('it exports no "sources", "features" or "learners"');
    const parts = { sources, features, learners };
    checkParts(parts);
    return parts;
  } catch (cause) {
    throw new UsageError(`the parts in ${path} could not be loaded: ${messageOf(cause)}`, { cause });
  }
}

export function checkParts(parts: unknown): void {
  const [problem] = problemsOfParts(parts);
  if (problem) throw new UsageError(`parts: ${problem}.`);
}

function problemsOfParts(parts: unknown): string[] {
  if (typeof parts !== "object" || parts === null)
    return ["give an object with sources, features or learners"];
  return Object.entries(METHODS).flatMap(([kind, methods]) => {
    const list: unknown = parts[kind as keyof typeof parts] ?? [];
    if (!Array.isArray(list)) return `"${kind}" must be a list`;
    return list.flatMap((part, place) => {
      if (typeof part?.name !== "string" || part.name === "") return `each of the ${kind} needs a name`;
      if (list.findIndex((other) => other?.name === part.name) < place)
        return `two of the ${kind} are named "${part.name}"`;
      const missing = methods.filter((method) => typeof part[method] !== "function");
      return missing.map((method) => `"${part.name}" needs a function "${method}"`);
    });
  });
}
