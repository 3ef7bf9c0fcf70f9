import { workerData } from "piscina";
import { type FittedCell, fitCell, type ImpactCell } from "../../../models/learners/impact.ts";

export default function fitOneCell(cell: ImpactCell): FittedCell | undefined {
  return fitCell(workerData, cell);
}
