import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { redactSettingValues } from "@/lib/hermit/visible-settings";
import { createTranslator } from "@/lib/i18n/translator";
import { readServicePageData } from "@/lib/queries/service";
import { readTimeline } from "@/lib/queries/timeline/timeline";
import { storeFile } from "@/lib/store/store";
import { newHome } from "../../../support/homes";
import { fileIn, judge, scopeOf } from "../support";
import { watch } from "./support";

const NOT_FOUND = "Error code: 404 - {'error': {'type': 'not_found_error', 'message': 'no such model'}}";
const PLUGINS = ["feishu", "memory"];
const config = (lines) => `default_profile = "default"\n[profiles.default]\n${lines}\n`;

function working(options = {}) {
  const home = newHome({ launcher: "launchd", ...options }).edit("config.toml", config('model = "model-a"'));
  home.wait(MINUTE).start({ settings: { model: "model-a", plugins: PLUGINS } });
  home.ask("What is in stock?").answer("Tea");
  return home.wait(HOUR);
}

function failing(home) {
  home.ask("And now?").fail(NOT_FOUND);
  return home;
}

const changesIn = (home, stated = "alive") => judge(home, stated).changes.map(({ what, from, to }) => [what, from, to]);
const A_TO_B = ["model", "model-a", "model-b"];
const B = { settings: { model: "model-b" } };

describe("between the last run that worked and the one that fails", () => {
  test("the verdict names both models, though the restart emptied the log", () => {
    const home = working({ launcher: "script" });
    watch(home)().stop().at("2026-03-12T22:17:00+08:00").start(B);
    expect(fs.readFileSync(fileIn(home, "logs/prod-restart-service.out"), "utf8")).not.toContain("model-a");
    const { verdict, changes } = judge(failing(home), "alive");
    expect(verdict.summary).toContain(
      "The failures began with the restart at 22:17:00, which changed the model from model-a to model-b. Only the timing links the two, but check that change first.",
    );
    expect(changes).toEqual([
      {
        ...{ at: "2026-03-12T14:17:00.000Z", what: "model", from: "model-a", to: "model-b" },
        text: "The restart at 22:17:00 changed the model from model-a to model-b.",
      },
    ]);
    expect(judge(home, "alive", { t: createTranslator("zh-CN", "Asia/Shanghai") }).verdict.detail).toContain(
      "故障出现在 22:17:00 的重启之后，当时 Hermit 把模型从 model-a 改成了 model-b。",
    );
  });

  describe.each([7, 20])("a log that is appended to shows it with no monitor, in schema %i", (generation) => {
    test.each(["stop", "kill", "crash"])("after a %s and idle days", (end) => {
      const home = working({ generation })
        .stop()
        .wait(2 * DAY)
        .start();
      home.ask("Still there?").answer("Yes");
      home[end]()
        .wait(3 * DAY)
        .start(B)
        .wait(2 * DAY);
      expect(changesIn(failing(home))).toEqual([A_TO_B]);
    });

    test("through a later restart that changed nothing, and a run that was killed at once", () => {
      const home = working({ generation }).stop().start(B).wait(HOUR).kill().start().wait(HOUR).stop().start();
      expect(changesIn(failing(home).stop().start())).toEqual([A_TO_B]);
    });

    test("with its plugins and MCP servers", () => {
      const home = working({ generation }).stop();
      home.start({ settings: { plugins: ["feishu", "quality", "webui"], mcpServers: ["stock"] } });
      expect(judge(failing(home), "alive").verdict.detail).toContain(
        "added the plugins quality, webui, left out the plugin memory and added the MCP server stock.",
      );
    });
  });

  test("a reload prints no banner, so the new model comes from the file", () => {
    const home = working({ generation: 10 }).edit("config.toml", config('model = "model-b"')).reload();
    expect(judge(failing(home), "alive").verdict.detail).toMatch(/began with the reload .* from model-a to model-b/);
  });

  test("a change that was tried afterwards is told apart", () => {
    const home = failing(working().stop().start(B))
      .stop()
      .start({ settings: { model: "model-c" } });
    expect(judge(failing(home), "alive").verdict.detail).toMatch(
      /model-a to model-b\..*Later restarts .* model-b to model-c/,
    );
  });

  test("the monitor adds the schema, and the names in the files, but no secret", () => {
    const [oldKey, newKey, password] = ["hunter-the-first", "hunter-the-second", "open-sesame"];
    const home = newHome().edit(".env", `ANTHROPIC_API_KEY=${oldKey}\nHERMIT_MAX_TOKENS=2048\n`).start();
    home.ask("Hello").answer("Hi");
    const look = watch(home);
    look().tamper("UPDATE kernel_meta SET value = '8' WHERE key = 'schema_version'").stop();
    const address = `https://me:${password}@relay.example.com/${password}/v1?key=${password}`;
    home.edit(".env", `\uFEFFHERMIT_AUTH_TOKEN=${newKey}\r\nHERMIT_MAX_TOKENS=64\r\nHERMIT_BASE_URL=${address}\r\n`);
    home.start().tamper("UPDATE kernel_meta SET value = '8' WHERE key = 'schema_version'");
    look();
    expect(changesIn(failing(home))).toEqual([
      ["schema", "7", "8"],
      [".env ANTHROPIC_API_KEY", null, null],
      [".env HERMIT_MAX_TOKENS", "2048", "64"],
      [".env HERMIT_AUTH_TOKEN", null, null],
      [".env HERMIT_BASE_URL", null, "https://relay.example.com/…/v1"],
      [".env", null, null],
    ]);
    const kept = JSON.stringify(judge(home, "alive")) + ["", "-wal"].map((end) => fs.readFileSync(storeFile() + end));
    expect([oldKey, newKey, password].filter((secret) => kept.includes(secret))).toEqual([]);
  });

  test.each([
    ["a crash at the start", (home) => home.start({ until: "running" }).crash()],
    ["a refused start", (home) => home.refuseStart()],
  ])("%s follows an edit", (_, start) => {
    const home = start(working({ launcher: "script" }).stop().edit(".env", "A_B=1\n"));
    expect(changesIn(home, "dead")).toEqual([[".env", null, null]]);
  });

  test("a job is compared with its own last success", () => {
    const home = working();
    const job = home.schedule("Report", { every: DAY });
    job.fire().answer("All well");
    home.stop().start(B).ask("Hello").answer("Hi");
    job.fire().fail("Error code: 400 - prompt is too long");
    expect(judge(home, "alive").verdict.detail).toMatch(
      /^The job last worked before the restart .* model-a to model-b/,
    );
  });
});

