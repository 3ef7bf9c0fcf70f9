import { type HttpOptions, withHttp } from "../../connectors/http/client.ts";
import { type BulkDownload, downloadArchive } from "../../connectors/legislation/bulk.ts";
import { accessTo, basicAuthorization } from "../../connectors/legislation/site.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { checkOptions } from "../runtime/check-options.ts";
import type { JobOptions } from "../runtime/job.ts";

export interface DownloadOptions extends HttpOptions, Pick<JobOptions, "reporter"> {
  /** Default: `enacted-epublished`, the texts as made. */
  collection?: string;
  /** Default: the archive's own name. */
  out?: string;
  /** Default: `https://research.legislation.gov.uk`. */
  bulkSource?: string;
  /** Default: the environment's `SIGLEG_BULK_USER` and `SIGLEG_BULK_PASSWORD`. */
  user?: string;
  password?: string;
}

const MEGABYTE = 1_000_000;

/** Downloads a bulk archive for `ingest`. Run again, it carries on where it stopped. */
export async function download(options: DownloadOptions = {}): Promise<BulkDownload> {
  checkOptions(options);
  const {
    collection = "enacted-epublished",
    user = process.env.SIGLEG_BULK_USER,
    password = process.env.SIGLEG_BULK_PASSWORD,
  } = options;
  if (!/^[a-z-]+$/.test(collection))
    throw new UsageError(`"${collection}" is not the name of a collection, such as enacted-epublished.`);
  if (!user || !password) {
    throw new UsageError(
      'The bulk archives are by invitation. Set SIGLEG_BULK_USER and SIGLEG_BULK_PASSWORD, or use "sigleg refresh --backfill".',
    );
  }
  const { base, request } = accessTo(options.bulkSource ?? "https://research.legislation.gov.uk");
  const name = `${collection}-xml.zip`;
  const url = new URL(`data/downloads/texts/${collection}/xml/${name}`, base);
  const headers = { authorization: basicAuthorization(user, password) };
  const onProgress = (bytes: number, total?: number): void =>
    options.reporter?.progress(
      "Megabytes",
      Math.floor(bytes / MEGABYTE),
      total && Math.ceil(total / MEGABYTE),
    );
  return withHttp(options, (http) =>
    downloadArchive(http, url, { ...request, headers }, options.out ?? name, onProgress),
  );
}
