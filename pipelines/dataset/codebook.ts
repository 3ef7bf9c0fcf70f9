/** The pages of a build that are for people: what its fields mean, and whose work it holds. */
import type { Resource } from "../../connectors/outputs/data-package.ts";
import type { RowLayout } from "../../transforms/records/fields.ts";
import { type CorpusCredit, type Features, LEGISLATION } from "../../transforms/records/records.ts";
import { counted, grouped, tidy } from "../../transforms/text/text.ts";
import type { Manifest } from "./manifest.ts";

/** By name, how many documents have a feature, and of which kinds its values are. */
export type FeatureCounts = Map<string, { known: number; kinds: Set<string> }>;

const KINDS: Readonly<Record<string, string>> = {
  string: "category",
  object: "list of categories",
  boolean: "yes or no",
  number: "number",
};

const OPEN_GOVERNMENT_LICENCE = {
  name: "OGL-UK-3.0",
  path: "https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/",
  title: "Open Government Licence v3.0",
} as const;

export function countFeatures(counts: FeatureCounts, features: Features): void {
  for (const [name, value] of Object.entries(features)) {
    const count = counts.get(name) ?? { known: 0, kinds: new Set() };
    count.known++;
    count.kinds.add(KINDS[typeof value]);
    counts.set(name, count);
  }
}

export function codebook(
  resources: readonly Resource[],
  { view, settings }: Manifest["sigleg"],
  layout: RowLayout,
  features: FeatureCounts,
): string {
  const stemOf = ({ path }: Resource): string => path.split(".")[0];
  const sections = resources
    .filter(({ format }) => format === "csv" || format === "mtx")
    .map((resource) => {
      const files = resources
        .filter((other) => stemOf(other) === stemOf(resource))
        .map(({ path }) => `\`${path}\``);
      const { description, rows, schema } = resource;
      const fields = schema?.fields.map(
        (field) => `| \`${field.name}\` | ${field.type} | ${field.description} |`,
      );
      const about = `## ${files.join(", ")}\n\n${description}${rows === undefined ? "" : ` It has ${counted(rows, "row")}.`}`;
      return fields ? `${about}\n\n| Field | Type | Meaning |\n|---|---|---|\n${fields.join("\n")}` : about;
    });
  const splits = `The training period is ${settings.train ?? "everything"}, and the test period is ${settings.test ?? "empty"}.`;
  return `${[
    "# Codebook",
    `${layout === "corpus" ? "" : `Text and features are those of the ${view} view. `}${splits} A positive has evidence that counts outright, or ${counted(settings.minRaters, "distinct rater")}.`,
    "An empty value is unknown. In CSV alone, text that starts with `=`, `+`, `-` or `@` has an apostrophe put before it, so that a spreadsheet keeps it as text.",
    ...sections,
    ...(features.size > 0 ? [featuresSection(features)] : []),
  ].join("\n\n")}\n`;
}

function featuresSection(features: FeatureCounts): string {
  const rows = [...features].map(
    ([name, { known, kinds }]) => `| ${asText(name)} | ${[...kinds].sort().join(", ")} | ${grouped(known)} |`,
  );
  return `## What \`features\` holds\n\n| Feature | Kind | Documents that have it |\n|---|---|---|\n${rows.sort().join("\n")}`;
}

/** As a Data Package lists them. */
export function licencesOf(collection: string, { licence }: CorpusCredit): Manifest["licenses"] {
  if (collection === LEGISLATION) return [OPEN_GOVERNMENT_LICENCE];
  if (licence === undefined) return undefined;
  const path = /^https?:\/\/\S+$/.test(licence) ? licence : undefined;
  return [{ name: licence.replace(/[^\w.-]+/g, "-"), path, title: licence }];
}

export function attribution(collection: string, { source, licence }: CorpusCredit): string {
  if (collection !== LEGISLATION) {
    const stated = [source && `Source: ${asText(source)}`, licence && `Licence: ${asText(licence)}`];
    const terms = "The documents are its maker's own corpus, and stay under whatever terms they came with.";
    return `# Attribution\n\n${stated.filter(Boolean).join("\n\n") || terms}\n`;
  }
  return `# Attribution

Contains public sector information from legislation.gov.uk: Crown copyright and database right, under the
[${OPEN_GOVERNMENT_LICENCE.title}](${OPEN_GOVERNMENT_LICENCE.path}).
Items derived from EU law, and those whose publisher is Westlaw, carry a second licence, which that site states.

The topic codes are the Comparative Agendas Project's. The default topics of Acts and the department clusters are
model-labelled. Words quoted in the evidence belong to the sites named beside them.
`;
}

/** So that Markdown takes none of it for markup. */
function asText(text: string): string {
  return tidy(text).replace(/[\\`*[\]<>|&]|(?<![\p{L}\p{N}])_/gu, "\\$&");
}
