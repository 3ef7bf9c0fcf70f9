/** Entries of the Publication Log, which has one for each file published or withdrawn. */

import { idInAddress } from "../records/identity.ts";
import type { InstrumentRecord } from "../records/records.ts";
import { parseDate, parseInstant } from "../values/dates.ts";
import { childAt, textOf, type XmlElement } from "../xml/tree.ts";
import { englishIn } from "./atom.ts";
import { successionIn } from "./publisher-metadata.ts";

export interface LogEvent {
  /** With `item`, its identity: one event can be listed under two items. */
  event: string;
  item: string;
  /** A UTC instant. */
  at: string;
  /** Undefined when it is not about the text of a statutory instrument as made. */
  change?: TextChange;
}

interface TextChange {
  kind: "issued" | "published" | "withdrawn";
  /** False for the scan of an old instrument, which brings no text. */
  mayBringText: boolean;
  record: InstrumentRecord;
}

const REVISED_VERSION = /\/(?:\d{4}-\d\d-\d\d|prospective)(?:\/|$)/;

/** Undefined for an entry without an id or a time. */
export function readLogEvent(entry: XmlElement): LogEvent | undefined {
  const text = (name: string): string | undefined => textOf(childAt(entry, name));
  const [event, item = "", at] = [text("id"), text("identifier"), parseInstant(text("updated"))];
  if (!event || !at) return undefined;
  const id = idInAddress(item);
  const isAboutText = ["legislation", "draft"].includes(text("ContentType") ?? "");
  if (!id || !isAboutText || REVISED_VERSION.test(text("Document") ?? "")) return { event, item, at };

  const isWithdrawal = text("Event") === "withdrawn";
  const isNewToSite = !isWithdrawal && text("New") === "true";
  const isOld = text("NewlyIssued") === "false";
  const isIssued = isNewToSite && !isOld;
  const record: InstrumentRecord = {
    id,
    form: "log",
    revised: false,
    modified: at,
    // The day as the publisher wrote it, which is the day in the UK.
    facts: {
      title: englishIn(childAt(entry, "title")),
      published: isIssued ? parseDate(text("updated")) : undefined,
    },
    ...successionIn(entry),
  };
  const kind = isWithdrawal ? "withdrawn" : isIssued ? "issued" : "published";
  return {
    event,
    item,
    at,
    change: { kind, mayBringText: !(isNewToSite && isOld && text("Format") === "pdf"), record },
  };
}
