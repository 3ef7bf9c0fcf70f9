/** The files of a Frictionless Data Package, each with the checksum that its manifest lists. */
import { writeFile } from "node:fs/promises";
import { extname, join } from "node:path";
import type { Field } from "../../transforms/records/fields.ts";
import { checksumOf } from "../files/checksums.ts";
import { type RowBatches, type TableFormat, tableWriter, writeAll } from "../tables/write.ts";

export interface Resource {
  name: string;
  path: string;
  format: string;
  description: string;
  bytes: number;
  /** As in `sha256:…`. */
  hash: string;
  rows?: number;
  schema?: { fields: readonly Field[] };
}

export interface PackageTable {
  name: string;
  description: string;
  fields: readonly Field[];
  formats: readonly TableFormat[];
}

export async function writeTextResource(
  folder: string,
  path: string,
  description: string,
  text: Iterable<string | Uint8Array>,
): Promise<Resource> {
  await writeFile(join(folder, path), text, { flush: true });
  return resourceFor(folder, path, description);
}

/** One resource for each format. */
export async function writeTableResources(
  folder: string,
  { name, description, fields, formats }: PackageTable,
  batches: RowBatches,
  signal?: AbortSignal,
): Promise<Resource[]> {
  const writers = formats.map((format) => tableWriter(join(folder, `${name}.${format}`), format, fields));
  const rows = await writeAll(writers, batches, signal);
  return formats.map((format) => ({
    ...resourceFor(folder, `${name}.${format}`, description),
    rows,
    schema: format === "csv" ? { fields } : undefined,
  }));
}

function resourceFor(folder: string, path: string, description: string): Resource {
  const { bytes, sha256 } = checksumOf(join(folder, path));
  return {
    name: path.toLowerCase().replace(".", "-"),
    path,
    format: extname(path).slice(1),
    description,
    bytes,
    hash: `sha256:${sha256}`,
  };
}