describe("nothing is said", () => {
  const answered = (home) => {
    home.ask("Hello").answer("Hi");
    return home;
  };

  test.each([
    ["when nothing failed", (home) => answered(home.stop().start(B)), "alive"],
    ["when the new settings have worked", (home) => failing(answered(home.stop().start(B))), "alive"],
    ["when the failures came first", (home) => failing(failing(home).stop().start(B)), "alive"],
    ["when the restart changed nothing", (home) => failing(home.stop().start()), "alive"],
    ["of a stop", (home) => home.stop().start(B).stop(), "dead"],
    [
      "of a crash days after the start",
      (home) =>
        home
          .stop()
          .start(B)
          .wait(2 * DAY)
          .crash(),
      "dead",
    ],
  ])("%s", (_, story, stated) => {
    expect(changesIn(story(working()), stated)).toEqual([]);
  });

  test("of the times of a copy's files", () => {
    const home = failing(working().stop().start());
    const copiedAt = new Date(home.now + 20_000);
    for (const file of fs.readdirSync(home.path, { recursive: true }))
      fs.utimesSync(fileIn(home, file), copiedAt, copiedAt);
    expect(changesIn(home)).toEqual([]);
  });
});

test("an edit that serve has not read is told until it is, and a reload does not read .env", () => {
  const home = working({ generation: 10 }).edit("context.md", "Be brief").edit(".env", "A_B=1\n");
  expect(judge(home, "alive").verdict).toMatchObject({
    troubled: false,
    detail: expect.stringMatching(/\.env was edited .* is restarted\. context\.md was edited .* reloaded or restarted/),
  });
  expect(changesIn(home.wait(HOUR).reload())).toEqual([[".env", null, null]]);
  expect(changesIn(home.stop(), "dead")).toEqual([]);
  expect(changesIn(home.start())).toEqual([]);
});

test("the timeline and the service's page mark each change, whether or not anything failed", () => {
  const home = working().stop().start(B);
  const startedAt = Math.floor((home.now - 400) / 1000) * 1000;
  const scope = scopeOf(home.wait(HOUR).edit("mcp.json", "{}"), "alive");
  expect(readServicePageData(scope, {}).settings).toMatchObject({
    values: { model: "model-b" },
    changes: [
      { what: "mcp.json", isUnread: true },
      { at: startedAt, text: "Changed the model from model-a to model-b" },
    ],
  });
  expect(readTimeline(scope, { filter: { lane: "change" } }).rows).toMatchObject([
    { state: "unread" },
    { at: startedAt },
  ]);
});

test.each([
  ["HERMIT_MODEL", "claude-sonnet-4-5", "claude-sonnet-4-5"],
  ["HERMIT_MODEL", "sk-pasted-here", ""],
  ["HERMIT_CLAUDE_HEADERS", "X-Key: abc", ""],
  ["HTTPS_PROXY", "http://me:pass@10.0.0.2:3128", "http://10.0.0.2:3128"],
  ["HTTPS_PROXY", "me:pass@10.0.0.2:3128", ""],
  ["HTTPS_PROXY", "http://me:12/34@10.0.0.2", ""],
  ["HERMIT_BASE_URL", "https://a1b2c3d4e5f6a7b8c9d0e1.relay.example/api/", "https://….relay.example/api"],
])("%s=%s is kept as “%s”", (name, value, kept) => {
  expect(redactSettingValues(".env", { [name]: value })).toEqual({ [name]: kept });
});
