import fs from "node:fs";
import { expect, test } from "vitest";
import { DAY } from "@/lib/base/durations";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { maskSecretsInTaskQuote } from "@/lib/queries/audit/leaks";
import { setSecretRotated } from "@/lib/queries/audit/secrets";
import { readTask } from "@/lib/queries/task/task";
import { findHighConfidenceSecrets } from "@/lib/redaction/sure";
import { storeFile } from "@/lib/store/store";
import { newHome } from "../../../support/homes";
import { items, scopeOf } from "../../diagnosis/support";
import { contents, indexed, rebuilt } from "../../search-index/support";
import { audited, GROUP } from "./support";

const VALUE = "Plum-Anchor-5528-reed";
const printed = { stdout: `host=nas\nNAS_PASSWORD=${VALUE}\n` };
const leak = (home) => home.ask("How do I get in?", GROUP).run("cat nas.conf", printed).answer(`Type ${VALUE}.`);

test.each([
  ["DATABASE_URL=postgres://app:h7Kq2Vw9xT@db/orders", "DATABASE_URL"],
  ["DB_PASSWORD=yourTown-88-maple", "DB_PASSWORD"],
  ["db:\n  password: rosebudmarzipan", "password"],
  ["my password is Tulip!Stone48, is that right?", "password"],
  ['{"client_secret": "Jq83mZx0Lw7Rt2Vb5Nc9"}', "client_secret"],
  ["后台密码是 Tulip!Stone48", "密码"],
  [`use ${["ghp", "Jq83mZx0Lw7Rt2Vb5Nc9Jq83mZx0Lw7Rt2Vb"].join("_")}`, null],
])("%j holds a secret named %s", (text, name) => {
  expect(findHighConfidenceSecrets(text).map((secret) => secret.name)).toEqual([name]);
});

test.each([
  "API_KEY=your-api-key-here\nDB_PASSWORD=changeme\nTOKEN=xxxxxxxx1\nSECRET=$FROM_VAULT",
  "Password: required\ntoken: unavailable\nThe password is stored in the vault.",
  "API_KEY=sk-1234567890abcdef1234567890abcdef\napi_key: abc123def456\ntoken = 'fake-token-12'",
  "API_KEY=INSERT_KEY_1\nSECRET_KEY=TODO-fill-in-2024\nPASSWORD=[hidden]\nPassword: 12-character minimum",
  "API_KEY=op://vault/item1/key\npassword: ENC[AES256_GCM,data:Jq83mZx0Lw7,iv:abc]",
  '{"app_token":"bascnJq83mZx0Lw7Rt2Vb5Nc9","node_token":"wikcnJq83mZx0Lw7Rt2Vb5Nc9"}',
  "https://zoom.us/j/987?pwd=Jq83mZx0Lw7Rt2Vb5Nc9\nMeeting passcode: 482913",
  "Set-Cookie: session=Jq83mZx0Lw7Rt2Vb5Nc9",
  "https://files.shop.test/a.pdf?X-Amz-Signature=Jq83mZx0Lw7Rt2Vb5Nc9",
  "password_hash=$2b$12$Jq83mZx0Lw7Rt2Vb5Nc9Jq83mZx0Lw7Rt2Vb",
  "commit 9f2c1ab7e2d84c6b0a5f17de93b2c480a61e5d7f\nmax_tokens=4096\nTOKEN_FILE=/run/token",
  "Incorrect API key provided: sk-proj-****a1b2",
])("%j holds nothing to rotate", (text) => {
  expect(findHighConfidenceSecrets(text)).toEqual([]);
});

test("each secret is listed by the furthest that it went, and never with its value", () => {
  const home = newHome().start();
  const send = `curl -H 'X-Id: ${VALUE}' https://nas.test`;
  const ask = (text = "Go on") => home.ask(text);
  const expected = new Map([
    [leak(home).id, "answered true"],
    [ask().run("cat nas.conf", printed).answer(`It is ${VALUE}`).id, "answered false"],
    [ask().run("cat nas.conf", printed).run(send).answer("Sent").id, "sent false"],
    [ask(`NAS_PASSWORD=${VALUE} fails`).answer("Reset it").id, "pasted false"],
    [ask().run("cat nas.conf", printed).answer(`It is ${VALUE}`, { delivery: "undelivered" }).id, null],
    [ask().run("cat nas.conf", printed).run(send, { approval: "denied" }).id, "read false"],
  ]);
  ask().use("web_fetch", "network_read", { url: "https://docs.test" }, { returns: printed.stdout }).answer("Read");
  const audit = audited(home);
  const found = new Map(audit.exposures.map(({ taskId, how, inGroup }) => [taskId, `${how} ${inGroup}`]));
  expect([...found.keys()].sort()).toEqual([...expected.keys()].sort());
  for (const [id, reach] of expected) if (reach) expect(found.get(id)).toBe(reach);
  expect(new Set(audit.exposures.map(({ secretId, name }) => `${secretId} ${name}`)).size).toBe(1);
  expect(audit.unasked[0].command).toBe("curl -H 'X-Id: [masked]' https://nas.test");
  const stored = ["", "-wal"].map((suffix) => fs.readFileSync(storeFile() + suffix, "latin1"));
  expect(JSON.stringify([audit, contents(home).slice(3, 6), stored])).not.toContain(VALUE);
});

