import { ingest, search } from "sigleg";
import { expect, it } from "vitest";
import { clml } from "../../support/invented.ts";
import { workspace } from "../../support/workspace.ts";

it("search keeps to a period and a practice area", async () => {
  const instrument = (id, title, note) => [
    `${id}.xml`,
    clml({ id, title, note: `${note} This is invented.` }),
  ];
  const space = workspace(
    Object.fromEntries([
      instrument(
        "uksi/2031/1",
        "The National Minimum Wage (Kites) Regulations 2031",
        "Employers must pay workers more.",
      ),
      instrument(
        "uksi/2032/1",
        "The Maternity Leave (Kites) Regulations 2032",
        "Employees gain leave from their employer.",
      ),
      instrument(
        "uksi/2032/2",
        "The Value Added Tax (Kites) Order 2032",
        "Supplies are zero-rated for value added tax.",
      ),
    ]),
  );
  await ingest([space.path("uksi")], space);
  const found = async (options) =>
    (await search("kites", { db: space.db, ...options })).map(({ id }) => id).sort();
  expect(await found({ years: "2032" })).toEqual(["uksi/2032/1", "uksi/2032/2"]);
  expect(await found({ area: "Employment" })).toEqual(["uksi/2031/1", "uksi/2032/1"]);
  expect(await found({ area: "employment", years: "2032" })).toEqual(["uksi/2032/1"]);
  await expect(found({ area: "emploiment" })).rejects.toThrow('Did you mean "employment"?');
});
