import { basename, extname } from "node:path";
import { textOfDocument } from "../../connectors/files/document-text.ts";
import { aboutFile, readWithin } from "../../connectors/files/files.ts";
import { splitClml } from "../../transforms/provisions/from-clml.ts";
import { splitText } from "../../transforms/provisions/from-text.ts";
import type { Provision } from "../../transforms/provisions/provision.ts";
import { rootName } from "../../transforms/xml/tree.ts";

/** A statute in CLML, plain text, HTML, PDF or DOCX, as its provisions in reading order. */
export function splitProvisions(path: string): Promise<Provision[]> {
  return aboutFile(path, async () => {
    const bytes = readWithin(path, "a statute");
    const name = basename(path, extname(path));
    const provisions =
      rootName(bytes) === "Legislation"
        ? splitClml(bytes.toString(), name)
        : splitText(await textOfDocument({ bytes, name: path }), name);
    if (provisions.length === 0) throw new Error("it is empty");
    return provisions;
  });
}
