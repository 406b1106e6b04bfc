import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY } from "@/lib/base/durations";
import { Failure } from "@/lib/i18n/failure";
import { createTranslator } from "@/lib/i18n/translator";
import { parseTypedTime } from "@/lib/i18n/typed-time";
import { parseZoneName } from "@/lib/i18n/zones";

const NOW = Date.parse("2026-03-12T15:20:00+08:00");
const parse = (text, edge?) => parseTypedTime(text, "Asia/Shanghai", NOW, { edge });
const instant = fc.integer({ min: 1_000_000_000, max: 2_000_000_000 }).map((seconds) => seconds * 1000);
const zone = fc.constantFrom("UTC", "Asia/Shanghai", "America/Los_Angeles", "Asia/Kathmandu", "Australia/Lord_Howe");

test("a time that the console shows reads back as itself, unless the clocks showed it twice", () => {
  fc.assert(
    fc.property(instant, zone, (at, name) => {
      const t = createTranslator("en", name);
      const shownTwice = [-60, -30, 30, 60].some((minutes) => t.dateTime(at + minutes * 60_000) === t.dateTime(at));
      fc.pre(!shownTwice);
      expect(parseTypedTime(t.dateTime(at), name, NOW)).toBe(at);
      expect(parseTypedTime(new Date(at + 7).toISOString(), name, NOW)).toBe(at + 7);
    }),
  );
});

test("every millisecond is kept", () => {
  for (let part = 0; part < 1000; part++) expect(parse(new Date(NOW + part).toISOString())).toBe(NOW + part);
});

test("a time alone is its latest occurrence", () => {
  fc.assert(
    fc.property(fc.nat(23), fc.nat(59), (hour, minute) => {
      const at = parse(`${hour}:${String(minute).padStart(2, "0")}`);
      expect(at).toBeLessThanOrEqual(NOW);
      expect(at).toBeGreaterThan(NOW - DAY);
    }),
  );
});

test.each([
  "14:03",
  " 14：03 ",
  "１４:０３",
  "2:03pm",
  "2:03 PM",
  "14点03分",
  "14点3分",
  "下午2:03",
  "2026-03-12 14:03",
  "2026/3/12 14:03:00",
  "2026.03.12, 14:03",
  "2026年3月12日 14:03",
  "2026年3月12日14时03分00秒",
  "2026-03-12T14:03:00+08:00",
  "2026-03-12t14:03:00.000+0800",
  "2026-03-12 06:03 UTC",
  "2026-03-12T06:03Z",
  "2026-03-12 14:03 UTC+8",
  "2026-03-12 14:03 GMT+08:00",
  "2026-03-12T14:03:00 08:00",
])("“%s” is 14:03 in Shanghai", (text) => {
  expect(parse(text)).toBe(Date.parse("2026-03-12T14:03:00+08:00"));
});

test("a date alone is the start or the end of that day", () => {
  expect(parse("2026-03-12")).toBe(Date.parse("2026-03-12T00:00:00+08:00"));
  expect(parse("2026-03-12", "end")).toBe(Date.parse("2026-03-12T23:59:59.999+08:00"));
});

test.each([
  ["03/04/2026", "day first or month first"],
  ["2026-02-30", "is not a time"],
  ["24:30", "is not a time"],
  ["14:03am", "is not a time"],
  ["27:03pm", "is not a time"],
  ["昨天晚上1点", "is not a time"],
  ["下午十三点", "is not a time"],
  ["14:3", "is not a time"],
  ["14:03 CST", "is not a time"],
  ["monday 9am", "is not a time"],
  ["yesterday evening", "is not a time"],
  ["2小时前", "is not a time"],
  ["2026-03-114:03", "is not a time"],
  ["", "is not a time"],
])("“%s” is refused with its cause", (text, cause) => {
  expect(() => parse(text)).toThrow(cause);
});

test("a time that the clocks skipped or repeated asks for an offset", () => {
  for (const text of ["2026-03-08 02:30", "2026-11-01 01:30"]) {
    expect(() => parseTypedTime(text, "America/Los_Angeles", NOW)).toThrow("Add an offset");
  }
});

test("any other text is a time or a failure that the user can act on", () => {
  const piece = fc.constantFrom("2026", "0000", "12", "3", "99", "-", ":", " ", "t", "z", "+", "pm", "年", "点", ".");
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 12 }), (text) => {
      try {
        return Number.isFinite(parse(text));
      } catch (error) {
        return error instanceof Failure;
      }
    }),
    { numRuns: 3000 },
  );
});

test.each([
  ["2pm", "2026-03-12T14:00"],
  ["2 P.M.", "2026-03-12T14:00"],
  ["下午2点", "2026-03-12T14:00"],
  ["昨天晚上8点半", "2026-03-11T20:30"],
  ["下午两点", "2026-03-12T14:00"],
  ["上午十一点半", "2026-03-12T11:30"],
  ["昨晚8点", "2026-03-11T20:00"],
  ["今早九点", "2026-03-12T09:00"],
  ["14:10 yesterday", "2026-03-11T14:10"],
  ["March 2nd at noon", "2026-03-02T12:00"],
  [" Now", "2026-03-12T15:20"],
  ["现在", "2026-03-12T15:20"],
  ["中午1点", "2026-03-12T13:00"],
  ["上午12点", "2026-03-12T12:00"],
  ["中午12点", "2026-03-12T12:00"],
  ["凌晨12点", "2026-03-12T00:00"],
  ["yesterday 14:10", "2026-03-11T14:10"],
  ["Yesterday at 2pm", "2026-03-11T14:00"],
  ["3月2日 14:10", "2026-03-02T14:10"],
  ["3月26日 14:10", "2025-03-26T14:10"],
  ["Mar 2, 14:10", "2026-03-02T14:10"],
  ["2 March 2024 9am", "2024-03-02T09:00"],
])("“%s” is %s in Shanghai", (text, wall) => {
  expect(parse(text)).toBe(Date.parse(`${wall}+08:00`));
});

test("the end of a range takes in the whole minute or second that was typed", () => {
  expect(parse("14:03", "end")).toBe(Date.parse("2026-03-12T14:03:59.999+08:00"));
  expect(parse("14:03:12", "end")).toBe(Date.parse("2026-03-12T14:03:12.999+08:00"));
  expect(parse("15:20", "end")).toBe(Date.parse("2026-03-12T15:20:59.999+08:00"));
});

test.each([
  "Shanghai",
  "北京",
  "北京时间",
  "东八区",
  "beijing",
  "+08:00",
  "08:00",
  "UTC+8",
  "asia/shanghai",
  "Hong Kong",
])("the zone “%s” is eight hours ahead", (name) => {
  expect(createTranslator("en", parseZoneName(name)).dateTime(NOW)).toBe("2026-03-12 15:20:00");
  expect(parseTypedTime("15:20", parseZoneName(name), NOW)).toBe(NOW);
});

test.each(["CST", "ist", "BST", "Mars", "+25:00", ""])("“%s” is not one zone", (name) =>
  expect(parseZoneName(name)).toBeNull(),
);

test("a date alone is refused where the time of day is needed", () => {
  const parseSent = (text) => parseTypedTime(text, "Asia/Shanghai", NOW, { needsTimeOfDay: true });
  expect(["now", "yesterday 14:03"].map(parseSent)).toEqual([NOW, Date.parse("2026-03-11T14:03:00+08:00")]);
  for (const text of ["yesterday", "2026-03-11"])
    expect(() => parseSent(text)).toThrow(expect.objectContaining({ key: "error.noTimeOfDay" }));
});
