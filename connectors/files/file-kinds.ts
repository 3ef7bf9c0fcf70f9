/** What a file is taken for, by its name. */
import { basename } from "node:path";
import { LEGISLATION } from "../../transforms/records/records.ts";

export const ZIP: RegExp = /\.zip$/i;
export const GZIPPED: RegExp = /\.gz$/i;
export const PDF_OR_DOCX: RegExp = /\.(?:pdf|docx)$/i;
/** Of PDFs, an instrument's own, such as `uksi_20130572_en.pdf`, is no memorandum and is not opened. */
export const DOCUMENT: RegExp = /\.(?:xml|akn|feed|atom)(?:\.gz)?$|\.docx$|(?<!(?:si|sr|ia)_\d+_\w+)\.pdf$/i;
export const JSON_LINES: RegExp = /\.(?:jsonl|ndjson)(?:\.gz)?$/i;
export const JSON_OF_ANY_KIND: RegExp = /\.(?:jsonl|ndjson|json)(?:\.gz)?$/i;
/** It takes in the kinds that the reader of tables refuses with advice. */
export const TABLE: RegExp = /\.(?:(?:csv|tsv|tab)(?:\.gz)?|xls[xm]?|ods|parquet)$/i;
/** Hidden files, among them the `._name.xml` shadows that macOS leaves in archives. */
export const HIDDEN: RegExp = /(?:^|[/\\])\.[^/\\]*$/;

/** The collection for a file's rows: the one chosen, or the file's name. It is never that of the instruments. */
export function corpusFor(fileName: string, chosen?: string): string {
  const name = chosen ?? basename(fileName).replace(JSON_OF_ANY_KIND, "").replace(TABLE, "");
  return name === LEGISLATION || name === "" ? `${LEGISLATION}-corpus` : name;
}

/** The file on disk that a record's source names: `archive.zip!member` and `book.xlsx[sheet]` lie within one. */
export function fileOfSource(source: string): string {
  return source.split(/(?<=\.zip)!|(?<=\.xls[xm])\[/i)[0];
}
