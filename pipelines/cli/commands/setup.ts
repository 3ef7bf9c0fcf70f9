import type { Command } from "commander";
import type { DemoOptions } from "../../index.ts";
import { action } from "../action.ts";
import { demoText } from "../text/demo.ts";

export function addSetupCommands(program: Command): void {
  program
    .command("demo")
    .description("run the whole flow, offline, on an invented sample")
    .option("--out <dir>", "the folder for the sample and its own store (default: sigleg-demo)")
    .action(
      action<DemoOptions>(async (options) => {
        const demo = await (await import("../../demo/demo.ts")).demo(options);
        return { json: demo, text: demoText(demo) };
      }),
    );

  program
    .command("init")
    .description("write a commented sigleg.yaml")
    .action(
      action<{ config?: string }>(
        async ({ config }) => {
          const result = await (await import("../../runtime/init.ts")).init(config);
          return { json: result, text: `Wrote ${result.path}. Every setting in it is optional.` };
        },
        { readsSettings: false },
      ),
    );
}
