import { readFile, stat } from "node:fs/promises";
import { basename, extname } from "node:path";
import { textOfDocument } from "../../connectors/documents.ts";
import { causeOf } from "../../connectors/files.ts";
import { splitClml } from "../../transforms/provisions/from-clml.ts";
import { splitText } from "../../transforms/provisions/from-text.ts";
import type { Provision } from "../../transforms/provisions/provision.ts";
import { rootName } from "../../transforms/xml/tree.ts";

const MAX_STATUTE_BYTES = 64 * 1024 * 1024;

/** A statute in CLML, plain text, HTML, PDF or DOCX, as its provisions in reading order. */
export async function splitProvisions(path: string): Promise<Provision[]> {
  try {
    if ((await stat(path)).size > MAX_STATUTE_BYTES)
      throw new Error("it is larger than the limit of 64 MB for a statute");
    const bytes = await readFile(path);
    const name = basename(path, extname(path));
    const provisions =
      rootName(bytes) === "Legislation"
        ? splitClml(bytes.toString(), name)
        : splitText(await textOfDocument({ bytes, name: path }), name);
    if (provisions.length === 0) throw new Error("it is empty");
    return provisions;
  } catch (cause) {
    throw new Error(`${path}: ${causeOf(cause)}`, { cause });
  }
}
