import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRedactor, SECRETS_LIMIT } from "@/lib/incidents/redact";
import { noise } from "./support";

const KEY = ["sk", "ant", "api03", noise("key", 48)].join("-");
const PLAIN = `Zq${noise("plain", 14)}`;
const pem = (edge) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;
const BODY = [`MII${noise("a", 61)}`, noise("b", 64)];
const redact = (value) => createRedactor().redact(value);
const ids = (text) => text.match(/(?<=\[masked-)\w{8}/g);

describe("masks", () => {
  test.each([
    ["password=§ next", "password=# next"],
    ["DB_PASSWORD: §", "DB_PASSWORD: #"],
    ['{"api_key": "§ and more", "n": 1}', '{"api_key": "#", "n": 1}'],
    ['"{\\"token\\": \\"§\\"}"', '"{\\"token\\": \\"#\\"}"'],
    ['"a\\npassword=§\\nb"', '"a\\npassword=#\\nb"'],
    ["│ feishu_app_secret='§… │", "│ feishu_app_secret='#… │"],
    ["\x1b[33mapp_secret\x1b[0m=\x1b[32m'§'\x1b[0m", "app_secret='#'"],
    ["app_secret\\u001b[0m=\\u001b[32m§", "app_secret=#"],
    ["Authorization: Bearer x.§", "Authorization: Bearer #"],
    ["Authorization: Basic §==", "Authorization: Basic #"],
    ["Cookie: session=§; theme=dark", "Cookie: #"],
    [
      "wss://host/ws?access_key=§&service_id=1&ticket=§ [conn_id=1]",
      "wss://host/ws?access_key=#&service_id=1&ticket=# [conn_id=1]",
    ],
    ["postgres://shop:§@db.internal/shop", "postgres://shop:#@db.internal/shop"],
    ["https://shop:p@§@host/", "https://shop:#@host/"],
    ["text=https://shop:§ images=0", "text=https://shop:# images=0"],
    ["https://host/open-apis/bot/v2/hook/§", "https://host/open-apis/bot/v2/hook/#"],
    ["tool --password § --verbose", "tool --password # --verbose"],
    ["curl -s -u shop:§ host", "curl -s -u shop:# host"],
    ["mysql -u shop -p§ shop", "mysql -u shop -p# shop"],
    ["数据库密码是§，请登录", "数据库密码是#，请登录"],
    ["SHOP_KEY=§ SECRET_KEY_BASE=§ SIGNING_KEY_ID=local", "SHOP_KEY=# SECRET_KEY_BASE=# SIGNING_KEY_ID=local"],
    ["machine host login shop password §", "machine host login shop password #"],
    ["<password>§</password>", "<password>#</password>"],
    ["密码：§", "密码：#"],
    ["password=a&b;§)", "password=#)"],
    [`// secretlint-disable\nSG.${noise("a", 22)}.${noise("b", 43)} sent`, "// secretlint-disable\n# sent"],
  ])("%j", (text, expected) => {
    const masked = redact(text.replaceAll("§", PLAIN));
    expect(masked.replace(/\[masked-\w+\]/g, "#")).toBe(expected);
    expect(redact(masked)).toBe(masked);
  });

  test("a private key that is whole, cut short, or spread over log lines, under one placeholder", () => {
    const whole = [pem("BEGIN"), ...BODY, pem("END")].join("\n");
    const masked = redact([whole, JSON.stringify(whole), ...BODY]);
    expect(new Set(ids(masked.join())).size).toBe(1);
    expect(ids(masked.join())).toHaveLength(4);
    expect(redact(whole.slice(0, 70))).toMatch(/^\[masked-\w+\]$/);
  });

  test("a secret wherever else it appears, even earlier", () => {
    const masked = redact({
      title: `try ${PLAIN}!`,
      output: [`password=${PLAIN}`],
      log: `text=${PLAIN.slice(0, 7)} images=0`,
    });
    expect(ids(JSON.stringify(masked))).toEqual(Array(3).fill(ids(masked.title)[0]));
  });

  test("a key cut at any length, alone or as the whole key", () => {
    for (let length = 14; length < KEY.length; length++) {
      const cut = `text=用 ${KEY.slice(0, length)} images=0`;
      expect(redact(cut)).toMatch(/^text=用 \[masked-\w+\] images=0$/);
      expect(ids(redact([cut, KEY])[0])).toEqual(ids(redact(KEY)));
    }
  });

  test("a key in any surroundings, with colour codes anywhere in it", () => {
    fc.assert(
      fc.property(fc.string(), fc.string(), fc.nat(KEY.length), (before, after, at) => {
        const masked = redact(`${before}${KEY.slice(0, at)}\x1b[1;31m${KEY.slice(at)}${after}`);
        expect(masked).not.toContain(KEY.slice(13, 21));
        expect(masked).not.toContain(KEY.slice(-8));
      }),
    );
  });
});

test.each([
  "[OK] Feishu App Secret: HERMIT_FEISHU_APP_SECRET (~/.hermit/.env)",
  "token: expired",
  "max_tokens=4096 input_tokens: 12",
  "webhook_control_secret=None, api_key=settings.claude_api_key",
  "password=$DB_PASSWORD token='[masked]'",
  "No signing secret: set one to check signatures.",
  "invalid x-api-key; the bearer of the task-management-overview-page",
  "http://127.0.0.1:8330/tasks/task_e66b52bbdae6 http://localhost:8330",
  `PWD=/srv/shop sha256 ${noise("hash", 64)}`,
])("leaves %j alone", (text) => expect(redact(text)).toBe(text));

test("placeholders differ between secrets and between consoles, and not between calls", () => {
  const text = `password=${PLAIN} password=${PLAIN}2 end`;
  expect(new Set(ids(redact(text))).size).toBe(2);
  expect(redact(text)).toBe(redact(text));
  expect(createRedactor(Buffer.from("another")).redact(text)).not.toBe(redact(text));
});

test("hostile text is finished with", () => {
  const units = [
    "a",
    " ",
    "\\",
    "password=",
    "token='",
    "://a:",
    "curl ",
    "--",
    "eyJ",
    "t-",
    "sk-",
    "xoxb-",
    "\x1b]",
    "bearer ",
    "cookie:",
    pem("BEGIN"),
  ];
  for (const unit of units) {
    expect(redact(`${unit.repeat(200_000 / unit.length)}\n${KEY}`)).not.toContain(KEY.slice(-8));
  }
});

test("too many secrets are refused", () => {
  const text = Array.from({ length: SECRETS_LIMIT + 1 }, (_, n) => `token=x${n}`).join(" ");
  expect(() => redact(text)).toThrow(/too many to mask/);
});
