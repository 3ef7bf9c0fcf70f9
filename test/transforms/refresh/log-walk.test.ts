import { expect, it } from "vitest";
import { afterFailure, afterPage, beginWalk } from "../../../transforms/legislation/log-walk.ts";

const at = (day, time = "12:00") => `2031-06-${day}T${time}:00.000Z`;
const cursor = { since: at("01"), completeFrom: at("01"), through: at(10), total: 100 };
const stretch = { page: 2, from: at(10), to: at(11), unfound: 0 };
const outline = (stretches) =>
  stretches.map(({ day, page, isSearch }) => `${day ?? "page"} ${page}${isSearch ? "?" : ""}`);

it.each([
  ["has not reached the cursor", {}, at(11), [], ["page 3"]],
  ["has, and the size agrees", {}, at(10), [], []],
  ["ends in an event never seen", {}, at("09"), [at("09")], ["page 3"]],
  ["ends in a tie with the cursor, with events unfound", { unfound: 5 }, at(10), [], ["page 3"]],
  ["ends in a tie, and the size is unknown", { unfound: undefined }, at(10), [], ["page 3"]],
  ["is well past the cursor, and the size is unknown", { unfound: undefined }, at("09"), [], []],
  ["is past the cursor with an event unfound", { unfound: 1 }, at("09"), [], ["page 3?"]],
  ["finds that event", { unfound: 1 }, at("09"), [at("09", "13:00")], []],
  ["ends a search", { unfound: 1 }, "2031-05-30T12:00:00.000Z", [], ["2031-06-11 1?", "2031-06-10 1?"]],
])("after a page that %s", (_, changes, oldest, unseen, expected) => {
  const page = { times: [at(11), oldest], unseen, surplus: 0, hasNext: true };
  expect(outline(afterPage({ ...stretch, ...changes }, page, cursor))).toEqual(expected);
});

it("a failed page gives way to the days that it had not reached, as the UK counts them", () => {
  const failed = { ...stretch, to: at(20), reached: at(11, "23:30") };
  expect(outline(afterFailure(failed, at("01"), at(21)))).toEqual([
    "2031-06-12 1",
    "2031-06-11 1",
    "2031-06-10 1",
  ]);
});

it("an event dated in the future does not carry the cursor with it", () => {
  const rules = { since: at("01"), now: at(12), isBusy: false, coversPast: true };
  expect(beginWalk(cursor, { times: [at(30), at(11)], total: 102 }, rules)).toMatchObject({
    through: at(11),
    unread: [{ from: at(10), unfound: 2 }],
  });
});
