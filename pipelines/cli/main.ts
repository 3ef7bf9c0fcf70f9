#!/usr/bin/env node
import { program } from "./program.ts";

// `print` reports these itself.
process.stdout.on("error", () => undefined);

await program().parseAsync();
