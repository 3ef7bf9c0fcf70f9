import { FORMAT_1 } from "./migrations/format-1.ts";
import { DIGESTS } from "./migrations/format-2/digests.ts";
import { DOCUMENTS } from "./migrations/format-2/documents.ts";
import { GRADES } from "./migrations/format-2/grades.ts";
import { LABELS } from "./migrations/format-2/labels.ts";
import { MODELS } from "./migrations/format-2/models.ts";
import { MONITORING } from "./migrations/format-2/monitoring.ts";
import { PAGES } from "./migrations/format-2/pages.ts";
import { PROVISIONS } from "./migrations/format-2/provisions.ts";
import { RUNS } from "./migrations/format-2/runs.ts";

/** "sglg": marks a SQLite file as a sigleg store. */
export const APPLICATION_ID = 0x7367_6c67;

/** A store at `user_version` n has had the first n of these. Once released, one is never edited. */
export const MIGRATIONS: readonly string[] = [
  FORMAT_1,
  [RUNS, DOCUMENTS, LABELS, GRADES, MODELS, PAGES, MONITORING, DIGESTS, PROVISIONS].join(""),
];
