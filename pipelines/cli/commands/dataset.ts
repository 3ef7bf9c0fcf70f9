import type { Command } from "commander";
import { counted, grouped } from "../../../transforms/text/text.ts";
import type { BuildOptions, Difference } from "../../index.ts";
import { action, EXIT } from "../action.ts";
import { withTrainingOptions } from "../options.ts";
import { paragraphs, titled } from "../text/layout.ts";

const IDS_SHOWN = 20;

export function addDatasetCommands(program: Command): void {
  withTrainingOptions(program.command("build").requiredOption("--out <dir>", "the folder to write"))
    .description("freeze a dataset that others can rebuild byte for byte")
    .option("--as-of <time>", "what the store knew then: a day, or an instant such as 2026-03-01T09:00Z")
    .option("--from <manifest>", "repeat a build, with its settings and as of its time")
    .action(
      action<BuildOptions & { out: string }>(async (options) => {
        const result = await (await import("../../dataset/build.ts")).build(options.out, options);
        const { out, id, rows, unchanged, matches } = result;
        const text = `${unchanged ? `${out} is up to date` : `Built ${out}`}: ${counted(rows, "row")}, ${id}.${matches ? " It is the same as the original." : ""}`;
        const complaint = `sigleg: it is not the same as the original. See why with: sigleg diff ${options.from} ${out}`;
        return {
          json: result,
          text,
          ...(matches === false ? { warnings: [complaint], exit: EXIT.failed } : {}),
        };
      }),
    );

  program
    .command("verify")
    .description("check every byte of a build")
    .argument("<dir>")
    .action(
      action(async (_, [dir]) => {
        const result = await (await import("../../dataset/verify.ts")).verify(dir);
        return {
          json: result,
          text: result.ok ? `${dir} is intact: ${result.id}.` : "",
          warnings: result.problems,
          exit: result.ok ? EXIT.done : EXIT.failed,
        };
      }),
    );

  program
    .command("diff")
    .description("what changed from one build to another")
    .argument("<from>")
    .argument("<to>")
    .action(
      action(async (_, [from, to]) => {
        const difference = await (await import("../../dataset/diff.ts")).diff(from, to);
        return { json: difference, text: differenceText(difference) };
      }),
    );
}

function differenceText({ same, settings, files, instruments, evidence, vocabulary }: Difference): string {
  if (same) return "They are the same.";
  const some = (what: string, rows: string[][]): string =>
    titled(
      `${what}: ${counted(rows.length, "instrument")}${rows.length > IDS_SHOWN ? ", all listed by --json" : ""}`,
      rows.slice(0, IDS_SHOWN),
    );
  const counts = (what: string, { added, removed }: Difference["evidence"]): string =>
    `${what}: ${grouped(added)} added, ${grouped(removed)} removed.`;
  return paragraphs(
    titled(
      "Settings",
      settings.map(({ name, from, to }) => [name, `${JSON.stringify(from)} → ${JSON.stringify(to)}`]),
    ),
    some(
      "Added",
      instruments.added.map((id) => [id]),
    ),
    some(
      "Removed",
      instruments.removed.map((id) => [id]),
    ),
    some(
      "Changed",
      instruments.changed.map(({ id, fields }) => [id, fields.join(", ")]),
    ),
    `${counts("Evidence", evidence)}\n${counts("Vocabulary", vocabulary)}\nFiles that differ: ${files.join(", ") || "only the manifest"}.`,
  );
}
