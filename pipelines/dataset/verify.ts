import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import { fileOf } from "../../connectors/files/builds.ts";
import { checksumOf } from "../../connectors/files/checksums.ts";
import type { Resource } from "../../connectors/outputs/data-package.ts";
import { readSealed } from "../../connectors/outputs/sealed.ts";
import { messageOf, SiglegError } from "../../transforms/values/errors.ts";
import { ownFiles, PROVENANCE, type Provenance, readManifest } from "./manifest.ts";

export interface Verification {
  ok: boolean;
  id: string | null;
  /** Each names a file and what differs. */
  problems: string[];
}

/** Checks every byte of a build against its manifest. It needs no store. */
export async function verify(build: string): Promise<Verification> {
  const problems: string[] = [];
  let id: string | null = null;
  try {
    const manifest = readManifest(build);
    id = manifest.id;
    problems.push(...manifest.resources.flatMap((resource) => problemWith(build, resource) ?? []));
    const own = ownFiles(manifest);
    problems.push(
      ...readdirSync(fileOf(build, ".")).flatMap((name) =>
        own.includes(name) ? [] : `${fileOf(build, name)}: it is no part of the build`,
      ),
    );
    // It holds local paths, so a build may well be published without it.
    const provenance = fileOf(build, PROVENANCE);
    if (existsSync(provenance) && readSealed<Provenance>(provenance).dataset !== id)
      problems.push(`${provenance}: it belongs to another build`);
  } catch (error) {
    problems.push(messageOf(error));
  }
  return { ok: problems.length === 0, id, problems };
}

export async function requireIntact(build: string): Promise<void> {
  const { ok, problems } = await verify(build);
  if (!ok) throw new SiglegError("BAD_INPUT", `${build} is not an intact build. ${problems.join("; ")}`);
}

function problemWith(build: string, { path, bytes, hash }: Resource): string | undefined {
  const file = fileOf(build, basename(path));
  if (!existsSync(file)) return `${file}: it is missing`;
  const found = checksumOf(file);
  if (found.bytes !== bytes) return `${file}: it has ${found.bytes} bytes, not ${bytes}`;
  return `sha256:${found.sha256}` === hash ? undefined : `${file}: its contents have changed`;
}
