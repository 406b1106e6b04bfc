import { afterAll, expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { run, serve } from "../../support/cli";
import { newHome } from "../../support/homes";
import { get } from "./crawl";

const LOS_ANGELES = "America/Los_Angeles";
const NOW = "2026-03-13T00:02:00+08:00";

const home = newHome({ at: "2026-03-12T23:50:00+08:00", zone: "Asia/Shanghai" }).start();
const earlier = home.ask("Asked before the clock was stepped").answer("First");
const later = home.wait(-HOUR / 2).ask("Asked after the clock was stepped");
later.at("2026-03-12T23:29:30+08:00").answer("Second");
home.at("2026-03-12T23:59:00+08:00").dropSocket({ retries: 0 }).kill();
const server = await serve(["--home", home.path]);

afterAll(() => server.stop());

const diagnose = async (zone) =>
  (await run(["diagnose", "--home", home.path, "--process", "alive", "--now", NOW, "--tz", zone], { TZ: "UTC" }))
    .stdout;

test("a zoneless log line is read in the writer's zone, and shown in the reader's, which is named", async () => {
  const text = await diagnose(LOS_ANGELES);
  expect(text).toContain(LOS_ANGELES);
  expect(text).toContain("08:59:00");
  const { body } = await get(server.url, `/?process=alive&tz=${LOS_ANGELES}&now=${encodeURIComponent(NOW)}`);
  expect(body).toContain(LOS_ANGELES);
  expect(body).toContain("08:59:00");
});

test("a time before midnight carries its date", async () => {
  expect(await diagnose("Asia/Shanghai")).toContain("23:59:00 on Mar 12");
});

test("when the clock was stepped back, the ledger's order decides what came last", async () => {
  const json = async (address) => JSON.parse((await get(server.url, address)).body);
  expect(await json("/api/diagnosis")).toMatchObject({ lastTask: { id: later.id }, lastReply: { taskId: later.id } });
  expect((await json("/api/tasks")).rows.map(({ taskId }) => taskId)).toEqual([later.id, earlier.id]);
  const numbers = (await json("/api/events?order=oldest")).rows.map(({ seq }) => seq);
  expect(numbers).toEqual(numbers.map((_, index) => index + 1));
});
