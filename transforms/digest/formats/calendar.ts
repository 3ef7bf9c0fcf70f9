import { createRequire } from "node:module";
import { isDraft, linkTo } from "../../records/identity.ts";
import { tidy } from "../../text/text.ts";
import { addDays } from "../../values/dates.ts";
import type { Description } from "../description.ts";

export interface Dated extends Pick<Description, "citation" | "summary" | "commencement" | "temporary"> {
  id: string;
  title: string | null;
}

/**
 * An all-day event for each day on which an instrument comes into force. An event's id is its instrument and
 * stage, so a corrected date moves the event. A draft's dates are not yet law, and are left out.
 */
export function calendarOf(instruments: readonly Dated[], profile: string | null, writtenAt: string): string {
  // Loaded only now, and without waiting, as the other formats have no use for it.
  const { ICalCalendar, ICalEventTransparency }: typeof import("ical-generator") = createRequire(
    import.meta.url,
  )("ical-generator");
  const calendar = new ICalCalendar({
    name: `Statutory instruments coming into force${profile ? ` for ${profile}` : ""}`,
    prodId: { company: "sigleg", product: "digest", language: "EN" },
  });
  for (const { id, title, citation, summary, commencement, temporary } of instruments) {
    if (temporary || isDraft(id)) continue;
    for (const [stage, { date, provisions }] of commencement.entries()) {
      if (!date) continue;
      const isPart = commencement.length > 1 || provisions !== undefined;
      calendar.createEvent({
        id: `${id.replaceAll("/", "-")}-stage-${stage + 1}@sigleg`,
        allDay: true,
        start: new Date(date),
        end: new Date(addDays(date, 1)),
        stamp: new Date(writtenAt),
        summary: `In force${isPart ? " in part" : ""}: ${tidy(title ?? id)}`,
        description: [provisions ? `${citation}: ${provisions}` : citation, summary, linkTo(id)]
          .flatMap((line) => (line ? tidy(line) : []))
          .join("\n"),
        url: linkTo(id),
        transparency: ICalEventTransparency.TRANSPARENT,
      });
    }
  }
  return `${calendar.toString()}\r\n`;
}
