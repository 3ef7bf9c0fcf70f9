#!/usr/bin/env node
import { program } from "./program.ts";

// `print` reports these itself.
process.stdout.on("error", () => undefined);

program(process.argv.slice(2)).then((sigleg) => sigleg.parseAsync());
