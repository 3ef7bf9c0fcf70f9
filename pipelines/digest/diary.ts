/** What is about to come into force, whenever it was issued. */
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { currentId } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import { idsPerhapsCommencing } from "../../connectors/store/monitoring/digest-lookups.ts";
import type { Store } from "../../connectors/store/store.ts";
import { commencementOf } from "../../transforms/digest/description.ts";
import { type DiaryEntry, type DigestEntry, isHighlighted } from "../../transforms/digest/digest.ts";
import { DEFAULT_TYPES, isDraft, partsOf } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { compareText } from "../../transforms/text/text.ts";
import { addDays } from "../../transforms/values/dates.ts";

const DIARY_DAYS = 14;

/** The instruments that stand, of the types followed, among these. */
export function standingDocuments(
  store: Store,
  ids: readonly string[],
  types: readonly string[] = DEFAULT_TYPES,
): StoredDocument[] {
  const withdrawals = withdrawalsIn(store, LEGISLATION);
  return ids
    .filter((id) => types.includes(partsOf(id).type) && !withdrawals.has(id) && currentId(store, id) === id)
    .flatMap((id) => documentById(store, LEGISLATION, id) ?? []);
}

/** Made instruments that were issued by one day, and have a stage between two others. */
export function commencingBetween(
  store: Store,
  { first, last, issuedBy }: { first: string; last: string; issuedBy: string },
  types?: readonly string[],
): StoredDocument[] {
  const ids = idsPerhapsCommencing(store, first, last, issuedBy).filter((id) => !isDraft(id));
  return standingDocuments(store, ids, types).filter((document) => commencesBetween(document, first, last));
}

export function commencesBetween({ facts }: StoredDocument, first: string, last: string): boolean {
  return commencementOf(facts).some(({ date }) => date !== null && date >= first && date <= last);
}

export function lastDayOfDiary(today: string): string {
  return addDays(today, DIARY_DAYS);
}

/** The whole digest keeps to what is worth reading. A profile has already chosen what matters to it. */
export function diaryOf(entries: readonly DigestEntry[], today: string): DiaryEntry[] {
  const last = lastDayOfDiary(today);
  return entries
    .filter((entry) =>
      entry.unchecked ? entry.unchecked.length === 0 && !entry.temporary : isHighlighted(entry),
    )
    .flatMap(({ id, title, link, citation, commencement }) =>
      commencement.flatMap(({ date, provisions }) =>
        date !== null && date >= today && date <= last
          ? { date, id, title, link, citation, staged: commencement.length > 1 || provisions !== undefined }
          : [],
      ),
    )
    .sort((a, b) => compareText(a.date, b.date));
}
