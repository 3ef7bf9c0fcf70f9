import { counted, grouped } from "../../../transforms/text/text.ts";
import type { RefreshResult, WorkLeft } from "../../index.ts";
import { ledgerText } from "./ledger.ts";

/** At the publisher's crawl delay. */
const REQUESTS_A_MINUTE = 12;
const REQUESTS_PER_LOG_DAY = 8;
const REQUESTS_PER_LISTING = 2;

export function refreshText(result: RefreshResult): string {
  const { requests, pending, digestDir } = result;
  return [
    ledgerText(result),
    `${counted(requests, "request")}; ${grouped(pending)} pending. The digest's files are in ${digestDir}.`,
    workLeftText(result),
  ]
    .filter(Boolean)
    .join("\n");
}

/** Empty when nothing is left. */
export function workLeftText({ logDaysLeft, listingsLeft, corrections, backlog }: WorkLeft): string {
  const parts = [
    logDaysLeft > 0 && `${counted(logDaysLeft, "day")} of the log`,
    listingsLeft > 0 && counted(listingsLeft, "listing"),
    corrections > 0 && counted(corrections, "corrected text"),
    backlog > 0 && `${counted(backlog, "text")} to backfill`,
  ].filter(Boolean);
  if (parts.length === 0) return "";
  const requests =
    logDaysLeft * REQUESTS_PER_LOG_DAY + listingsLeft * REQUESTS_PER_LISTING + corrections + backlog;
  const minutes = Math.ceil(requests / REQUESTS_A_MINUTE);
  const time = minutes < 120 ? counted(minutes, "minute") : counted(Math.round(minutes / 60), "hour");
  return `Left for later refreshes: ${parts.join(", ")}. That is about ${time} of fetching.`;
}
