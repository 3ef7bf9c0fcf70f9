/** Inputs of other shapes than the benchmark corpora, made from the shared data when they are needed. */
import { join } from "node:path";
import { seededRandom, uniform } from "../../models/solvers/random.ts";
import { CATALOGUE, corpus, rowsOf, SHARED } from "./harness.ts";

export const REUTERS_PERIODS = ["--train", "2001", "--test", "2002"];

/** One topic as a corpus, with only a share of its training positives shown. The two years stand for the split. */
export function reuters(topic, shown) {
  const random = seededRandom("reuters", topic, shown);
  return rowsOf(join(SHARED, "data/validation/reuters.jsonl.gz")).map(({ id, split, topics, text }) => {
    const truth = topics.includes(topic);
    const isTest = split === "test";
    return {
      id: `${id}`,
      year: isTest ? 2002 : 2001,
      text,
      truth,
      positive: truth && (isTest || uniform(random) < shown),
    };
  });
}

/** The training rows of `assessed` in turn, each lengthened by summaries of other instruments and by news stories. */
export function paddedCorpus(count, summariesEach, storiesEach = 0) {
  const random = seededRandom("padding");
  const summaries = rowsOf(CATALOGUE).flatMap(({ summary }) => summary || []);
  const rows = rowsOf(corpus("assessed")).filter(({ year }) => year <= 2013);
  const stories = reuters("", 0).map(({ text }) => text);
  const picks = (texts, length) =>
    Array.from({ length }, () => texts[Math.floor(uniform(random) * texts.length)]);
  return Array.from({ length: count }, (_, i) => {
    const { year, title, text, features, truth } = rows[i % rows.length];
    const padded = [text, ...picks(summaries, summariesEach), ...picks(stories, storiesEach)].join(" ");
    return {
      id: `row-${i}`,
      year,
      title,
      text: padded,
      features,
      positive: truth && uniform(random) < 1 / 3,
    };
  });
}

/** The training rows of `assessed` in turn, with their labels. One word in five is swapped, so that no two are alike. */
export function variedCorpus(count) {
  const random = seededRandom("variation");
  const rows = rowsOf(corpus("assessed")).filter(({ year }) => year <= 2013);
  const words = rows.flatMap(({ text }) => text.split(" "));
  const vary = (word) => (uniform(random) < 0.2 ? words[Math.floor(uniform(random) * words.length)] : word);
  return Array.from({ length: count }, (_, i) => {
    const row = rows[i % rows.length];
    return { ...row, id: `row-${i}`, text: row.text.split(" ").map(vary).join(" ") };
  });
}
