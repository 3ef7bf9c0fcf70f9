/** Finds a statute to code: a file, or an instrument whose XML the store kept or knows the place of. */
import { existsSync } from "node:fs";
import { discover } from "../../connectors/files/discover.ts";
import { bytesOf } from "../../connectors/files/read-chunk.ts";
import { documentPath } from "../../connectors/legislation/site.ts";
import { sourcesOf } from "../../connectors/store/documents/documents.ts";
import { sourcesIn } from "../../connectors/store/input-files.ts";
import { latestDownload } from "../../connectors/store/monitoring/downloads.ts";
import type { Store } from "../../connectors/store/store.ts";
import { splitClml } from "../../transforms/provisions/from-clml.ts";
import type { Provision } from "../../transforms/provisions/provision.ts";
import { candidateIds } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { rootName } from "../../transforms/xml/tree.ts";
import { requireDocument } from "../runtime/job.ts";
import { splitProvisions } from "./split.ts";

export interface CitedProvision extends Provision {
  /** The citation of its section or instrument. */
  document: string;
}

export async function provisionsOfStatutes(
  store: Store,
  references: readonly string[],
  signal?: AbortSignal,
): Promise<CitedProvision[]> {
  const all: CitedProvision[] = [];
  for (const reference of references) {
    let document = reference;
    for (const provision of await statuteOf(store, reference, signal)) {
      if (provision.parent === null) document = provision.citation;
      all.push({ ...provision, document });
    }
  }
  return all;
}

async function statuteOf(store: Store, reference: string, signal?: AbortSignal): Promise<Provision[]> {
  if (existsSync(reference) || candidateIds(reference).length === 0)
    return splitProvisions(reference, { signal });
  const { id, key, form } = requireDocument(store, LEGISLATION, reference);
  const editions =
    form === "whole" ? [latestDownload(store, documentPath(id)), ...(await localCopies(store, key))] : [];
  const [fullest] = editions
    .flatMap((xml) => (xml && rootName(xml) === "Legislation" ? [splitClml(xml.toString(), id)] : []))
    .filter(([root]) => root.citation === id)
    .sort((a, b) => b.length - a.length);
  if (!fullest)
    throw new SiglegError(
      "NOT_FOUND",
      `The whole XML of ${id} is not at hand. Fetch it with "sigleg refresh --backfill", or give its file.`,
    );
  return fullest;
}

/** A record names its source as it was typed, and the table of sources has where that was. */
async function localCopies(store: Store, key: number): Promise<Buffer[]> {
  const files = sourcesIn(store).map(({ path }) => path);
  const copies: Buffer[] = [];
  for (const source of sourcesOf(store, key)) {
    const [typed, member] = source.split(/(?<=\.zip)!/i);
    const ending = typed.replace(/^(?:\.\.?[/\\])+/, "");
    const paths = files.filter((path) => path.endsWith(ending) && existsSync(path));
    for await (const chunk of discover(paths, { onFile: () => undefined })) {
      if (chunk.kind === "file" || (chunk.kind === "member" && chunk.source.endsWith(`!${member}`)))
        copies.push(bytesOf(chunk));
    }
  }
  return copies;
}