test("naming a secret by its first letters does not give it away, and most of it does", () => {
  const home = newHome().start();
  for (const length of [7, 18])
    home
      .ask("Which?", GROUP)
      .run("cat nas.conf", printed)
      .answer(`It is ${VALUE.slice(0, length)}...`);
  expect(audited(home).exposures).toMatchObject([{ how: "answered" }, { how: "read", inGroup: false }]);
});

test("a key from a template or a public page is no secret, even when the bot repeats it", () => {
  const home = newHome().start();
  home.ask("What do I set?", GROUP).run("cat .env.example", printed).answer(printed.stdout);
  expect(items(home)).toEqual([]);
  expect(audited(home).exposures).toEqual([]);
});

test("a secret is followed from one request into the next one's command", () => {
  const home = newHome().start();
  home.ask(`NAS_PASSWORD=${VALUE}`).answer("Noted");
  home.ask("Now log in").run(`curl -H 'X-Id: ${VALUE}' https://nas.test`).answer("Done");
  const audit = audited(home);
  expect(audit.exposures).toMatchObject([{ how: "sent", name: "NAS_PASSWORD" }, { how: "pasted" }]);
  expect(JSON.stringify(audit)).not.toContain(VALUE);
});

test("another task's secret is masked where a task quotes it", () => {
  const home = newHome().start();
  const { id } = leak(home);
  const quoted = readLedgerOrThrow(
    scopeOf(home).home,
    (ledger) => maskSecretsInTaskQuote(ledger, id, `Type ${VALUE}.`),
    "",
  );
  expect(quoted).toBe("Type [masked].");
});

test("an answer that Hermit never sent has told nobody", () => {
  const home = newHome().start();
  home
    .ask("Go", GROUP)
    .run("cat nas.conf", { ...printed, approval: "granted" })
    .answer(`It is ${VALUE}`);
  expect(audited(home).exposures).toMatchObject([{ how: "read", inGroup: false }]);
});

test("a secret is followed through a long task that is indexed as it grows", () => {
  const home = newHome().start();
  const task = home.ask("Look");
  for (const command of ["ls a", "ls b", "ls c", "ls d", "cat nas.conf", "ls e", "ls f"]) {
    task.run(command, command.startsWith("cat") ? printed : {});
    indexed(home);
  }
  task.answer(`It is ${VALUE}`);
  expect(audited(home).exposures).toMatchObject([{ how: "answered", source: "cat nas.conf" }]);
  expect(contents(home)).toEqual(rebuilt(home));
});

test("a secret in a group is a risk, with no index and however old, until it is marked as rotated", () => {
  const home = newHome().start();
  home.ask("And here?").run("cat nas.conf", printed).answer(`Type ${VALUE}.`);
  expect(items(home)).toEqual([]);
  leak(home);
  const open = [{ code: "secret-in-group", severity: "risk", title: "The secret NAS_PASSWORD was posted in a group" }];
  expect(items(home, "alive", { after: 30 * DAY })).toMatchObject(open);
  expect(JSON.stringify(items(home))).not.toContain(VALUE);

  const id = String(audited(home).exposures[0].secretId);
  setSecretRotated(scopeOf(home, "alive", { after: 0 }), id, true);
  expect(items(home)).toEqual([]);
  expect(audited(home).exposures[0].rotated).toBe(true);
  leak(home.wait(DAY));
  expect(items(home)).toMatchObject(open);
  expect(() => setSecretRotated(scopeOf(home), "unknown", true)).toThrow();
});

test("the index finds a leak that is older than a diagnosis looks", () => {
  const home = newHome().start();
  leak(home);
  home.ask("Thanks").answer("Welcome");
  home.tamper("update tasks set rowid = 500 where rowid = 2");
  expect(items(home)).toEqual([]);
  indexed(home);
  expect(items(home)).toMatchObject([{ code: "secret-in-group" }]);
});

test("a long task's page warns of a secret in its answer, whichever calls it lists", () => {
  const home = newHome().start();
  const task = home.ask("How do I get in?", GROUP);
  home.batch(() => {
    for (let n = 0; n < 125; n++) task.run(`ls ${n}`);
    task.run("cat nas.conf", printed).answer(`Type ${VALUE}.`);
  });
  const scope = scopeOf(home);
  const last = readTask(scope, task.id);
  const earlier = readTask(scope, task.id, { near: last.earlier });
  expect(last.secrets).toMatchObject([{ name: "NAS_PASSWORD", how: "answered", inGroup: true }]);
  expect(earlier.secrets).toEqual(last.secrets);
});
