/** A reader's verdicts. Each is a grade, which the digest also acts on at once. */
import { collectionsIn, documentById, keyOf } from "../../connectors/store/documents/documents.ts";
import { saveGrade, withdrawGrade } from "../../connectors/store/labels/grades.ts";
import type { Store } from "../../connectors/store/store.ts";
import { GRADE_OF_VERDICT, MARK_SOURCE, type Verdict } from "../../transforms/grades/grades.ts";
import { LEGISLATION } from "../../transforms/records/records.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { distinct } from "../../transforms/values/collections.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { suggestion } from "../../transforms/values/suggestions.ts";
import {
  type CollectionOptions,
  chooseCollection,
  reading,
  requireDocument,
  writing,
} from "../runtime/job.ts";
import { marksThatApply, type StandingMark, standingMarks } from "./standing-marks.ts";

export interface MarkOptions extends CollectionOptions {
  /** Default: everyone. */
  profile?: string;
  /** The settings' profiles. A name that is not among them is refused, as its marks would move nothing. */
  profiles?: Readonly<Record<string, unknown>>;
  /** Take the mark back. */
  undo?: boolean;
}

export interface Mark {
  id: string;
  title: string | null;
  /** Null is everyone. */
  profile: string | null;
  verdict: Verdict;
}

export interface MarkResult extends Omit<Mark, "verdict"> {
  collection: string;
  /** Null once it is undone. */
  verdict: Verdict | null;
  before: Verdict | null;
}

/** Moves a document, and those like it, from the next digest on. With `undo`, the verdict may be left out. */
export function mark(
  reference: string,
  given: Verdict | undefined,
  options: MarkOptions = {},
): Promise<MarkResult> {
  return writing(options, { command: "mark", existing: true }, (store, run) => {
    const verdict = options.undo ? null : checkedVerdict(given);
    const collection = collectionOf(store, options);
    const { id, key, facts } = requireDocument(store, collection, reference);
    return store.transaction((): MarkResult => {
      const onIt = standingMarks(store, collection).filter((standing) => standing.id === id);
      const profile = chosenProfile(options, options.undo ? onIt : []) ?? null;
      const earlier = onIt.filter((standing) => standing.profile === profile);
      const whose = { source: MARK_SOURCE, grader: profile };
      for (const { markedId } of earlier.filter((standing) => !verdict || standing.markedId !== id))
        withdrawGrade(store, run, { ...whose, document: keyOf(store, collection, markedId) as number });
      if (verdict)
        saveGrade(store, run, { ...whose, document: key, grade: GRADE_OF_VERDICT[verdict], area: null });
      return {
        collection,
        id,
        title: facts.title ?? null,
        profile,
        verdict,
        before: earlier.at(-1)?.verdict ?? null,
      };
    });
  });
}

/** All of them or, given a profile, those that move its digest. */
export function listMarks(options: Omit<MarkOptions, "undo"> = {}): Promise<Mark[]> {
  return reading(options, (store) => {
    const collection = collectionOf(store, options);
    const all = standingMarks(store, collection);
    const chosen = chosenProfile(options, all);
    return (chosen === undefined ? all : marksThatApply(store, collection, chosen)).map(
      ({ id, profile, verdict }) => ({
        id,
        title: documentById(store, collection, id)?.facts.title ?? null,
        profile,
        verdict,
      }),
    );
  });
}

/** Marks are mostly for the digest, so a corpus in the same store need not be told apart. */
function collectionOf(store: Store, options: MarkOptions): string {
  const isForDigest = options.corpus === undefined && collectionsIn(store).includes(LEGISLATION);
  return isForDigest ? LEGISLATION : chooseCollection(store, options);
}

function checkedVerdict(given: string | undefined): Verdict {
  const verdict = given?.trim().toLowerCase();
  if (verdict === "important" || verdict === "noise") return verdict;
  const problem = given === undefined ? "The verdict is missing" : `"${given}" is not a verdict`;
  throw new UsageError(`${problem}. Write important or noise, or --undo to take a mark back.`);
}

/** As the settings spell it. A profile that has left the settings is still known by its marks. */
function chosenProfile(
  { profile, profiles = {} }: MarkOptions,
  marks: readonly StandingMark[],
): string | undefined {
  if (profile === undefined) return undefined;
  const names = distinct([...Object.keys(profiles), ...marks.flatMap((standing) => standing.profile ?? [])]);
  const name = names.includes(profile) ? profile : names.find((known) => nameKey(known) === nameKey(profile));
  if (name !== undefined) return name;
  const advice = names.length > 0 ? suggestion(profile, names) : 'Add it under "profiles" in the settings.';
  throw new UsageError(`There is no profile "${profile}". ${advice}`);
}
