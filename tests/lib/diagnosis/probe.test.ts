import { expect, test } from "vitest";
import { buildHomeCases } from "@/lib/diagnosis/case";
import { traceMessageInHome } from "@/lib/queries/diagnosis/probe";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { scopeOf, t } from "./support";

const on = (clock) => `2026-03-12T${clock}:00+08:00`;

function day() {
  const home = newHome({ launcher: "launchd", at: on("09:00") }).start();
  home.at(on("09:30")).ask("Good morning to you").answer("Morning");
  home.at(on("10:00")).stop().at(on("11:00")).start();
  home.at(on("11:30")).ask("What is in stock?").answer("Tea");
  home.at(on("12:00")).dropMessage("Where is my report?");
  home.at(on("12:30")).ask("Any refunds today?").answer("None");
  home.at(on("13:30")).ask("Any new orders?").answer("Two");
  return home.at(on("14:00")).dropSocket().kill();
}

const home = day();
const sentAt = (clock, stated = "alive") =>
  traceMessageInHome(home.home, buildHomeCases(readEvidence(scopeOf(home, stated))), Date.parse(on(clock)), t);

test.each([
  ["09:31", "up", "ledger", "“Good morning to you” arrived at 09:30:00"],
  ["10:30", "down", "nowhere", "Send it again once Hermit is running"],
  ["12:00", "up", "log", "The log shows that “Where is my report?” arrived"],
  ["13:00", "up", "nowhere", "The connection may have died unnoticed"],
  ["14:10", "up", "nowhere", "had been disconnected since 14:00:00"],
  ["08:00", "unknown", "unknown", "No log covers that time"],
  ["18:00", "unknown", "unknown", "is in the future"],
])("a message sent at %s: service %s, reached %s", (clock, service, reached, words) => {
  const probe = sentAt(clock);
  expect(probe).toMatchObject({ service, reached });
  expect(probe.findings.map(({ text }) => text).join(" ")).toContain(words);
});

test("within the window of a kill, whether the service was up is not claimed", () => {
  expect(sentAt("14:10", "dead").service).toBe("unknown");
});

test("the command takes the time as a person types it", async () => {
  const asked = ["diagnose", "--home", home.path, "--tz", "asia/shanghai", "--now", on("15:00")];
  expect((await run([...asked, "--sent", "11:30 AM", "--json"])).json().probe.reached).toBe("ledger");
  expect(await run([...asked, "--sent", "3/4/2026"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("day first or month first"),
  });
});

test("a message that Hermit skipped did arrive", () => {
  const skipping = newHome({ at: on("09:00") }).start();
  skipping.at(on("09:30")).ask("Good morning to you").answer("Morning");
  skipping
    .at(on("10:00"))
    .log("Skipping unsupported Feishu message msg_id=om_1 chat=oc_1 message_type=audio content={}");
  const check = (clock) =>
    traceMessageInHome(
      skipping.home,
      buildHomeCases(readEvidence(scopeOf(skipping, "alive"))),
      Date.parse(on(clock)),
      t,
    );
  expect(check("10:01")).toMatchObject({ reached: "log" });
  expect(check("10:01").findings.at(-1).text).toMatch(/“audio” arrived.*, and Hermit skipped it/);
  expect(check("09:10").reached).toBe("nowhere");
});

test.each(["2026-03-12", "today", "昨天"])("%s alone gets a request for the time", async (sent) => {
  const { status, stderr } = await run(["diagnose", "--home", home.path, "--sent", sent]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Add the time")]);
});
