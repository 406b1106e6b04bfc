import { expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { diagnose, healthy, items, judge, scopeOf } from "./support";

const stepsOf = (home, stated, changes = {}) =>
  diagnose({ ...readEvidence(scopeOf(home, stated)), ...changes }).nextSteps.slice(1);
const commandsOf = (...question) => stepsOf(...question).flatMap(({ command }) => command ?? []);

test.each([
  [0, /^make env-up ENV=dev$/],
  [7, /^make env-up ENV=dev$/],
  [10, /^HERMIT_BASE_DIR=\S+ hermit serve --adapter feishu$/],
  [20, /^HERMIT_BASE_DIR=\S+ hermit serve --adapter feishu$/],
])("the control script is offered only where it works and harms nothing: generation %i", (generation, command) => {
  expect(commandsOf(healthy({ generation, name: ".hermit-dev" }).kill(), "dead")[0]).toMatch(command);
});

test.each([
  [".hermit", "com.hermit.serve.feishu"],
  [".Hermit bot_2", "com.hermit.serve.hermit-bot-2.feishu"],
])("launchctl is offered on a Mac alone, with a way to load the job: %s", (name, label) => {
  const home = healthy({ launcher: "launchd", name, generation: 20 }).kill();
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
  ["app_secret is invalid", "token or secret"],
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

test.each([
  [".hermit", true],
  [".hermit-dev", false],
])("before 0.3, autostart is a remedy for %s: %s", (name, isOffered) => {
  const home = healthy({ launcher: "launchd", name }).kill();
  expect(commandsOf(home, "dead", { onMac: true }).join().includes("autostart")).toBe(isOffered);
});

test.each([
  ["ModuleNotFoundError: No module named 'lark_oapi'", "pip install 'lark-oapi'"],
  ["ModuleNotFoundError: No module named 'aiohttp'", "pip install 'aiohttp'"],
  [
    'RuntimeError: To use `AIORateLimiter`, PTB must be installed via `pip install "python-telegram-bot[rate-limiter]"`.',
    "pip install 'python-telegram-bot[rate-limiter]'",
  ],
  ["TypeError: Invalid `timeout` argument; `httpx.Timeout` is from another package", "pip install 'anthropic<1'"],
  ["ImportError: cannot import name 'Client' from 'mcp'", "lock file"],
  ["ClientException: 1000040351: Incorrect domain name", "open.feishu.cn"],
])("the crash %s says what to install or set", (error, remedy) => {
  const [, { text, command }] = judge(healthy().crash(error)).nextSteps;
  expect(`${text} ${command}`).toContain(remedy);
});

test("no command installs a package that Hermit is not known to need", () => {
  const [, step] = judge(healthy().crash("ModuleNotFoundError: No module named 'shop_tools'")).nextSteps;
  expect(step).toMatchObject({ text: expect.stringContaining("missing package"), command: undefined });
});

test("a kill comes with the command that shows whether memory ran out, and a stop does not", () => {
  const killed = healthy().kill();
  expect(commandsOf(killed, "dead", { onMac: false }).at(-1)).toMatch(/journalctl --since @\d+ .*out of memory/);
  expect(commandsOf(killed, "dead", { onMac: true }).at(-1)).toContain("memorystatus");
  expect(commandsOf(healthy().stop(), "dead", { onMac: false }).join()).not.toContain("journalctl");
});

test.each([
  [
    "Error code: 503 - {'error': {'code': 'model_not_found', 'message': 'nothing serves it'}}",
    "model-not-found",
    "HERMIT_MODEL",
  ],
  ["Error code: 503 - 当前分组 default 下对于模型 x 无可用渠道", "model-not-found", "HERMIT_MODEL"],
  ["Error code: 403 - 预扣费额度失败, 用户剩余额度: 0.01", "model-credit-spent", "Add credit"],
  ["The usage limit has been reached", "model-rate-limited", "resets by itself"],
])("%s is %s", (error, code, remedy) => {
  const home = healthy();
  home.ask("Hello again").fail(error);
  expect(items(home)[0]).toMatchObject({
    code,
    nextSteps: expect.arrayContaining([expect.objectContaining({ text: expect.stringContaining(remedy) })]),
  });
});

test.each([
  ["230020", "lifts by itself"],
  ["230028", "blocks"],
  ["99991672", "permission"],
  ["230002", "Add the bot"],
  ["99991663", "secret"],
])("Feishu's refusal %s has a remedy of its own", (code, remedy) => {
  const home = healthy();
  home.ask("And the orders?").answer("Two", { delivery: "undelivered" });
  home.log(`reply failed: code=${code} msg=refused`);
  expect(items(home)[0].nextSteps[0].text).toContain(remedy);
});

test("an overdue job is late from when it was due, not from its last failed run", () => {
  const home = healthy();
  const job = home.schedule("Briefing", { every: HOUR });
  job.fire().fail("KeyError: 'stock'");
  const [{ since }] = items(home, "alive", { after: 3 * HOUR });
  expect(Date.parse(since)).toBeGreaterThan(home.now + HOUR / 2);
});

test("an overdue job still shows why its last run failed", () => {
  const home = healthy();
  home.schedule("Briefing", { every: HOUR }).fire().fail("KeyError: 'stock'");
  expect(items(home, "alive", { after: 3 * HOUR })).toMatchObject([
    { code: "job-overdue", text: expect.stringMatching(/did not run.*Before that.*KeyError: 'stock'/) },
  ]);
});
