/** Reads `sigleg.yaml`. Its keys are options of the library's functions, under the same names. */

import { dirname, resolve } from "node:path";
import { parse } from "yaml";
import { z } from "zod";
import { causeOf, readWithin } from "../../connectors/files/files.ts";
import { INSTRUMENT_TYPES } from "../../transforms/records/identity.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { parseCut } from "../../transforms/values/cut.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";
import { VARIANTS } from "../../transforms/web/search-queries.ts";
import type { DownloadOptions } from "../refresh/download.ts";
import type { RefreshOptions } from "../refresh/refresh.ts";

export type Settings = Omit<RefreshOptions, "reporter" | "now" | "onDigest" | "since" | "backoffSeconds"> &
  Pick<DownloadOptions, "bulkSource">;

export async function loadSettings(path: string): Promise<Settings> {
  try {
    // Text copied from a web page is indented with no-break spaces.
    const text = readWithin(path, "a file of settings")
      .toString()
      .replaceAll("\u00a0", " ")
      .replace(/\r\n?/g, "\n");
    return schemaFor(dirname(path)).parse(parse(text) ?? {});
  } catch (cause) {
    const problem =
      cause instanceof z.ZodError ? cause.issues.map(describe).join("; ") : causeOf(cause).split("\n")[0];
    throw new UsageError(`${path}: ${problem}`, { cause });
  }
}

function schemaFor(folder: string): z.ZodType<Settings> {
  const path = z.string().transform((given) => resolve(folder, given));
  const count = z.coerce.number().int().min(0);
  const flag = z.coerce.string().pipe(z.stringbool());
  const phrases = listOf(z.coerce.string());
  return section({
    db: path,
    types: listOf(z.string().toLowerCase().pipe(z.enum(INSTRUMENT_TYPES))).refine(
      (types) => types.length > 0,
      "name at least one",
    ),
    labels: z.coerce.string(),
    minRaters: z.coerce.number().int().min(1),
    actTopics: path,
    digestDir: path,
    cut: z.coerce.string().refine((text) => parseCut(text) ?? true),
    profiles: z.record(
      z.string().regex(/^[\p{L}\p{N}][\p{L}\p{N} _&-]*$/u),
      section({ subjects: phrases, departments: phrases, words: phrases }),
      {
        error: (issue) =>
          issue.code === "invalid_key"
            ? "a profile's name is also its folder's, so keep to letters, digits, spaces and hyphens"
            : undefined,
      },
    ),
    contact: z.string(),
    source: z.string(),
    bulkSource: z.string(),
    timeoutSeconds: z.coerce.number().positive(),
    backfill: z.coerce.string(),
    listingsOnly: flag,
    memoranda: flag,
    maxRequests: count,
    maxMinutes: z.coerce.number().positive(),
    maxRetries: count,
    retrainDays: count,
    aliases: path,
    raterYears: z.coerce.string(),
    allFirms: flag,
    labelsBefore: z.string(),
    labelsWithinMonths: count,
    minAgeMonths: count,
    crawl: flag,
    pageBudget: count,
    crawlDelaySeconds: z.coerce.number().min(0),
    siteSeconds: z.coerce.number().positive(),
    allowPrivateHosts: flag,
    savedPages: listOf(path),
    search: z
      .string()
      .toLowerCase()
      .pipe(z.enum(["brave", "serpapi", "searxng"])),
    searchUrl: z.string(),
    searchVariants: listOf(z.string().toLowerCase().pipe(z.enum(VARIANTS))),
    searchYears: z.coerce.string(),
    searchDelaySeconds: z.coerce.number().min(0),
    maxQueries: count,
  });
}

/** Optional keys in any letter case, with or without hyphens. An empty one is unset, and an unknown one is an error. */
function section<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodType<{ [Key in keyof Shape]?: z.output<Shape[Key]> }> {
  const known = Object.keys(shape);
  const squeezed = (key: string): string => nameKey(key).replaceAll(" ", "");
  const respell = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
    const given = Object.entries(value).filter(([, item]) => item !== null);
    return Object.fromEntries(
      given.map(([key, item]) => [known.find((name) => squeezed(name) === squeezed(key)) ?? key, item]),
    );
  };
  const unknownKey = (key: string): string => `there is no setting "${key}". ${suggestion(key, known)}`;
  const object = z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? issue.keys.map(unknownKey).join("; ") : undefined,
  });
  return z.preprocess(respell, object.partial()) as z.ZodType<{
    [Key in keyof Shape]?: z.output<Shape[Key]>;
  }>;
}

/** A list may also be written without its brackets. */
function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z.preprocess(
    (value) => (typeof value === "string" ? value.split(",").map((part) => part.trim()) : [value].flat()),
    z.array(item),
  );
}

function describe({ path, message }: z.core.$ZodIssue): string {
  return path.length > 0 ? `${path.join(".")}: ${message}` : message;
}
