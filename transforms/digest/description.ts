/** What a reader is told of an instrument, in the digest and the report alike. A title and a summary are enough. */
import {
  distinctRelations,
  type Related,
  relationInTitle,
  relationsIn,
  relationsInTitle,
} from "../legislation/effects/affects.ts";
import { inOrder, stagesIn } from "../legislation/effects/commencement.ts";
import { sentencesOf } from "../legislation/effects/sentences.ts";
import type { Act, Affected, KnownFacts, Stage } from "../records/facts.ts";
import { linkTo } from "../records/identity.ts";
import type { Document } from "../records/records.ts";
import { summaryOf } from "./summary.ts";
import { citationOf } from "./wording.ts";

export interface Description {
  /** As in "SI 2026/310", or "Draft". */
  citation: string;
  /** What it does, from its explanatory note. */
  summary: string | null;
  affects: Affected[];
  madeUnder: Act[];
  made: string | null;
  /** The first day of `commencement`. */
  inForce: string | null;
  commencement: Stage[];
  departments: string[];
  /** The address of its explanatory memorandum. */
  memorandum: string | null;
  /** A temporary road or flying order. */
  temporary: TemporaryKind | null;
}

export type TemporaryKind = "road" | "flying";

/** Later paragraphs of a long note go into detail that an entry has no room for. */
const PARAGRAPHS_READ = 40;
const CHARACTERS_READ = 20_000;
/** The number or letter of an item, which a note may hold on a line of its own. */
const LIST_MARKER = /^\(?(?:[a-z]{1,2}|[ivx]{1,5}|\d{1,3})[.)]?$/;
const FLYING = /\bRestrictions? o[fn] Flying\b/i;
const ROAD =
  /\bTemporary\b[^()]*\b(?:(?:Prohibitions?|Restrictions?|Suspension|Closure) of [^()]*(?:Traff?ic|Pedestrians|Cyclists|Turns|Waiting|Overtaking|Vehicles|Clearway)|Speed (?:Restriction|Limit)|Traffic (?:Restriction|Prohibition))|\b(?:Trunk Roads?|Motorways?)\b.*\(Temporary\b/i;

export function describe({ id, facts }: Pick<Document, "id" | "facts">): Description {
  const sentences = sentencesOfNote(facts);
  const title = facts.title ?? "";
  const related = relatedTo(facts, sentences).filter(
    (other) => other.id !== id && other.title !== title.replace(/^The /, ""),
  );
  const commencement = commencementOf(facts, sentences);
  return {
    citation: citationOf(id),
    summary: summaryOf(sentences),
    affects: related.filter((other): other is Affected => other.relation !== "made under"),
    madeUnder: related.flatMap(({ relation, id, title }) => (relation === "made under" ? { id, title } : [])),
    made: facts.made ?? null,
    inForce: commencement[0]?.date ?? null,
    commencement,
    departments: facts.departments ?? [],
    memorandum: memorandumOf(id, facts),
    temporary: temporaryKindOf(title),
  };
}

/** For callers that need only the dates, which are far quicker to find than the rest. */
export function commencementOf(facts: KnownFacts, sentences?: readonly string[]): Stage[] {
  if (facts.commencement?.length) return facts.commencement;
  if (facts.inForce) return [{ date: facts.inForce }];
  if (!/into (?:force|operation|effect)|commence|appoint/.test(facts.note ?? facts.summary ?? "")) return [];
  // A note also recalls what came into force before the instrument was made.
  return inOrder(stagesIn(sentences ?? sentencesOfNote(facts), facts)).filter(
    ({ date }) => date === null || date >= (facts.made ?? ""),
  );
}

export function temporaryKindOf(title: string): TemporaryKind | null {
  return FLYING.test(title) ? "flying" : ROAD.test(title) ? "road" : null;
}

/** By the operative text, the preamble, the note and last the title. */
function relatedTo(
  { title = "", affects = [], enablingActs = [] }: KnownFacts,
  sentences: readonly string[],
): Related[] {
  const inNote = relationsIn(sentences);
  // Once the note has said what an amending instrument amends, its title has nothing to add.
  const isTitleExplained = relationInTitle(title) && inNote.some(({ relation }) => relation === "amends");
  return distinctRelations([
    ...affects,
    ...enablingActs.map((act): Related => ({ ...act, relation: "made under" })),
    ...inNote,
    ...(isTitleExplained ? [] : relationsInTitle(title, sentences.slice(0, 3).join(" "))),
  ]);
}

function sentencesOfNote({ note, summary }: KnownFacts): string[] {
  const text = note || summary;
  if (!text) return [];
  const paragraphs = text.slice(0, CHARACTERS_READ).split("\n");
  return sentencesOf(paragraphs.filter((line) => !LIST_MARKER.test(line)).slice(0, PARAGRAPHS_READ));
}

/** The publisher's own page, as an address from a file could lead anywhere. */
function memorandumOf(id: string, { memoranda }: KnownFacts): string | null {
  return memoranda?.length ? `${linkTo(id)}/memorandum/contents` : null;
}
