/** Does one input of a learner's parallel work. */
import { workerData } from "piscina";

const { module, name, shared } = workerData;
const run: (shared: unknown, input: unknown) => unknown = (await import(module))[name];

export default function runOne(input: unknown): unknown {
  return run(shared, input);
}
