/** The days on which each reader's instruments come into force, for the calendar and the digest's diary. */
import type { Store } from "../../connectors/store/store.ts";
import { describe } from "../../transforms/digest/description.ts";
import type { DiaryEntry } from "../../transforms/digest/digest.ts";
import type { Dated } from "../../transforms/digest/formats/calendar.ts";
import { addDays } from "../../transforms/values/dates.ts";
import { commencesBetween, commencingBetween, diaryOf, lastDayOfDiary } from "./diary.ts";
import { type Described, describeAll, entriesFor } from "./entries.ts";
import type { Audience, Reader } from "./readers.ts";

interface Dates {
  calendar: Dated[];
  diary: DiaryEntry[];
}

const PAST_DAYS_IN_CALENDAR = 90;
const END_OF_TIME = "9999-12-31";

export function datesOf(
  store: Store,
  audience: Audience,
  today: string,
  types?: readonly string[],
): (reader: Reader) => Dates {
  const all = commencingBetween(
    store,
    { first: addDays(today, -PAST_DAYS_IN_CALENDAR), last: END_OF_TIME, issuedBy: END_OF_TIME },
    types,
  );
  let described: Described[] | undefined;
  return (reader) => {
    if (reader.filter) {
      described ??= describeAll(store, audience, all);
      const calendar = entriesFor(reader, described).filter(({ unchecked }) => !unchecked?.length);
      return { calendar, diary: diaryOf(calendar, today) };
    }
    // The whole calendar takes every instrument, so only those in the diary need the model.
    const soon = all.filter((document) => commencesBetween(document, today, lastDayOfDiary(today)));
    return {
      calendar: all.map((document) => ({
        id: document.id,
        title: document.facts.title ?? null,
        ...describe(document),
      })),
      diary: diaryOf(entriesFor(reader, describeAll(store, audience, soon)), today),
    };
  };
}
