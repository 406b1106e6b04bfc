import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { parse } from "yaml";
import { MINUTE, SECOND } from "@/lib/base/durations";
import { buildMetrics } from "@/lib/monitor/metrics";
import { FAULT_NOTICE_GRACE_PERIODS } from "@/lib/monitor/policy/timing";
import { muteOrUnmuteNotices } from "@/lib/queries/mute";
import { newHome } from "../../support/homes";
import { serving, tick, watch } from "./ticking";

const scrape = async (monitor) =>
  (await buildMetrics(monitor).metrics()).split("\n").filter((line) => /^\w/.test(line));

test("a running service gives its last answer, its items by kind and its jobs, with no chat or text", async () => {
  const { home, kill } = await serving();
  home.ask("A private question", { chat: "oc_private" }).answer("A private answer");
  home.ask("Another private question", { chat: "oc_private2" }).fail("KeyError: 'private'");
  const job = home.schedule("A private job", { cron: "0 1 * * *", prompt: "Private work" });
  job.fire().answer("Private result");
  const monitor = watch(home);
  const lines = await scrape(monitor);
  expect(lines).toEqual(
    expect.arrayContaining([
      'hermit_service_up{home="prod",adapter="feishu"} 1',
      'hermit_attention_items{home="prod",kind="chat"} 1',
      'hermit_attention_items{home="prod",kind="service"} 0',
      'hermit_muted{home="prod"} 0',
    ]),
  );
  for (const name of [
    'last_answer_timestamp_seconds{home="prod",adapter="feishu"}',
    `job_last_success_timestamp_seconds{home="prod",job_id="${job.id}"}`,
  ]) {
    const seconds = lines.find((line) => line.startsWith(`hermit_${name}`)).split(" ")[1];
    expect(Math.abs(seconds - Date.now() / 1000)).toBeLessThan(120);
  }
  expect(lines.join()).not.toMatch(/private/i);

  // A scrape reads nothing, so it learns of the kill only from the next tick.
  await kill();
  const stat = vi.spyOn(fs, "statSync");
  expect(await scrape(monitor)).toEqual(lines);
  expect(stat).not.toHaveBeenCalled();
  muteOrUnmuteNotices(null, "1h", Date.now());
  tick();
  expect(await scrape(monitor)).toEqual(
    expect.arrayContaining(['hermit_service_up{home="prod",adapter="feishu"} 0', 'hermit_muted{home="prod"} 1']),
  );
});

test("Prometheus's rules have the grace that notices have", () => {
  const { groups } = parse(fs.readFileSync(new URL("../../../contrib/prometheus/rules.yml", import.meta.url), "utf8"));
  const graces = Object.fromEntries(groups[0].rules.map((rule) => [rule.alert, rule.for]));
  expect(graces).toMatchObject({
    HermitServiceDown: `${FAULT_NOTICE_GRACE_PERIODS.notRunning / SECOND}s`,
    HermitNeedsAttention: `${FAULT_NOTICE_GRACE_PERIODS.other / MINUTE}m`,
  });
});

test("a service in a container is neither up nor down, until it records its exit", async () => {
  const home = newHome().start({ pid: 1 });
  const monitor = watch(home);
  const lines = await scrape(monitor);
  expect(lines).toContain('hermit_service_verdict{home="prod",adapter="feishu",verdict="cannot-verify"} 1');
  expect(lines.join()).not.toContain("hermit_service_up");
  home.stop();
  tick(2);
  expect(await scrape(monitor)).toContain('hermit_service_up{home="prod",adapter="feishu"} 0');
});
