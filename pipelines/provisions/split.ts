import { basename, extname } from "node:path";
import { decodeText } from "../../connectors/files/decode.ts";
import { textOfDocument } from "../../connectors/files/document-text.ts";
import { aboutFile, readWithin } from "../../connectors/files/files.ts";
import { stopIfAborted } from "../../connectors/signals.ts";
import { splitClml } from "../../transforms/provisions/from-clml.ts";
import { splitText } from "../../transforms/provisions/from-text.ts";
import type { Provision } from "../../transforms/provisions/provision.ts";
import { SiglegError } from "../../transforms/values/errors.ts";
import { requireSize, type Sized } from "../../transforms/values/limits.ts";
import { rootName } from "../../transforms/xml/tree.ts";
import type { JobOptions } from "../runtime/job.ts";

const KINDS: ReadonlyMap<string, Sized> = new Map([
  [".xml", "a statute in CLML"],
  [".pdf", "a PDF"],
  [".docx", "a document"],
]);

/** A statute in CLML, plain text, HTML, PDF or DOCX, as its provisions in reading order. */
export function splitProvisions(
  path: string,
  { signal }: Pick<JobOptions, "signal"> = {},
): Promise<Provision[]> {
  return aboutFile(path, async () => {
    const bytes = readWithin(path, KINDS.get(extname(path).toLowerCase()) ?? "a statute");
    const name = basename(path, extname(path));
    const isClml = rootName(bytes) === "Legislation";
    const text = isClml ? decodeText(bytes) : await textOfDocument({ bytes, name: path }, signal);
    if (!isClml) requireSize("a statute", text.length);
    await stopIfAborted(signal);
    const provisions = isClml ? splitClml(text, name) : splitText(text, name);
    if (provisions.length === 0) throw new SiglegError("BAD_INPUT", "it is empty");
    return provisions;
  });
}
