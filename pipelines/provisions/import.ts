import { DEFAULT_LABEL_SET } from "../../connectors/store/labels/labels.ts";
import { codebookOf, provisionsIn, saveProvisions } from "../../connectors/store/provisions.ts";
import type { Store } from "../../connectors/store/store.ts";
import { readCodebook } from "../../connectors/tables/codebooks.ts";
import { type Column, readTable, requireRows } from "../../connectors/tables/read.ts";
import {
  type Dimension,
  findLabel,
  inferDimension,
  type LabelledProvision,
  labelsWritten,
} from "../../transforms/provisions/codebook.ts";
import type { Failure } from "../../transforms/records/ledger.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { type JobOptions, writing } from "../runtime/job.ts";
import { provisionsOfStatutes } from "./statutes.ts";

export interface ProvisionOptions extends JobOptions {
  /** The set of labelled provisions. Default: `default`. */
  set?: string;
}

export interface ImportProvisionsOptions extends ProvisionOptions {
  /** A table of dimensions and labels, or `example`. Default: the set's, or else what the file's columns show. */
  codebook?: string;
  /** Files or stored instruments, in which to find the text of rows that give only a citation. */
  statutes?: string[];
}

export interface ImportProvisionsResult {
  imported: number;
  failed: number;
  failures: Failure[];
  codebook: Dimension[];
}

const COLUMNS: Readonly<Record<string, Column>> = {
  jurisdiction: { names: ["jurisdiction", "state", "country"], required: true },
  document: { names: ["document", "statute", "document id"] },
  citation: { names: ["citation", "id"] },
  text: { names: ["text", "provision", "sentence"] },
};
const NOT_A_DIMENSION = /^(?:|id|notes?|comments?|remarks?|coder|doubt|.* confidence)$/i;
const MAX_INFERRED_LABELS = 200;

export async function importProvisions(
  path: string,
  options: ImportProvisionsOptions = {},
): Promise<ImportProvisionsResult> {
  const { set = DEFAULT_LABEL_SET, statutes = [] } = options;
  const { rows, header, headings, unusedHeadings } = await readTable(path, COLUMNS);
  if (!headings.text && !headings.citation)
    throw new Error(`${path}: it has no column headed "text" or "citation"`);
  requireRows(path, rows);
  const given = options.codebook ? await readCodebook(options.codebook) : undefined;
  const cellsUnder = (name: string): string[] => {
    const place = header.findIndex((heading) => nameKey(heading) === nameKey(name));
    return rows.map(({ all }) => all[place] ?? "");
  };
  return writing(options, { command: "provisions import" }, async (store) => {
    const codebook =
      given ??
      codebookOf(store, set) ??
      unusedHeadings
        .filter((name) => !NOT_A_DIMENSION.test(name))
        .map((name) => inferDimension(name, cellsUnder(name)));
    if (given) requireStillCovered(store, set, given);
    const tooWide = codebook.find(({ labels }) => !given && labels.length > MAX_INFERRED_LABELS);
    if (tooWide)
      throw new Error(
        `${path}: "${tooWide.name}" has over ${MAX_INFERRED_LABELS} values. Name the dimensions in a --codebook.`,
      );
    const columns = codebook.map(({ name }) => cellsUnder(name));
    if (!columns.flat().some(Boolean))
      throw new Error(
        `${path}: it has no labels under any dimension of the codebook (${codebook.map(({ name }) => name).join(", ")})`,
      );
    const unread = unusedHeadings.filter(
      (heading) => !codebook.some(({ name }) => nameKey(name) === nameKey(heading)),
    );
    if (unread.length > 0) options.reporter?.note(`Not read as dimensions: ${unread.join(", ")}.`);
    const cited = new Map(
      (await provisionsOfStatutes(store, statutes)).map((provision) => [
        citationKey(provision.citation),
        provision,
      ]),
    );
    const failures: Failure[] = [];
    const good = rows.flatMap(({ line, cells }, row): LabelledProvision[] => {
      const found = cited.get(citationKey(cells.citation));
      const text = cells.text || found?.fullText || "";
      const read = codebook.map((dimension, i) => labelsIn(columns[i][row], dimension));
      const reason =
        (!cells.jurisdiction && "it has no jurisdiction") ||
        (!text &&
          `it has no text${cells.citation && `, and "${cells.citation}" is in none of the --statutes`}`) ||
        read.find((labels) => typeof labels === "string");
      if (reason) {
        failures.push({ source: path, line, reason });
        return [];
      }
      const labels = codebook.flatMap(({ name, kind }, i) =>
        read[i].length > 0 || kind === "multi" ? [[name, read[i]]] : [],
      );
      const document = cells.document || found?.document || "";
      return [
        {
          jurisdiction: nameKey(cells.jurisdiction),
          document,
          citation: cells.citation,
          text,
          labels: Object.fromEntries(labels),
        },
      ];
    });
    saveProvisions(store, set, codebook, good);
    return { imported: good.length, failed: failures.length, failures, codebook };
  });
}

/** The names of the labels, or what is wrong with them. */
function labelsIn(cell: string, { name, kind, labels }: Dimension): string[] | string {
  const written = labelsWritten(cell);
  if (kind !== "multi" && written.length > 1) return `"${cell}" is several labels, and ${name} takes one`;
  const stray = written.find((label) => !findLabel(labels, label));
  if (stray)
    return `"${stray}" is not in the codebook for ${name}, which has: ${labels.map((label) => label.name).join(", ")}`;
  return [...new Set(written.flatMap((label) => findLabel(labels, label)?.name ?? []))].sort();
}

/** A section is the same with or without the name of its code. */
function citationKey(citation: string): string {
  return citation.replace(/^.*§/, "").replace(/\s+/g, "").replace(/\.$/, "");
}

function requireStillCovered(store: Store, set: string, codebook: readonly Dimension[]): void {
  for (const { labels } of provisionsIn(store, set)) {
    for (const [dimension, names] of Object.entries(labels)) {
      const known = codebook.find(({ name }) => name === dimension)?.labels;
      const lost = names.find((name) => !known?.some((label) => label.name === name));
      if (lost)
        throw new Error(
          `The set "${set}" has provisions whose ${dimension} is "${lost}", which this codebook lacks. Add it, or use another --set.`,
        );
    }
  }
}
