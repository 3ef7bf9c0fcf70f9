import { existsSync, readFileSync } from "node:fs";
import { packageFile, writeWhole } from "../../connectors/files/files.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { DEFAULT_SETTINGS } from "./defaults.ts";

/** Writes a settings file in which every setting is explained and none is yet set. */
export async function init(path: string = DEFAULT_SETTINGS): Promise<{ path: string }> {
  if (existsSync(path))
    throw new SiglegError(
      "OUTPUT",
      `${path} is already there, and was left as it is. Name another with --config.`,
    );
  await writeWhole(path, [readFileSync(packageFile("data", "settings-template.yaml"), "utf8")]);
  return { path };
}
