import { expect, test } from "vitest";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { diagnose, healthy, judge, scopeOf } from "./support";

const stepsOf = (home, stated, changes = {}) =>
  diagnose({ ...readEvidence(scopeOf(home, stated)), ...changes }).nextSteps.slice(1);
const commandsOf = (...question) => stepsOf(...question).flatMap(({ command }) => command ?? []);

test.each([
  [0, /^make env-up ENV=dev$/],
  [7, /^make env-up ENV=dev$/],
  [10, /^HERMIT_BASE_DIR=\S+ hermit serve --adapter feishu$/],
  [20, /^HERMIT_BASE_DIR=\S+ hermit serve --adapter feishu$/],
])("the control script is offered only where it works and harms nothing: generation %i", (generation, command) => {
  expect(commandsOf(healthy({ generation, name: ".hermit-dev" }).kill(), "dead")).toEqual([
    expect.stringMatching(command),
  ]);
});

test.each([
  [".hermit", "com.hermit.serve.feishu"],
  [".Hermit bot_2", "com.hermit.serve.hermit-bot-2.feishu"],
])("launchctl is offered on a Mac alone, with a way to load the job: %s", (name, label) => {
  const home = healthy({ launcher: "launchd", name }).kill();
  const [kickstart, load] = commandsOf(home, "dead", { onMac: true })[0].split(" || ");
  expect(kickstart).toBe(`launchctl kickstart -k gui/$(id -u)/${label}`);
  expect(load).toMatch(/^HERMIT_BASE_DIR=.* hermit autostart enable --adapter feishu$/);
  expect(commandsOf(home, "dead", { onMac: false }).join()).not.toContain("launchctl");
});

test("a ledger is checked on a copy, which needs no -readonly", () => {
  const [command] = commandsOf(healthy(), "alive", { work: { state: "unreadable", cause: "malformed" } });
  expect(command).toMatch(/cp .* && sqlite3 "\$d\/state.db"/);
});

test.each([
  ["connecting through a SOCKS proxy requires python-socks", "proxy"],
  ["[SSL: CERTIFICATE_VERIFY_FAILED] certificate verify failed", "certificates"],
  ["app_secret is invalid", "credentials"],
])("no restart is advised for %s", (error, word) => {
  const expected = [{ text: expect.stringContaining(word) }];
  expect(stepsOf(healthy().dropSocket({ error, retries: 0 }), "alive")).toEqual(expected);
  expect(stepsOf(healthy().crash(`OSError: ${error}`), "dead")).toEqual(expected);
});

test("nor for a plan that waits", () => {
  const home = healthy();
  home.ask("Plan the move").block("awaiting_plan_confirmation");
  expect(judge(home, "alive").verdict.code).toBe("awaiting-approval");
  expect(commandsOf(home, "alive")).toEqual(["/plan confirm"]);
});
