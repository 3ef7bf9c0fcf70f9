import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { workspace } from "../../support/workspace.ts";

const POOL = new URL("../../../pipelines/runtime/pool.ts", import.meta.url);

it("a reader that fails while results are on their way gets its own error, and no crash", async () => {
  const space = workspace();
  const worker = pathToFileURL(
    space.write(
      "worker.mjs",
      "export const runTask = (task) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, task % 3);",
    ),
  );
  const program = space.write(
    "program.mjs",
    `import { mapOnThreads } from "${POOL}";
    for (let round = 0; round < 5; round++) {
      try {
        let taken = 0;
        for await (const _ of mapOnThreads(Array(400).keys(), { worker: new URL("${worker}"), threads: 2, ahead: 4 })) {
          if (++taken < 50 + round) continue;
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50);
          throw new Error("full");
        }
      } catch (error) {
        console.log(error.message);
      }
    }`,
  );
  expect(
    await space.start(process.execPath, ["--import", import.meta.resolve("tsx"), program]).ended,
  ).toMatchObject({
    code: 0,
    stdout: "full\n".repeat(5),
    stderr: "",
  });
});
