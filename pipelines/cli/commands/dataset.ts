import type { Command } from "commander";
import { counted } from "../../../transforms/text/text.ts";
import type { BuildOptions } from "../../dataset/build.ts";
import { action, EXIT } from "../action.ts";
import { withTrainingOptions } from "../options.ts";
import { differenceText } from "../text/dataset.ts";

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
