import { digest, ingest, listMarks, mark } from "sigleg";
import { expect, it } from "vitest";
import { gradedInstruments, storeOf } from "../../support/graded.ts";
import { clml, SITE } from "../../support/invented.ts";

const profiles = { Canals: { words: ["invented"] }, Others: { words: ["invented"] } };
const [LEAVE, LANE, BELL] = [1, 5, 8];

async function reader() {
  const space = await storeOf([2030, 2031].flatMap(gradedInstruments));
  const job = { ...space.job, profiles };
  const shown = async (profile?: string) => {
    const { entries } = await digest({
      ...job,
      since: "2030-01-01",
      until: "2031-12-31",
      all: true,
      profile,
    });
    return new Map(entries.map((entry) => [entry.id, entry]));
  };
  return { space, job, shown };
}

it("a mark moves an instrument and those like it in the next digest, and can be undone", async () => {
  const { job, shown, space } = await reader();
  const before = await shown();
  expect([LANE, LEAVE].map((n) => before.get(`uksi/2030/${n}`).significant)).toEqual([false, true]);
  await mark(`SI 2030/${LANE}`, "important", job);
  await mark(`SI 2030/${LEAVE}`, "noise", job);

  const after = await shown();
  const change = (id) => after.get(id).score - before.get(id).score;
  expect([LANE, LEAVE].map((n) => after.get(`uksi/2030/${n}`).significant)).toEqual([true, false]);
  expect(after.get(`uksi/2031/${LANE + 8}`).significant).toBe(true);
  expect(change(`uksi/2031/${LEAVE + 8}`)).toBeLessThan(-0.01);
  expect(change(`uksi/2031/${BELL + 8}`)).toBeCloseTo(0, 2);

  for (const n of [LANE, LEAVE]) await mark(`uksi/2030/${n}`, undefined, { ...job, undo: true });
  expect(await shown()).toEqual(before);
  expect(space.query("SELECT grade FROM grades WHERE withdrawn_in_run IS NOT NULL")).toHaveLength(2);
});

it("a profile's mark moves its digest alone, and overrules everyone's", async () => {
  const { job, shown } = await reader();
  const id = `uksi/2030/${LANE}`;
  await mark(id, "important", job);
  expect(await mark(id, "noise", { ...job, profile: "canals" })).toMatchObject({
    profile: "Canals",
    before: null,
  });
  const verdicts = [];
  for (const profile of [undefined, "Others", "Canals"])
    verdicts.push((await shown(profile)).get(id).significant);
  expect(verdicts).toEqual([true, true, false]);
  expect(await listMarks(job)).toHaveLength(2);
  expect(await listMarks({ ...job, profile: "Canals" })).toMatchObject([{ id, verdict: "noise" }]);
  expect(await mark(id, "Noise", job)).toMatchObject({ verdict: "noise", before: "important" });
});

it("refuses a verdict, an instrument or a profile that it does not know", async () => {
  const { job } = await reader();
  await expect(mark("uksi/2030/1", "urgent", job)).rejects.toThrow("Write important or noise");
  await expect(mark("uksi/2030/999", "noise", job)).rejects.toThrow('has no "uksi/2030/999"');
  await expect(mark("uksi/2030/1", "noise", { ...job, profile: "Canal" })).rejects.toThrow(
    'Did you mean "Canals"',
  );
  expect(await listMarks(job)).toEqual([]);
});

it("a mark on a draft passes to the instrument made from it", async () => {
  const { job, space } = await reader();
  const [draft, made] = ["ukdsi/2031/9780111000001", "uksi/2031/77"];
  await ingest([space.write("draft.xml", clml({ id: draft }))], space.job);
  await mark(draft, "important", job);
  const metadata = `<ukm:Supersedes URI="${SITE}/id/${draft}"/>`;
  await ingest([space.write("made.xml", clml({ id: made, metadata }))], space.job);
  expect(await listMarks(job)).toMatchObject([{ id: made, verdict: "important" }]);
  expect(await mark(made, "noise", job)).toMatchObject({ before: "important" });
  expect(await listMarks(job)).toMatchObject([{ id: made, verdict: "noise" }]);
});
