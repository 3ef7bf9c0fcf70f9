import { existsSync } from "node:fs";
import { chromium } from "playwright-core";

const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium";

/** Tests of the page are skipped without it. */
export const hasChromium = Boolean(process.env.CHROMIUM) || existsSync(executablePath);
export const launch = () => chromium.launch({ executablePath });
