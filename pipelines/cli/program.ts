import { Command } from "commander";
import { packageInfo } from "../../connectors/files/files.ts";
import { EXIT } from "./action.ts";

type AddCommands = (program: Command) => void;

/** Under each heading of the help: the commands that a file adds, and how to load it. */
const COMMANDS: Readonly<Record<string, Readonly<Record<string, () => Promise<AddCommands>>>>> = {
  "Every morning": {
    "refresh download": async () => (await import("./commands/refresh.ts")).addRefreshCommands,
    digest: async () => (await import("./commands/digest.ts")).addDigestCommand,
    "mark marks": async () => (await import("./commands/grades.ts")).addMarkCommands,
    report: async () => (await import("./commands/report.ts")).addReportCommand,
  },
  "The store": {
    "ingest pull": async () => (await import("./commands/ingest.ts")).addIngestCommand,
    status: async () => (await import("./commands/status.ts")).addStatusCommand,
    "search show": async () => (await import("./commands/query.ts")).addQueryCommands,
    export: async () => (await import("./commands/export.ts")).addExportCommand,
  },
  Labels: {
    "positives firms": async () => (await import("./commands/labels.ts")).addLabelCommands,
    grades: async () => (await import("./commands/grades.ts")).addGradesCommand,
    cite: async () => (await import("./commands/cite.ts")).addCiteCommand,
    harvest: async () => (await import("./commands/harvest.ts")).addHarvestCommand,
  },
  Learning: {
    "train score explain models": async () => (await import("./commands/learning.ts")).addLearningCommands,
  },
  Studies: {
    "analyse hits": async () => (await import("./commands/study.ts")).addStudyCommands,
    provisions: async () => (await import("./commands/provision.ts")).addProvisionCommands,
  },
  Datasets: {
    "build verify diff": async () => (await import("./commands/dataset.ts")).addDatasetCommands,
  },
  "Getting started": {
    "demo init": async () => (await import("./commands/setup.ts")).addSetupCommands,
  },
};

const FILES: readonly string[] = Object.values(COMMANDS).flatMap(Object.keys);

/**
 * Where the arguments begin with a command, only its file is loaded, and that imports its job only when it
 * runs. Loading modules is most of a quick command's time.
 */
export async function program([command]: readonly string[] = []): Promise<Command> {
  const needed = FILES.find((names) => names.split(" ").includes(command));
  const { version, description } = packageInfo();
  const sigleg = new Command("sigleg")
    .description(description)
    .version(version)
    .option("--db <file>", "the store (default: sigleg.db)")
    .option("--config <file>", "the settings (default: sigleg.yaml, if there is one)")
    .option("--json", "print one JSON value; progress and logs go to stderr")
    .configureHelp({ showGlobalOptions: true })
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.usage));
  for (const [heading, files] of Object.entries(COMMANDS)) {
    sigleg.commandsGroup(`${heading}:`);
    const loading = Object.entries(files).flatMap(([names, load]) =>
      !needed || names === needed ? load() : [],
    );
    for (const add of await Promise.all(loading)) add(sigleg);
  }
  return sigleg;
}
