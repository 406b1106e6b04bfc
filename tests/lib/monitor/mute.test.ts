import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { muteOrUnmuteNotices } from "@/lib/queries/mute";
import { readMutes } from "@/lib/store/mutes";
import { newHome } from "../../support/homes";
import { headlines, kinds, pass, serving, watched } from "./ticking";

test("a mute covers long work, and ends with a word that nothing is open", async () => {
  const { home, hook, kill } = await watched();
  muteOrUnmuteNotices(null, "30m", Date.now());
  await kill();
  await pass(20 * MINUTE);
  await serving(home);
  await pass(9 * MINUTE, MINUTE);
  expect(hook.bodies).toEqual([]);
  await pass(HOUR);
  expect(headlines(hook)).toEqual(["prod: The mute has ended, and nothing needs attention"]);
  expect(hook.bodies[0]).toMatchObject({ event: "unmuted", text: expect.stringContaining("killed or crashed once") });
});

test("what is still open at its end is one fault, whose recovery follows", async () => {
  const { home, hook, stop } = await watched();
  muteOrUnmuteNotices([home.home], "2h", Date.now());
  home.ask("Hello").fail("KeyError: 'content'");
  await stop();
  await pass(20 * MINUTE);
  muteOrUnmuteNotices([home.home], "off", Date.now());
  await pass(HOUR);
  expect(headlines(hook)).toEqual(["prod: The mute has ended, and 2 problems are still open"]);
  expect(hook.bodies[0]).toMatchObject({ event: "fault", kind: "unmuted", item: { code: "stopped" } });
  expect(hook.bodies[0].text).toMatch(/\n• Hermit was stopped\n• A request .* failed.*\nNext: Start Hermit/);
  await serving(home);
  await pass(MINUTE);
  expect(hook.bodies[1]).toMatchObject({ event: "recovered", item: { id: hook.bodies[0].item.id } });
});

test("a fault that was told before a mute, and mended during it, gets its recovery at the end", async () => {
  const { home, hook, kill } = await watched();
  await kill();
  await pass(MINUTE);
  muteOrUnmuteNotices(null, "15m", Date.now());
  await serving(home);
  await pass(14 * MINUTE);
  expect(kinds(hook)).toEqual(["opened"]);
  await pass(2 * MINUTE);
  expect(kinds(hook)).toEqual(["opened", "recovered", "unmuted"]);
});

test("the mute of one home holds for no other", async () => {
  const { hook, kill } = await watched();
  muteOrUnmuteNotices([newHome().home], "1h", Date.now());
  await kill();
  await pass(MINUTE);
  expect(kinds(hook)).toEqual(["opened"]);
});

test.each([
  ["30m", 30 * MINUTE],
  [" 1.5H ", 90 * MINUTE],
  ["1h 30 min", 90 * MINUTE],
  ["９０秒", 90 * SECOND],
  ["2 个小时", 2 * HOUR],
  ["7 days", 7 * DAY],
])("“%s” is a length", (typed, length) => {
  muteOrUnmuteNotices(null, typed, 0);
  expect(readMutes(null, 0)).toEqual([{ home: null, until: length }]);
});

test.each(["", "30", "0m", "-5m", "1.2.3h", "5ms", "1h30", "soon", "8d"])(
  "“%s” is refused, and the mute stays",
  (typed) => {
    muteOrUnmuteNotices(null, "1h", 0);
    expect(() => muteOrUnmuteNotices(null, typed, 0)).toThrow(typed === "8d" ? "7 days" : "30m");
    expect(readMutes(null, 0)).toEqual([{ home: null, until: HOUR }]);
  },
);
