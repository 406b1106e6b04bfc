import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import { decideAnnouncements } from "@/lib/monitor/policy/decide";
import { FAULT_NOTICE_GRACE_PERIODS } from "@/lib/monitor/policy/timing";
import { MAX_PAST_PROBLEMS_REMEMBERED } from "@/lib/monitor/policy/track";

const START = Date.UTC(2026, 2, 12);
const KEY = "service:feishu";
const SERVICE = { kind: "service", id: "feishu", name: null };

const problem = (key, more) => ({
  ...{
    key,
    id: key,
    topic: key,
    adapter: "feishu",
    severity: "down",
    grace: FAULT_NOTICE_GRACE_PERIODS.other,
    cause: null,
  },
  ...{ dismissed: false, closes: "connected", revision: "", since: null, seenAt: 0, cost: 0, ...more },
});

const chat = (id, topic) =>
  problem(`chat:${id}`, { code: "chat-failed", severity: "owed", topic, subject: { kind: "chat", id, name: null } });

/** A service that is `up`, `starting` or has a fault, and a listener whose memory goes through JSON at every look. */
function listener() {
  const world = { now: START, pid: 1, state: "up", ends: new Map(), chats: [], muted: false };
  const heard = [];
  let memory = null;
  const isDead = (state) => state === "killed" || state === "stopped";
  function look() {
    const { now, pid, state, ends, chats, muted } = world;
    const service = {
      ...{ adapter: "feishu", key: KEY, id: KEY, verdict: state },
      run: isDead(state) ? null : { pid, at: 0, process: pid },
      findEnd: (run) => ends.get(run.pid) ?? "running",
      findRecovery: () => (state === "up" ? now : null),
    };
    const grace = isDead(state) ? FAULT_NOTICE_GRACE_PERIODS.notRunning : FAULT_NOTICE_GRACE_PERIODS.other;
    const own = ["up", "starting"].includes(state) ? [] : [problem(KEY, { code: state, subject: SERVICE, grace })];
    const next = decideAnnouncements(memory, { now, muted, services: [service], problems: [...own, ...chats] });
    memory = JSON.parse(JSON.stringify(next.memory));
    heard.push(...next.announcements);
  }
  function become(state) {
    const { pid, now } = world;
    if (isDead(world.state) && !isDead(state)) world.pid++;
    if (!isDead(world.state) && isDead(state))
      world.ends.set(pid, state === "stopped" ? state : { name: `end ${pid}`, code: state, pid, at: now });
    world.state = state;
  }
  /** It looks each second near a change, and less often later. */
  function wait(length) {
    const [from, until] = [world.now, world.now + length];
    while (world.now < until) {
      look();
      const since = world.now - from;
      world.now = Math.min(
        until,
        world.now + (since < 3 * SECOND ? SECOND : since < 3 * MINUTE ? 5 * SECOND : since / 4),
      );
    }
  }
  look();
  return { world, heard, become, wait, memory: () => memory };
}

const STATES = ["up", "up", "starting", "killed", "stopped", "connection-lost"];
const seconds = (max) => fc.integer({ min: 1, max }).map((n) => n * SECOND);
const flapping = (longest) =>
  fc.array(fc.tuple(fc.constantFrom(...STATES), seconds(longest)), { maxLength: 60, size: "max" });

function play(story) {
  const one = listener();
  for (const [state, length] of story) {
    one.become(state);
    one.wait(length);
  }
  return one;
}

const saysBroken = (news) => news?.kind === "opened" || news?.kind === "repeating";

test("whatever the flapping, notices stay few, and the last word matches the final state", () => {
  const story = fc.oneof(flapping(10), flapping(100), flapping(600));
  const final = fc.constantFrom("up", "killed", "stopped", "connection-lost");
  fc.assert(
    fc.property(story, final, (steps, state) => {
      const { heard, memory } = play([...steps, [state, DAY]]);
      const hours = steps.reduce((sum, [, length]) => sum + length, 0) / HOUR;
      expect(heard.length).toBeLessThanOrEqual(8 + 2 * hours);
      expect(saysBroken(heard.at(-1))).toBe(state !== "up");
      if (state === "up") expect(memory().topics).toEqual({});
      else expect(heard.at(-1).topic.told.item.code).toBe(state);
      // No recovery comes without its fault.
      for (const [index, { kind }] of heard.entries())
        if (kind === "recovered" || kind === "steady") expect(saysBroken(heard[index - 1])).toBe(true);
    }),
    { numRuns: 120 },
  );
});

