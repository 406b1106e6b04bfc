import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import { prepareTextEdit } from "@/lib/incidents/edits";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import { createRedactor } from "@/lib/redaction/redact";
import { newHome } from "../../support/homes";
import { fingerprint, scratch } from "../../support/scratch";

const SECRET = "Zq7Lm0Xw2Pk9Rt4VbN8cY3hJ6sD1fG5a";

/** Masks as at capture, so with no guesses. */
function maskerFor(files) {
  const home = { name: "test", path: scratch() };
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(home.path, name), content);
  return createRedactor(Buffer.from("test"), [home]).mask;
}

describe("a home's credential is read", () => {
  const json = (value) => JSON.stringify(value);
  test.each([
    [".env", "HERMIT_FEISHU_APP_SECRET=§", "monkey"],
    [".env", '\ufeffexport APP_SECRET="§" # the shop\r\nMODE=live\r\n', "two plain words"],
    [".env", "no sign on this line\n\nAPP_SECRET = '§'", SECRET],
    [".env", "APP_SECRET=§", "Winter#2026;x=1"],
    [".env", "ADMIN_PIN=§", "482913"],
    [".env", "# OLD_API_KEY=§", SECRET],
    [".env", "WEATHER=§", SECRET],
    [".env", "DATABASE_URL=postgres://shop:§@db/shop", "monkey"],
    [".env", "HERMIT_CLAUDE_HEADERS=X-Api-Key: §, X-Team: shop", SECRET],
    ["config.toml", '\ufeff[profiles.default]\r\nclaude_auth_token = """§"""', "monkey"],
    ["config.toml", '[profiles.default\nclaude_api_key = "§"', "monkey"],
    ["mcp.json", json({ mcpServers: { a: { env: { GITHUB_PAT: "§" } } } }), "monkey"],
    ["mcp.json", json({ mcpServers: { a: { headers: { Authorization: "Bearer §" } } } }), SECRET],
    ["mcp.json", json({ mcpServers: { a: { command: "tool", args: ["--api-key", "§"] } } }), "monkey"],
    ["mcp.json", json({ mcpServers: { a: { url: "https://mcp.example/s/§/sse" } } }), SECRET],
    ["webhooks.json", json({ routes: { ci: { secret: "§" } } }), "monkey"],
    ["webhooks.json", '{"control_secret": "§",}', "monkey"],
  ])("from %s: %j", (file, content, secret) => {
    expect(maskerFor({ [file]: content.replace("§", secret) })(`it said ${secret} twice`)).toBe(
      "it said [masked] twice",
    );
  });

  test("through a symbolic link, and after a byte order mark", () => {
    const [home, target] = [scratch(), path.join(scratch(), "shop.env")];
    fs.writeFileSync(target, `\ufeffAPP_SECRET=${SECRET}\r\n`);
    fs.symlinkSync(target, path.join(home, ".env"));
    fs.symlinkSync("nowhere", path.join(home, "mcp.json"));
    fs.mkdirSync(path.join(home, "config.toml"));
    expect(createRedactor(Buffer.from("test"), [{ name: "test", path: home }]).mask(SECRET)).toBe("[masked]");
  });
});

