/** Decides what each reader has still to be told. */
import { documentById, type StoredDocument } from "../../connectors/store/documents/documents.ts";
import { currentId } from "../../connectors/store/documents/successions.ts";
import { withdrawalsIn } from "../../connectors/store/documents/withdrawals.ts";
import {
  type NewsState,
  openNews,
  standingIn,
  toldForerunners,
} from "../../connectors/store/monitoring/news.ts";
import type { Store } from "../../connectors/store/store.ts";
import { byScore, type DigestEntry } from "../../transforms/digest/digest.ts";
import { isUpdate, type Standing } from "../../transforms/digest/standing.ts";
import { isDraft } from "../../transforms/records/identity.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { asKind, type Described, entriesFor } from "./entries.ts";
import type { Reader } from "./readers.ts";

export interface News {
  document: StoredDocument;
  /** `deepened`: it has more text than when it was told. `none`: there is nothing to say, as it was replaced or withdrawn unseen. */
  event: "issued" | "deepened" | "withdrawn" | "none";
  isWithdrawn: boolean;
  wasProvisional: boolean;
  /** Its own id, and any that it was told under before it had its number. */
  toldAs: string[];
}

export function pendingNews(store: Store): News[] {
  const withdrawals = withdrawalsIn(store, LEGISLATION);
  return openNews(store).flatMap(({ id, state }): News[] => {
    const isWithdrawn = withdrawals.has(id);
    const document = isWithdrawn && state === "withdrawn" ? undefined : documentById(store, LEGISLATION, id);
    if (!document) return [];
    // A draft and the instrument made from it are two pieces of news. A mere change of number is not.
    const forerunners = toldForerunners(store, id).filter((earlier) => !isDraft(earlier.id));
    const before = state === "untold" ? (forerunners[0]?.state ?? state) : state;
    const event = currentId(store, id) === id ? eventOf(before, isWithdrawn) : "none";
    const toldAs = [id, ...forerunners.map((earlier) => earlier.id)];
    return [{ document, event, isWithdrawn, wasProvisional: before === "provisional", toldAs }];
  });
}

/** `instruments` describes the documents of the news that has something to say. */
export function untoldEntries(
  store: Store,
  reader: Reader,
  news: readonly News[],
  instruments: readonly Described[],
): DigestEntry[] {
  const newsOf = new Map(news.map((item) => [item.document.id, item]));
  const standingOf = (id: string): Standing | undefined =>
    newsOf
      .get(id)
      ?.toldAs.map((told) => standingIn(store, reader.profile, told))
      .find(Boolean);
  const isWithdrawal = ({ document }: Described): boolean => newsOf.get(document.id)?.event === "withdrawn";
  const standing = entriesFor(
    reader,
    instruments.filter((one) => !isWithdrawal(one)),
  ).flatMap((entry) => {
    const { event, wasProvisional } = newsOf.get(entry.id) as News;
    if (event === "issued") return entry;
    return isUpdate(entry, standingOf(entry.id), wasProvisional) ? asKind(entry, "update") : [];
  });
  // Whoever was told of an instrument hears of its withdrawal, though their profile may have changed since.
  const withdrawn = instruments
    .filter(isWithdrawal)
    .flatMap((one) =>
      entriesFor(standingOf(one.document.id) ? { ...reader, filter: undefined } : reader, [one]),
    );
  return [...standing, ...withdrawn.map((entry) => asKind(entry, "withdrawn"))].sort(byScore);
}

function eventOf(before: NewsState, isWithdrawn: boolean): News["event"] {
  if (isWithdrawn) return before === "untold" ? "none" : "withdrawn";
  return before === "untold" || before === "withdrawn" ? "issued" : "deepened";
}
