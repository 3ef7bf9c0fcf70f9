/**
 * The package is built as CommonJS chunks, one set for the library, the command line and the workers. Node loads
 * a few of those in half the time of a hundred ES modules, and loading is most of a quick command's work.
 */
import { basename, dirname, resolve } from "node:path";
import { defineConfig, type Plugin, type RolldownOptions } from "rolldown";

/** A module that a worker thread loads is named by `new URL("./module.ts", import.meta.url)`. */
const MODULE_URL = /new URL\("([^"]+\.ts)", import\.meta\.url\)/g;

const workerModules: Plugin = {
  name: "worker modules",
  transform: {
    filter: { code: "import.meta.url" },
    handler(code, importer) {
      return code.replace(MODULE_URL, (_, path: string) => {
        const fileName = `${basename(path, ".ts")}.thread.cjs`;
        this.emitFile({ type: "chunk", id: resolve(dirname(importer), path), fileName });
        return `new URL("./${fileName}", import.meta.url)`;
      });
    },
  },
};

/**
 * Our files are resolved without their package.json. Its `"type": "module"` would make rolldown take the whole of
 * a required ES module, such as p-limit, for its default export.
 */
const ownFiles: Plugin = {
  name: "own files",
  resolveId: (id, importer) =>
    id.endsWith(".ts") ? resolve(dirname(importer ?? "."), id) : { id, external: true },
};

const config: RolldownOptions = defineConfig({
  input: {
    cli: "pipelines/cli/main.ts",
    index: "pipelines/index.ts",
    connectors: "pipelines/library/connectors.ts",
    transforms: "pipelines/library/transforms.ts",
    models: "pipelines/library/models.ts",
  },
  platform: "node",
  plugins: [ownFiles, workerModules],
  output: {
    dir: "dist",
    format: "cjs",
    strict: true,
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name].cjs",
    comments: false,
  },
});

export default config;
