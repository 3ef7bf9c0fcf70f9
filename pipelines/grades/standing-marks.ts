/** The marks that stand in a store. */
import { replacements } from "../../connectors/store/documents/successions.ts";
import { gradesFrom } from "../../connectors/store/labels/grades.ts";
import type { Store } from "../../connectors/store/store.ts";
import { MARK_SOURCE, type Verdict, verdictOf } from "../../transforms/grades/grades.ts";

export interface StandingMark {
  /** The document that counts now. */
  id: string;
  /** The one that was marked, which may be a draft that has since been made. */
  markedId: string;
  /** Null is everyone. */
  profile: string | null;
  verdict: Verdict;
}

export function standingMarks(store: Store, collection: string): StandingMark[] {
  const marks = gradesFrom(store, collection, MARK_SOURCE);
  const replaced = marks.length > 0 ? replacements(store, collection) : undefined;
  return marks.map(({ id, grader, grade }) => ({
    id: replaced?.get(id) ?? id,
    markedId: id,
    profile: grader,
    verdict: verdictOf(grade),
  }));
}

/** Everyone's marks and the profile's. Where both have marked a document, the profile's verdict holds. */
export function marksThatApply(store: Store, collection: string, profile?: string): StandingMark[] {
  const marks = standingMarks(store, collection);
  const inOrder = [null, profile].flatMap((whose) => marks.filter((mark) => mark.profile === whose));
  return [...new Map(inOrder.map((mark) => [mark.id, mark])).values()];
}
