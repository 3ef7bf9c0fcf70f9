import { Command } from "commander";
import { packageInfo } from "../../connectors/files/files.ts";
import { EXIT } from "./action.ts";
import { addCiteCommand } from "./commands/cite.ts";
import { addDatasetCommands } from "./commands/dataset.ts";
import { addDigestCommand } from "./commands/digest.ts";
import { addExportCommand } from "./commands/export.ts";
import { addGradesCommand, addMarkCommands } from "./commands/grades.ts";
import { addHarvestCommand } from "./commands/harvest.ts";
import { addIngestCommand } from "./commands/ingest.ts";
import { addLabelCommands } from "./commands/labels.ts";
import { addLearningCommands } from "./commands/learning.ts";
import { addProvisionCommands } from "./commands/provision.ts";
import { addQueryCommands } from "./commands/query.ts";
import { addRefreshCommands } from "./commands/refresh.ts";
import { addReportCommand } from "./commands/report.ts";
import { addSetupCommands } from "./commands/setup.ts";
import { addStatusCommand } from "./commands/status.ts";
import { addStudyCommands } from "./commands/study.ts";

const COMMAND_GROUPS: Readonly<Record<string, readonly ((program: Command) => void)[]>> = {
  "Every morning": [addRefreshCommands, addDigestCommand, addMarkCommands, addReportCommand],
  "The store": [addIngestCommand, addStatusCommand, addQueryCommands, addExportCommand],
  Labels: [addLabelCommands, addGradesCommand, addCiteCommand, addHarvestCommand],
  Learning: [addLearningCommands],
  Studies: [addStudyCommands, addProvisionCommands],
  Datasets: [addDatasetCommands],
  "Getting started": [addSetupCommands],
};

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
  for (const [heading, adders] of Object.entries(COMMAND_GROUPS)) {
    sigleg.commandsGroup(`${heading}:`);
    for (const add of adders) add(sigleg);
  }
  return sigleg;
}
