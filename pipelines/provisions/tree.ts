import { treeMatrix, treesOf } from "../../models/coders/coders.ts";
import { sortedEntries, type TreeNode } from "../../models/solvers/cart.ts";
import { rowsWhere } from "../../transforms/matrix/sparse.ts";
import { soughtLabels } from "../../transforms/provisions/codebook.ts";
import { compilePatterns } from "../../transforms/provisions/patterns.ts";
import { nameKey } from "../../transforms/text/text.ts";
import { UsageError } from "../../transforms/values/errors.ts";
import { reading } from "../runtime/job.ts";
import type { ProvisionOptions } from "./import.ts";
import { loadLabelled, taskOf } from "./task.ts";
import { coderSettings } from "./train.ts";

export interface TreeOptions extends ProvisionOptions {
  /** How many splits deep to print. Default: 6. */
  depth?: number;
}

const DEFAULT_DEPTH = 6;

/** The lines of one dimension's CART, fitted to every label in the set. */
export async function provisionTree(dimensionName: string, options: TreeOptions = {}): Promise<string[]> {
  const { set, depth = DEFAULT_DEPTH } = options;
  const { codebook, rows, patterns } = await reading(options, (store) => ({
    ...loadLabelled(store, set),
    ...coderSettings(store, set),
  }));
  const place = codebook.findIndex(({ name }) => nameKey(name) === nameKey(dimensionName));
  if (place < 0)
    throw new UsageError(
      `There is no dimension "${dimensionName}". There are: ${codebook.map(({ name }) => name).join(", ")}.`,
    );
  const { task, columnName } = taskOf(codebook, rows, await compilePatterns(patterns));
  const target = task.targets[place];
  const coded = rowsWhere(rows.length, (row) => target.isCoded[row] === 1);
  const labels = soughtLabels(codebook[place]).map(({ name }) => name);
  return treesOf(
    target,
    sortedEntries(treeMatrix(task.design, rowsWhere(rows.length)), coded),
    coded,
  ).flatMap((tree, i) => {
    const classes = target.isExclusive ? labels : ["other", labels[i]];
    const linesOf = ({ counts, split }: TreeNode, condition: string, level: number): string[] => {
      const tally = counts
        .flatMap((count, label) => (count > 0 ? `${classes[label]} ${count}` : []))
        .join(", ");
      const line = `${"│ ".repeat(level)}${condition}: ${tally}`;
      if (!split || level === depth) return [split ? `${line} …` : line];
      const [name, threshold] = [columnName(split.column), split.threshold.toFixed(3)];
      return [
        line,
        ...linesOf(split.above, `${name} > ${threshold}`, level + 1),
        ...linesOf(split.atMost, `${name} ≤ ${threshold}`, level + 1),
      ];
    };
    return linesOf(tree, codebook[place].name, 0);
  });
}
