/** Where a build's files are, and how a build is told from any other Frictionless Data Package. */
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

export const MANIFEST = "datapackage.json";

/** A build is named by its folder or by its manifest. */
export function manifestPath(build: string): string {
  return existsSync(build) && statSync(build).isFile() ? build : join(build, MANIFEST);
}

export function fileOf(build: string, name: string): string {
  return join(dirname(manifestPath(build)), name);
}

/** It goes by the text and not by parsing it, so that a damaged build is still refused as one. */
export function isBuild(path: string): boolean {
  const manifest = manifestPath(path);
  if (basename(manifest) !== MANIFEST || !existsSync(manifest)) return false;
  return /"sigleg": *\{|"name": *"sigleg-/.test(readFileSync(manifest, "utf8"));
}
