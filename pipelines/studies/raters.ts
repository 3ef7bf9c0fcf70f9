/** Appendix I: expert ratings, alone or against a model. */

import { documentById } from "../../connectors/store/documents/documents.ts";
import { resolveReference } from "../../connectors/store/documents/successions.ts";
import type { RatingTable } from "../../connectors/tables/ratings.ts";
import { type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { counted } from "../../transforms/text/text.ts";
import { whyUnscored } from "../learning/scorer.ts";
import { type Aggregates, reliability } from "./reliability.ts";
import type { Subject } from "./subject.ts";
import { validation } from "./validation.ts";

export function ratersStudy(table: RatingTable, subject?: Subject): Study {
  const { parts, aggregates } = reliability(table);
  const items = table.ratings.map((_, item) => ({
    item: table.ids?.[item] ?? item + 1,
    ...Object.fromEntries(Object.entries(aggregates).map(([name, scores]) => [name, scores[item]])),
  }));
  const comparison =
    subject && table.ids
      ? againstModel(subject, table.ids, aggregates)
      : [
          {
            notes: [
              `Left out: the comparison with a model, as there is no ${table.ids ? "store" : "id column"}.`,
            ],
          },
        ];
  return studyOf("raters", "Expert raters", [
    { notes: table.ignored.length > 0 ? [`Not read as raters: ${table.ignored.join(", ")}.`] : [] },
    ...parts,
    ...comparison,
    { tables: [{ ...tableOf("items", "Each item's scores", items), isData: true }] },
  ]);
}

function againstModel(
  { store, collection, scorer }: Subject,
  references: readonly string[],
  aggregates: Aggregates,
): Partial<Study>[] {
  const { card } = scorer;
  const documents = references.map((reference) => {
    const document = documentById(
      store,
      collection,
      resolveReference(store, collection, reference)?.id ?? "",
    );
    return document && !whyUnscored(document, card) ? document : undefined;
  });
  const scores = scorer.scores(documents.filter((document) => document !== undefined)).values();
  const verdicts = documents.map(
    (document) => document && { document, significant: (scores.next().value ?? 0) >= card.cutoff },
  );
  const lacking = references.filter((_, item) => !documents[item]);
  return [
    {
      notes:
        lacking.length > 0
          ? [`${card.name} has no verdict on ${counted(lacking.length, "item")}, such as "${lacking[0]}".`]
          : [],
    },
    validation(aggregates, verdicts),
  ];
}
