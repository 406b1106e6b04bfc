import { expect, test } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { createHeartbeat } from "@/lib/monitor/heartbeat";
import { chooseWebhookFormat, postNotice } from "@/lib/monitor/notices/webhook";
import { receiver } from "./support";

const t = createTranslator("en", "UTC");
const NOTICE = { id: "1", event: "test", at: "", text: "Hello" };

test.each([
  ["https://open.feishu.cn/open-apis/bot/v2/hook/x", "feishu"],
  ["https://open.larksuite.com/open-apis/bot/v2/hook/x", "feishu"],
  ["https://HOOKS.slack.com/services/a/b/c", "slack"],
  ["https://relay.example/services/T01/B02/c", "slack"],
  ["https://hooks.slack.com/triggers/T01/2/c", "json"],
  ["https://ops.example/services/hermit", "json"],
])("%s takes %s, unless a format is given", (address, format) => {
  const webhook = new URL(address);
  expect([chooseWebhookFormat({ webhook }), chooseWebhookFormat({ webhook, webhookFormat: "json" })]).toEqual([
    format,
    "json",
  ]);
});

test.each([
  [200, '{"code":19002,"msg":"params error, msg_type need"}', "19002 params error, msg_type need"],
  [200, '{"errcode":310000,"errmsg":"keywords not in content"}', "310000 keywords not in content"],
  [200, '{"ok":false,"error":"invalid_auth"}', "invalid_auth"],
  [404, "no_service", "it answered HTTP 404 (no_service)"],
  [404, '{"error":"No route /hook/private-token"}', "it answered HTTP 404 (No route /hook/…)"],
  [404, "Cannot POST /hook/private-token", "it answered HTTP 404"],
  [200, '{"code":0,"msg":"success"}', undefined],
  [200, '{"code":200,"message":"received"}', undefined],
  [200, '{"code":1,"msg":"操作成功"}', undefined],
  [200, '{"ok":true,"error":null}', undefined],
  [200, "ok", undefined],
  [204, "", undefined],
])("an answer of %i %s gives the failure: %s", async (status, body, cause) => {
  const { url } = await receiver((response) => response.writeHead(status).end(body));
  expect((await postNotice({ webhook: new URL(url) }, NOTICE, t))?.cause).toBe(cause);
});

test("an answer that goes on for ever is not read to its end", async () => {
  const { url } = await receiver((response) => response.write("x".repeat(100_000)));
  expect(await postNotice({ webhook: new URL(url) }, NOTICE, t)).toBeNull();
});

test.each([
  ["OK (not found)", [expect.stringContaining("No check has this address")]],
  ["OK", []],
])("a heartbeat that is answered with %s warns: %j", async (body, expected) => {
  const { url } = await receiver((response) => response.end(body));
  const warnings = [];
  await createHeartbeat(new URL(url), t, (warning) => warnings.push(warning))();
  expect(warnings).toEqual(expected);
});