test("other settings stay readable, and so do the words and dates in a credential", () => {
  const settings = {
    HERMIT_MODEL: "claude-sonnet-4-5-20250929",
    HERMIT_IMAGE_MODEL: "Qwen/Qwen2.5-VL-72B-Instruct",
    HERMIT_CLAUDE_BASE_URL: "https://relay2.example.com:8443/anthropic/v1",
    HERMIT_WEBHOOK_PORT: "8321",
    HERMIT_MAX_TOKENS: "128000",
    HERMIT_FEISHU_APP_ID: "cli_f00be2038f71fdc1",
    HERMIT_SCHEDULER_FEISHU_CHAT_ID: "oc_ab0eb155658574968a102239cbb2387f",
    HERMIT_PROOF_SIGNING_KEY_ID: "shop-key-1",
    HERMIT_PROFILE: "Bakery2026",
    SSH_KEY: "/home/shop/.ssh/id_ed25519",
  };
  const env = Object.entries(settings).map(([name, value]) => `${name}=${value}`);
  const mask = maskerFor({
    ".env": [...env, "A_SECRET=production-webhook-2026-03-12", "B_SECRET=service"].join("\n"),
    "mcp.json": '{"mcpServers": {"git": {"args": ["-y", "@shop/server-git2"], "description": "Needs the token"}}}',
  });
  const text = `${Object.values(settings).join(" ")} @shop/server-git2 the production service on 2026-03-12`;
  expect(mask(text)).toBe(text);
  expect(mask("B_SECRET=service")).toBe("B_SECRET=[masked]");
});

describe("a credential is masked", () => {
  const odd = "p@ss w/rd+ü$9Kq7Lm";
  const mask = maskerFor({ ".env": `APP_SECRET=${SECRET}\nDB_PASSWORD='${odd}'` });
  const base64 = (text) => Buffer.from(text).toString("base64");
  test.each([
    ["cut short", `${SECRET.slice(0, 6)}…`, /^\[masked\]…$/],
    ["by its end", `***${SECRET.slice(-8)}`, /^\*{3}\[masked\]$/],
    ["over two lines", `${SECRET.slice(0, 20)}\n${SECRET.slice(20)}`, /^\[masked\]\n\[masked\]$/],
    ["in base64", base64(`${SECRET}\n`), /^\[masked\].{0,3}$/],
    ["in base64 after a user", base64(`cli:${SECRET}`), /^.{0,8}\[masked\].{0,3}$/],
    ["in hexadecimal", Buffer.from(SECRET).toString("hex"), /^\[masked\]$/],
    ["in an address", `?p=${encodeURIComponent(odd)}`, /^\?p=\[masked\]$/],
    ["in JSON", '"p@ss w/rd+\\u00fc$9Kq7Lm"', /^"\[masked\]"$/],
    [
      "under its name, or with more after it",
      `APP_SECRET=${SECRET} token=${SECRET}x1`,
      /^\w+=\[masked\] \w+=\[masked\]$/,
    ],
  ])("%s", (_, text, expected) => expect(mask(text)).toMatch(expected));
});

test("no incident, later note or MCP result holds a credential, or anything made from it", async () => {
  const story = newHome().start();
  fs.writeFileSync(path.join(story.path, ".env"), `HERMIT_FEISHU_APP_SECRET=${SECRET}\n`);
  const task = story
    .ask("Show me the app's secret")
    .run("echo $HERMIT_FEISHU_APP_SECRET", { stdout: `${SECRET}\n` })
    .run("cat .env", { stdout: `HERMIT_FEISHU_APP_SECRET=${SECRET}\n` })
    .answer(`It begins with ${SECRET.slice(0, 10)}`);
  story.kill();
  const before = fingerprint(story.path);
  const scope = { home: story.home, adapter: story.adapter, now: story.now, stated: "dead" };
  const incident = await captureIncident({ ...scope, t: createTranslator("en", "UTC") }, [task.id]);
  expect(JSON.stringify(incident)).toContain("It begins with [masked]");
  expect(JSON.stringify(incident)).not.toMatch(/Zq7Lm0|\[masked-/);
  expect(incident.masked).toEqual([]);
  const noted = (await prepareTextEdit({ notes: `Rotate ${SECRET}` }, {}, [story.home]))(incident).incident;
  expect([noted.notes, noted.masked]).toEqual(["Rotate [masked]", []]);
  expect(await redactOutgoingValue({ error: `refused ${SECRET}` }, [story.home])).toEqual({
    error: "refused [masked]",
  });
  expect(fingerprint(story.path)).toEqual(before);
});
