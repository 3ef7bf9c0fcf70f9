import { Command } from "commander";
import { packageInfo } from "../../connectors/files/files.ts";
import { EXIT } from "./action.ts";
import { addDatasetCommands } from "./commands/dataset.ts";
import { addLabelCommands } from "./commands/label.ts";
import { addLearningCommands } from "./commands/learning.ts";
import { addMonitoringCommands } from "./commands/monitoring.ts";
import { addProvisionCommands } from "./commands/provision.ts";
import { addStoreCommands } from "./commands/store.ts";
import { addStudyCommands } from "./commands/study.ts";

/** Each command imports its job only when it runs, so that `--help` and quick questions stay quick. */
export function program(): Command {
  const { version, description } = packageInfo();
  const sigleg = new Command("sigleg")
    .description(description)
    .version(version)
    .option("--db <file>", "the store (default: sigleg.db)")
    .option("--config <file>", "the settings (default: sigleg.yaml, if there is one)")
    .option("--json", "print one JSON value; progress and logs go to stderr")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.usage));
  addMonitoringCommands(sigleg);
  addStoreCommands(sigleg);
  addLabelCommands(sigleg);
  addLearningCommands(sigleg);
  addStudyCommands(sigleg);
  addProvisionCommands(sigleg);
  addDatasetCommands(sigleg);
  return sigleg;
}
