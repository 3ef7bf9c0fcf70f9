import { expect, it } from "vitest";
import { getCursor } from "../../../connectors/store/cursors.ts";
import { Store } from "../../../connectors/store/store.ts";
import { runSource } from "../../../pipelines/runtime/run-source.ts";
import { emptyLedger } from "../../../transforms/records/ledger.ts";
import { workspace } from "../../support/workspace.ts";

const pages = {
  name: "pages",
  async *read(last = 0) {
    for (let page = last + 1; page <= 3; page++) {
      const readings = [
        { status: "read", record: page, source: "site" },
        { status: "skipped", reason: "an advert", source: "site" },
        { status: "failed", reason: "torn", source: "site", line: page },
      ];
      yield { readings, state: page };
    }
  },
};

function opened() {
  const store = Store.forWriting(workspace().db);
  store.run("CREATE TABLE kept (page)");
  const save = (_, __, records) =>
    records.map(({ record }) => {
      store.run("INSERT INTO kept VALUES (?)", record);
      return "added";
    });
  const count = (table) => store.all(`SELECT 1 FROM ${table}`).length;
  return { store, save, held: () => [count("kept"), count("rejects"), getCursor(store, "pages")] };
}

it("a batch's rows, rejects, state and count stand or fall together", async () => {
  const { store, save, held } = opened();
  const failing = (...given) => {
    const changes = save(...given);
    if (given[2][0].record === 2) throw new Error("the disk is full");
    return changes;
  };
  const ledger = emptyLedger();
  await expect(runSource(store, 1, pages, {}, { save: failing, ledger })).rejects.toThrow("full");
  expect([held(), ledger.read]).toEqual([[1, 1, 1], 3]);
  expect(await runSource(store, 2, pages, {}, { save })).toMatchObject({
    read: 6,
    added: 2,
    skips: { "an advert": 2 },
    failures: [{ line: 2 }, { line: 3 }],
  });
  expect(held()).toEqual([3, 3, 3]);
  store.close();
});

it("a signal stops it between batches", async () => {
  const { store, save, held } = opened();
  const controller = new AbortController();
  const stopped = runSource(store, 1, pages, controller, { save, onCommit: () => controller.abort() });
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
  expect(held()).toEqual([1, 1, 1]);
  store.close();
});
