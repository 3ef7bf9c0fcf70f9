#!/usr/bin/env node
import { program } from "./program.ts";

// `print` reports these itself.
process.stdout.on("error", () => undefined);

const sigleg = await program(process.argv.slice(2));
await sigleg.parseAsync();
