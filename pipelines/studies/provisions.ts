/** The slides' counts of each jurisdiction's corpus, and their histograms of labels. */
import { type Figure, fileNameOf, type Study, studyOf, tableOf } from "../../transforms/outputs/study.ts";
import { type Dimension, isRelevance, type LabelledProvision } from "../../transforms/provisions/codebook.ts";
import { lemmatise, splitLemmas } from "../../transforms/text/lemmas.ts";
import { distinct, groupedBy } from "../../transforms/values/collections.ts";

export function provisionsStudy(
  codebook: readonly Dimension[],
  provisions: readonly LabelledProvision[],
): Study {
  const jurisdictions = [...groupedBy(provisions, ({ jurisdiction }) => jurisdiction || "unnamed")];
  const relevance = codebook.find(isRelevance);
  const corpora = jurisdictions.map(([jurisdiction, own]) => ({
    jurisdiction,
    documents: distinct(own.map(({ document }) => document)).length,
    kilobytes: Math.round(own.reduce((bytes, { text }) => bytes + Buffer.byteLength(text), 0) / 1000),
    provisions: own.length,
    ...(relevance && { relevant: countWith(own, relevance.name, relevance.labels[0].name) }),
    lemmas: distinct(own.flatMap(({ text }) => splitLemmas(lemmatise(text)))).length,
  }));
  const histograms = codebook.map(({ name: dimension, labels }) => ({
    dimension,
    rows: labels.flatMap(({ name: label }) =>
      jurisdictions.map(([jurisdiction, own]) => ({
        dimension,
        label,
        jurisdiction,
        provisions: countWith(own, dimension, label),
      })),
    ),
  }));
  const totals = codebook.flatMap(({ name: dimension, labels }) =>
    labels.map(({ name: label }) => ({
      dimension,
      label,
      provisions: countWith(provisions, dimension, label),
    })),
  );
  return studyOf("labelled", "Labelled provisions", [
    {
      notes: ["Lemmas are counted once each, without numbers and single letters, as the coders see them."],
      tables: [
        tableOf("corpora", "Each jurisdiction", corpora),
        tableOf("labels", "Each label", totals),
        {
          ...tableOf(
            "histograms",
            "Each label in each jurisdiction",
            histograms.flatMap(({ rows }) => rows),
          ),
          isData: true,
        },
      ],
      figures: histograms.map(
        ({ dimension, rows }, place): Figure => ({
          name: `${place + 1}-${fileNameOf(dimension)}`,
          title: `Labels: ${dimension}`,
          kind: "rows",
          yLabel: "Provisions",
          points: rows.map(({ jurisdiction, label, provisions }) => ({
            series: jurisdiction,
            x: label,
            y: provisions,
          })),
        }),
      ),
    },
  ]);
}

function countWith(provisions: readonly LabelledProvision[], dimension: string, label: string): number {
  return provisions.filter(({ labels }) => labels[dimension]?.includes(label)).length;
}
