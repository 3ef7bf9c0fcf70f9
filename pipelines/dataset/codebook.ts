import { LEGISLATION } from "../../transforms/records/records.ts";
import { counted } from "../../transforms/text/text.ts";
import type { Manifest, Resource } from "./manifest.ts";

export const OPEN_GOVERNMENT_LICENCE = {
  name: "OGL-UK-3.0",
  path: "https://www.nationalarchives.gov.uk/doc/open-government-licence/version/3/",
  title: "Open Government Licence v3.0",
} as const;

export function codebook(resources: readonly Resource[], { view, settings }: Manifest["sigleg"]): string {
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
    `Text and features are those of the ${view} view. ${splits} A positive has evidence that counts outright, or ${counted(settings.minRaters, "distinct rater")}.`,
    "An empty value is unknown. In CSV alone, text that starts with `=`, `+`, `-` or `@` has an apostrophe put before it, so that a spreadsheet keeps it as text.",
    ...sections,
  ].join("\n\n")}\n`;
}

export function attribution(collection: string): string {
  if (collection !== LEGISLATION)
    return "# Attribution\n\nThe documents are its maker's own corpus, and stay under whatever terms they came with.\n";
  return `# Attribution

Contains public sector information from legislation.gov.uk: Crown copyright and database right, under the
[${OPEN_GOVERNMENT_LICENCE.title}](${OPEN_GOVERNMENT_LICENCE.path}).
Items derived from EU law, and those whose publisher is Westlaw, carry a second licence, which that site states.

The topic codes are the Comparative Agendas Project's. The default topics of Acts and the department clusters are
model-labelled. Words quoted in the evidence belong to the sites named beside them.
`;
}
