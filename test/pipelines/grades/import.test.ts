import { importGrades } from "sigleg";
import { expect, it } from "vitest";
import { gradedInstruments, storeOf } from "../../support/graded.ts";

const standing = (space) =>
  space
    .query(
      "SELECT id, grader, grade, area FROM grades JOIN documents ON key = document WHERE withdrawn_in_run IS NULL ORDER BY 1, 2",
    )
    .map(Object.values);

it("reads grades as people type them, and accounts for every row", async () => {
  const space = await storeOf(gradedInstruments(2031));
  const path = space.write(
    "grades.csv",
    `Our invented grades

Instrument;Grade (0-4);Practice Area
SI 2031/1;4;Employment
https://www.legislation.gov.uk/uksi/2031/2/made;2,5;Financial Services
uksi/2031/3;0;
uksi/2031/4;;tax
uksi/2031/5;5;tax
uksi/2031/6;high;tax
uksi/2031/999;1;tax
uksi/2031/1;3;employment
uksi/2031/3;0;
`,
  );
  const result = await importGrades(path, space.job);
  expect(result).toMatchObject({ read: 9, added: 3, unchanged: 1, skipped: 1, failed: 4 });
  expect(result.failures.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
    '8 "5" is not a grade from 0 to 4',
    '9 "high" is not a grade from 0 to 4',
    '10 "uksi/2031/999" is not in the store',
    expect.stringContaining("11 line 4 gives uksi/2031/1 another grade"),
  ]);
  expect(standing(space)).toEqual([
    ["uksi/2031/1", null, 4, "employment"],
    ["uksi/2031/2", null, 2.5, "financial-services"],
    ["uksi/2031/3", null, 0, null],
  ]);
  expect(await importGrades(path, space.job)).toMatchObject({ added: 0, updated: 0, unchanged: 4 });
});

it("keeps the history of a corrected file, and asks before it loses a row", async () => {
  const space = await storeOf(gradedInstruments(2031));
  const path = space.write(
    "grades.csv",
    "id,grade,grader\nuksi/2031/1,4,Ann\nuksi/2031/1,2,Bo\nuksi/2031/2,1,Ann\n",
  );
  await importGrades(path, space.job);
  space.write("grades.csv", "id,grade,grader\nuksi/2031/1,3,Ann\nuksi/2031/1,2,Bo\n");
  await expect(importGrades(path, space.job)).rejects.toThrow("--replace");
  expect(await importGrades(path, { ...space.job, replace: true })).toMatchObject({
    updated: 1,
    unchanged: 1,
    withdrawn: 1,
  });
  expect(standing(space)).toEqual([
    ["uksi/2031/1", "Ann", 3, null],
    ["uksi/2031/1", "Bo", 2, null],
  ]);
  expect(space.query("SELECT grade FROM grades WHERE withdrawn_in_run IS NOT NULL")).toEqual([
    { grade: 4 },
    { grade: 1 },
  ]);
});

it("refuses a table without grades", async () => {
  const space = await storeOf(gradedInstruments(2031));
  await expect(importGrades(space.write("ids.csv", "id,note\nuksi/2031/1,x\n"), space.job)).rejects.toThrow(
    /ids\.csv.*grade/,
  );
});
