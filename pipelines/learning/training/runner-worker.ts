/** Does one input of a learner's parallel work. */
import { workerData } from "piscina";

const { module, name, shared } = workerData;
const loading = import(module);

export async function runTask(input: unknown): Promise<unknown> {
  return (await loading)[name](shared, input);
}
