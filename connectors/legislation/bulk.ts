/** Downloads a bulk archive, carrying on from wherever an earlier attempt stopped. */
import {
  createWriteStream,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import type { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { zipEntries } from "../files/zip.ts";
import type { HttpClient, HttpResponse, RequestOptions } from "../http/client.ts";
import { HttpError } from "../http/errors.ts";
import { errorFor, refusal } from "./refusals.ts";

export interface BulkDownload {
  out: string;
  bytes: number;
  /** How much was already there from an earlier attempt. */
  resumedFrom: number;
}

export async function downloadArchive(
  http: HttpClient,
  url: URL,
  request: RequestOptions,
  out: string,
  onProgress: (bytes: number, total?: number) => void,
): Promise<BulkDownload> {
  const part = `${out}.part`;
  // The archive is rebuilt daily, and half of one edition must never be joined to half of the next.
  const editionFile = `${part}-edition`;
  const sizeOfPart = (): number => (existsSync(part) ? statSync(part).size : 0);
  const edition = (): string | undefined =>
    (existsSync(editionFile) && readFileSync(editionFile, "utf8")) || undefined;
  const discardPart = (): void => {
    for (const file of [part, editionFile]) rmSync(file, { force: true });
  };
  const resumption = (): RequestOptions["headers"] =>
    edition() && sizeOfPart() > 0 ? { range: `bytes=${sizeOfPart()}-`, "if-range": edition() } : {};

  let resumedFrom: number | undefined;
  const consume = async ({ status, headers }: HttpResponse, body: Readable): Promise<void> => {
    if (headers["content-type"]?.includes("html"))
      throw refusal(url, "a web page came in place of the archive");
    const served = headers.etag && !headers.etag.startsWith("W/") ? headers.etag : headers["last-modified"];
    const start = status === 206 ? Number(/^bytes (\d+)-/.exec(headers["content-range"] ?? "")?.[1]) : 0;
    if (status === 206 && (start !== sizeOfPart() || (served ?? edition()) !== edition())) {
      discardPart();
      throw new Error("the part sent does not continue the part held");
    }
    if (status === 200) discardPart();
    writeFileSync(editionFile, served ?? edition() ?? "");
    resumedFrom = Math.min(resumedFrom ?? start, start);
    const total = start + Number(headers["content-length"]) || undefined;
    const file = createWriteStream(part, { flags: "a", flush: true });
    body.on("data", () => onProgress(start + file.bytesWritten, total));
    await pipeline(body, file);
  };

  mkdirSync(dirname(out), { recursive: true });
  const fetchRest = (): Promise<HttpResponse> =>
    http.get(url, {
      ...request,
      consume,
      // Read afresh for each retry, when more of the file is held.
      get headers(): RequestOptions["headers"] {
        return { ...request.headers, ...resumption() };
      },
    });
  const response = await fetchRest();
  // 416 means that nothing lies beyond the part, as after a kill just before the rename.
  if (![200, 206, 416].includes(response.status))
    throw response.status === 404
      ? new HttpError(url, "there is no such archive (HTTP 404)")
      : errorFor(response);
  try {
    for await (const _ of zipEntries(part)) break;
  } catch {
    discardPart();
    throw new HttpError(url, "what came is not a whole ZIP archive. Run again to start afresh.");
  }
  const bytes = sizeOfPart();
  renameSync(part, out);
  discardPart();
  return { out, bytes, resumedFrom: resumedFrom ?? bytes };
}
