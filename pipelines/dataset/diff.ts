import { fileOf } from "../../connectors/files/builds.ts";
import { linesOf } from "../../connectors/files/files.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { type Manifest, readManifest } from "./manifest.ts";
import { requireIntact } from "./verify.ts";

export interface Difference {
  same: boolean;
  /** Settings and transform versions. */
  settings: { name: string; from: unknown; to: unknown }[];
  files: string[];
  instruments: { added: string[]; removed: string[]; changed: { id: string; fields: string[] }[] };
  evidence: { added: number; removed: number };
  grades: { added: number; removed: number };
  vocabulary: { added: number; removed: number };
}

/** What changed from one build to another. It needs no store. */
export async function diff(from: string, to: string): Promise<Difference> {
  for (const build of [from, to]) await requireIntact(build);
  const [before, after] = [from, to].map(readManifest);
  const [was, is] = [before, after].map(settingsIn);
  const hashes = [before, after].map(({ resources }) =>
    Object.fromEntries(resources.map(({ path, hash }) => [path, hash])),
  );
  const counted = async (file: string): Promise<Difference["evidence"]> => {
    const { added, removed } = await changedLines(from, to, file);
    return { added: added.length, removed: removed.length };
  };

  const lines = await changedLines(from, to, "instruments.jsonl");
  const [old, fresh] = [lines.removed, lines.added].map(
    (rows) => new Map(rows.map((line) => [JSON.parse(line).id as string, line])),
  );
  const changed = [...fresh]
    .filter(([id]) => old.has(id))
    .map(([id, line]) => ({ id, fields: fieldsThatDiffer(old.get(id) as string, line) }));
  return {
    same: before.id === after.id,
    settings: differingKeys(was, is).map((name) => ({ name, from: was[name] ?? null, to: is[name] ?? null })),
    files: differingKeys(hashes[0], hashes[1]),
    instruments: {
      added: [...fresh.keys()].filter((id) => !old.has(id)),
      removed: [...old.keys()].filter((id) => !fresh.has(id)),
      changed,
    },
    evidence: await counted("evidence.jsonl"),
    grades: await counted("grades.jsonl"),
    vocabulary: await counted("vocabulary.jsonl"),
  };
}

function settingsIn({
  sigleg: { settings, versions, trainingData: _, ...rest },
}: Manifest): Record<string, unknown> {
  return {
    ...rest,
    ...settings,
    ...Object.fromEntries(Object.entries(versions).map(([name, version]) => [`version of ${name}`, version])),
  };
}

async function changedLines(
  from: string,
  to: string,
  file: string,
): Promise<{ added: string[]; removed: string[] }> {
  const removed = new Set<string>();
  const added: string[] = [];
  for await (const line of linesIn(from, file)) removed.add(line);
  for await (const line of linesIn(to, file)) if (!removed.delete(line)) added.push(line);
  return { added, removed: [...removed] };
}

/** A build without grades has no file of them. */
function linesIn(build: string, file: string): AsyncIterable<string> | string[] {
  return readManifest(build).resources.some(({ path }) => path === file) ? linesOf(fileOf(build, file)) : [];
}

function fieldsThatDiffer(...lines: [string, string]): string[] {
  const [before, after] = lines.map((line) => {
    const { facts, ...row } = JSON.parse(line);
    return { ...facts, ...row };
  });
  return differingKeys(before, after);
}

function differingKeys(a: Record<string, unknown>, b: Record<string, unknown>): string[] {
  return distinct([...Object.keys(a), ...Object.keys(b)]).filter(
    (key) => JSON.stringify(a[key]) !== JSON.stringify(b[key]),
  );
}
