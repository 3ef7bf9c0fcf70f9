/** Reads `sigleg.yaml`. Its keys are options of the library's functions, under the same names. */
import { dirname, resolve } from "node:path";
import { parse } from "yaml";
import { causeOf, readWithin } from "../../connectors/files/files.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { withAddressBound } from "../harvest/search-address.ts";
import type { DownloadOptions } from "../refresh/download.ts";
import type { RefreshOptions } from "../refresh/refresh.ts";
import { SETTING_RULES } from "./check-options.ts";
import { DEFAULT_STORE } from "./defaults.ts";
import { fromText } from "./from-text.ts";
import { loadParts } from "./parts.ts";
import { applyRule, filePath, section } from "./rules.ts";

export type Settings = Omit<
  RefreshOptions,
  "reporter" | "now" | "signal" | "onDigest" | "since" | "backoffSeconds"
> &
  Pick<DownloadOptions, "bulkSource">;

/** In the file, `parts` names a module. */
type Written = Omit<Settings, "parts"> & { parts?: string };

export async function loadSettings(path: string): Promise<Settings> {
  try {
    // Text copied from a web page is indented with no-break spaces.
    const text = readWithin(path, "a file of settings")
      .toString()
      .replaceAll("\u00a0", " ")
      .replace(/\r\n?/g, "\n");
    const rule = section({ ...SETTING_RULES, parts: filePath });
    const { value, problems } = applyRule(rule, fromText(rule, parse(text) ?? {}, dirname(path)));
    if (problems) throw new UsageError(problems);
    const { parts, ...given } = value as Written;
    return {
      ...withAddressBound(given),
      ...(given.db === undefined && defaultStoreIn(dirname(path))),
      ...(parts !== undefined && { parts: await loadParts(parts) }),
    };
  } catch (cause) {
    throw new UsageError(`${path}: ${causeOf(cause).split("\n")[0]}`, { cause });
  }
}

function defaultStoreIn(folder: string): Pick<Settings, "db" | "defaultDb"> {
  if (resolve(folder) === resolve()) return {};
  const db = resolve(folder, DEFAULT_STORE);
  return { db, defaultDb: db };
}
