import { FORMAT_1 } from "./migrations/format-1.ts";
import { FORMAT_2 } from "./migrations/format-2.ts";

/** "sglg": marks a SQLite file as a sigleg store. */
export const APPLICATION_ID = 0x7367_6c67;

/** A store at `user_version` n has had the first n of these. Once released, one is never edited. */
export const MIGRATIONS: readonly string[] = [FORMAT_1, FORMAT_2];