test("whatever came before, a listener who takes the service to be well hears of its death within a minute", () => {
  fc.assert(
    fc.property(flapping(200), seconds(3600), seconds(60), (steps, well, dead) => {
      const one = play([...steps, ["up", well]]);
      fc.pre(!saysBroken(one.heard.at(-1)));
      const before = one.heard.length;
      one.become("killed");
      one.wait(dead);
      one.become("up");
      one.wait(MINUTE - dead);
      expect(one.heard.slice(before)).toMatchObject([{ death: { code: "killed" } }]);
    }),
    { numRuns: 60 },
  );
});

const cycle = (times, ...steps) => Array(times).fill(steps).flat();

test.each([
  ["ten kills in a minute, at any moments", 3, 60],
  ["ten kills in five minutes", 5, 300],
])("%s bring at most %i notices", (_, most, within) => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(seconds(within / 20), seconds(within / 20)), { minLength: 10, maxLength: 10 }),
      (kills) => {
        const { heard } = play([
          ...kills.flatMap(([dead, up]) => [
            ["killed", dead],
            ["up", up],
          ]),
          ["up", DAY],
        ]);
        expect(heard.length).toBeLessThanOrEqual(most);
        expect(heard.at(-1)).toMatchObject({ kind: "steady", topic: { deaths: 10 } });
      },
    ),
    { numRuns: 40 },
  );
});

test.each([10, 60, 6 * 60, 25 * 60])("a night with a kill every %i seconds brings a handful of notices", (apart) => {
  const night = cycle(Math.min(400, Math.floor((8 * 3600) / apart)), ["killed", 3 * SECOND], ["up", apart * SECOND]);
  const { heard } = play([...night, ["up", DAY]]);
  expect(heard.length).toBeLessThanOrEqual(8);
  expect(heard.at(-1).kind).toBe("steady");
});

test("a connection that is down most of the time is told, though no drop outlasts the grace", () => {
  const { heard } = play(cycle(10, ["connection-lost", MINUTE], ["up", 5 * SECOND]));
  expect(heard[0]).toMatchObject({ kind: "opened" });
  expect(heard[0].at - START).toBeLessThan(3 * MINUTE);
});

test("a service that kept dying, and then stays down, is told within a minute", () => {
  const { heard, world } = play([...cycle(10, ["killed", SECOND], ["up", 20 * SECOND]), ["killed", MINUTE]]);
  expect(heard.map(({ kind }) => kind)).toEqual(["repeating", "opened"]);
  expect(world.now - heard[1].at).toBeLessThan(MINUTE);
});

test("a clock that is set back holds no notice up", () => {
  const one = play([["killed", 10 * SECOND]]);
  one.world.now -= DAY;
  one.wait(MINUTE);
  expect(one.heard).toMatchObject([{ kind: "opened" }]);
});

test("more chats with a known cause are told ever less often", () => {
  const one = listener();
  for (let n = 0; n < 48; n++) {
    one.world.chats.push(chat(n, "refused"));
    one.wait(10 * MINUTE);
  }
  expect(one.heard.map(({ open }) => open.length)).toEqual([1, 2, 8, 32]);
});

test("the memory stays bounded while problems come and vanish with no sign of recovery", () => {
  const one = listener();
  one.become("starting");
  for (let round = 0; round < 12; round++) {
    one.world.chats = Array.from({ length: 100 }, (_, n) => chat(`${round} ${n}`, n % 2 ? "same" : `${round} ${n}`));
    one.wait(2 * SECOND);
  }
  const { topics } = one.memory();
  expect([Object.keys(topics).length, Object.keys(topics.same.problems).length]).toEqual([
    MAX_PAST_PROBLEMS_REMEMBERED + 51,
    MAX_PAST_PROBLEMS_REMEMBERED + 50,
  ]);
  one.world.chats = [];
  one.wait(SECOND);
  one.world.now += 8 * DAY;
  one.wait(SECOND);
  expect(one.memory().topics).toEqual({});
});
