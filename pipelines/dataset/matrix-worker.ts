import { workerData } from "piscina";
import type { MatrixLines } from "../../connectors/outputs/matrix-market.ts";
import { matrixRows } from "./matrix-rows.ts";

export function runTask(task: string): MatrixLines {
  return matrixRows(workerData, JSON.parse(task));
}
