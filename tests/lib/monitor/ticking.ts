// The processes, files and sockets are real. Only the monitor's timer and the clock are in the test's hands.
import fs from "node:fs";
import { afterEach, beforeEach, onTestFinished, vi } from "vitest";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { startMonitor } from "@/lib/monitor/monitor";
import { readObservationsAndWatchPeriods } from "@/lib/store/observations";
import { ageProcesses } from "../../support/age-processes.cjs";
import { newHome } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { startStandIn } from "../../support/stand-in";
import { receiver } from "./support";

export const t = createTranslator("en", "UTC");

let monitors = [];

const realNow = Date.now;
const slept = { seconds: 0, clock: 0 };
ageProcesses(() => slept.seconds);

beforeEach(() => {
  vi.stubEnv("HERMIT_CONSOLE_DIR", scratch());
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
});
afterEach(() => {
  vi.useRealTimers().restoreAllMocks();
  Object.assign(slept, { seconds: 0, clock: 0 });
  monitors = [];
});

export const tick = (count = 1) => vi.advanceTimersByTime(count * SECOND);

export function watch({ home }, { url, ...options } = {}) {
  const troubles = [];
  const webhook = url && new URL(url);
  const monitor = startMonitor([home], { t, report: (text) => troubles.push(text), webhook, ...options });
  onTestFinished(monitor.stop);
  monitors.push(monitor);
  return { ...monitor, troubles };
}

export async function serving(home = newHome(), options = {}) {
  const standIn = await startStandIn(home, options);
  onTestFinished(standIn.kill);
  return { home, ...standIn };
}

export const seen = ({ home }, subject, adapter = "feishu") =>
  readObservationsAndWatchPeriods(home, adapter).value.observations.filter(
    (observation) => observation.subject === subject,
  );
export const values = (...args) => seen(...args).map(({ value }) => value);

/** Moves the wall clock and the uptime on without a tick, as a machine's sleep does. */
export function sleep(length) {
  slept.clock += length;
  slept.seconds += length / SECOND;
  vi.spyOn(Date, "now").mockImplementation(() => realNow() + slept.clock);
}

/** Resolves once every incident is kept, and every notice that is due has been tried. */
export const idle = () => Promise.all(monitors.map((monitor) => monitor.idle()));

/** The monitor looks now, and then after each step until the time has passed. */
export async function pass(length, step = Math.min(length, length > 10 * MINUTE ? MINUTE : 5 * SECOND)) {
  for (let passed = 0; ; passed += step) {
    tick();
    await idle();
    if (passed >= length) return;
    sleep(step);
  }
}

/** Each notice's first line, without the program's name. */
export const headlines = ({ bodies }) => bodies.map(({ text }) => text.split("\n")[0].replace("hermit-console: ", ""));

export const kinds = ({ bodies }) => bodies.map(({ kind }) => kind);

/** As `sleep`, but the uptime stays, as when the clock is set. */
export function stepClock(length) {
  sleep(length);
  slept.seconds = 0;
}

/** A running service, and a monitor that posts to a receiver and has had its first look. */
export async function watched({ answer, home = newHome(), settings, ...options } = {}) {
  const [hook, service] = [await receiver(answer), await serving(home, { settings })];
  const monitor = watch(home, { ...hook, ...options });
  await idle();
  return { ...service, hook, monitor, troubles: monitor.troubles };
}

export function emptyLogs({ path: folder }) {
  for (const name of fs.readdirSync(`${folder}/logs`))
    if (name.endsWith(".out")) fs.truncateSync(`${folder}/logs/${name}`);
}
