import { createRequire } from "node:module";
import type Sax from "sax";

/** To import it, Node would first search its source for exports, which costs every thread a tenth of a second. */
export const sax: typeof Sax = createRequire(import.meta.url)("sax");
