import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createRedactor, MAX_SECRETS_PER_REDACTOR } from "@/lib/redaction/redact";
import { catalog } from "@/messages";
import { noise } from "../incidents/support";

const KEY = ["sk", "ant", "api03", noise("key", 48)].join("-");
const PLAIN = `Zq${noise("plain", 14)}`;
const pem = (edge) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;
const BODY = [`MII${noise("a", 61)}`, noise("b", 64)];
const redact = (value) => createRedactor(Buffer.from("test")).redact(value);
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
    [`SG.${noise("a", 22)}.${noise("b", 43)} sent`, "# sent"],
  ])("%j", (text, expected) => {
    const masked = redact(text.replaceAll("§", PLAIN));
    expect(masked.replace(/\[masked-\w+\]/g, "#")).toBe(expected);
    expect(redact(masked)).toBe(masked);
  });

  test.each([
    "Server=db;Uid=shop;Pwd=§;",
    "pass: §",
    "my password is: §",
    "the password for the shop db is §",
    "Use API key § for it",
    "密码改成 §",
    "密码为：§",
    "password:\n  §",
    "**Password:** §",
    "| password | § |",
    '{"name":"DB_PASSWORD","value":"§"}',
    "- name: DB_PASSWORD\n  value: §",
    "define('DB_PASSWORD', '§');",
    'api_key: str = "§"',
    "api_key=SecretStr('§')",
    "password_confirmation=§",
    "STRIPE_KEY: §",
    '"mapsKey": "§"',
    '{"auth": "§"}',
    "auth=('shop', '§')",
    "requirepass §",
    "CREATE USER shop IDENTIFIED BY '§';",
    "ALTER USER shop WITH PASSWORD '§';",
    "redis-cli -h cache -a § ping",
    "docker login -u shop -p § registry.example",
    "zip -P § a.zip",
    "echo § | sudo -S ls",
    "aws configure set aws_secret_access_key §",
    "curl host \\\n -u shop:§",
    "curl --user 'shop:a §' host",
    'curl -b "session=§" host',
    "https://shop:a/§@host/db",
    "https://shop:123#§@host/db",
    "https://host/?next=token%3D§",
    "whsec_§",
    "ya29.§",
    "shop:$6$salt$§:19000",
  ])("the secret in %j", (text) => {
    const masked = redact(text.replace("§", PLAIN));
    expect(masked).not.toContain(PLAIN.slice(-8));
    expect(redact(masked)).toBe(masked);
  });

  test.each([
    ["redis://shop:1234@cache", "1234"],
    ["postgresql://shop:p@ss/w0rd#1@db01/shop", "w0rd"],
    ['password="abc(def"', "abc"],
    ["sshpass -p letmein(42) ssh host", "letmein"],
    ['the password is "blue fish sings"', "fish"],
    ["my password is correct-horse-battery", "horse"],
  ])("a weak password in %j", (text, part) => expect(redact(text)).not.toContain(part));

  test("the piece of an unquoted password that a shell takes for another program", () => {
    const [command, programs] = redact(["mysql -pcoffee&cake22 shop", ["mysql", "cake22"]]);
    expect(programs).toEqual(["mysql", `[masked-${ids(command)}]`]);
  });

  test("a stock password only where it is given", () => {
    expect(redact("POSTGRES_PASSWORD=postgres psql -U postgres")).toMatch(/=\[masked-\w+\] psql -U postgres$/);
  });

  test("the end of a private key, without its start or line by line", () => {
    const end = [BODY[1], "c2hvcnQ=", pem("END")];
    expect(redact(["before", ...end].join("\n"))).toMatch(/^before\n\[masked-\w+\]\n-----END/);
    expect(redact([[pem("BEGIN"), ...end].join("\n"), ...end]).join()).not.toContain("c2hvcnQ");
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
  "Ticket: OPS-1234 is open, ticket=4821",
  "Enter password: Permission denied (using password: YES)",
  "Unexpected token: '}'",
  "refresh token: 401 Unauthorized. The token is 30 days old",
  "the password is wrong; password authentication failed",
  "--- PASS: TestLogin2 (0.01s)",
  "令牌：已过期",
  "token = response.json(); password = getpass()",
  "def login(token: Optional[str], secret: bytes)",
  "credentials: /Users/shop/.aws/credentials not found",
  'grep -rn "password=" src && print("Token: " + name)',
  "git checkout sk-learn-pipeline-refactor # ASIAPACIFIC sales",
  "PRIMARY_KEY=id CACHE_KEY=homepage TOKEN_TTL=3600",
  "mysql -e 'select 1' && mkdir -pv out && psql --no-password shop",
  "kubectl get secret shop-7d9f8c",
  "https://example.com:8080?mail=a@example.com docker://nginx:latest",
  "durable-token:greenhouse-2",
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
    'echo "\\\\',
    "password is for ",
    'token\\"',
    "key=",
    "mysql ",
    "password is ",
    "密码",
    "login a/",
    "Ab1-",
    "a/",
    "data:\n",
    "value:",
    "$ echo $TOKEN\n",
    "{",
    "<a ",
    "<password>",
    "- name: password\n",
    "data:\n ",
    "password: |\n",
    "a,password\n",
    "('a',",
    "@tcp(",
    "a:1:",
    "openssl -k ",
    'token=["a",',
    "insert into a(password) values(",
    `${BODY[1]}\n${pem("END")}\n`,
    pem("BEGIN"),
  ];
  for (const unit of units) {
    expect(redact(`${unit.repeat(200_000 / unit.length)}\n${KEY}`)).not.toContain(KEY.slice(-8));
  }
});

test("too many secrets are refused", () => {
  const text = Array.from({ length: MAX_SECRETS_PER_REDACTOR + 1 }, (_, n) => `token=x${n}`).join(" ");
  expect(() => redact(text)).toThrow(/too many to mask/);
});

test("an ordinary word is masked where it is given as a secret, and nowhere else", () => {
  const [given, verdict] = redact(["APP_SECRET=service DB_PASS=200000", "The service ended after 200000 ms."]);
  expect(given).toMatch(/^APP_SECRET=\[masked-\w+\] DB_PASS=\[masked-\w+\]$/);
  expect(verdict).toBe("The service ended after 200000 ms.");
});

test("the console's own messages are never masked, even if each of their words is somebody's password", () => {
  const own = Object.values(catalog).flat();
  const words = new Set(own.flatMap((text) => text.match(/[A-Za-z]{6,}|\p{Script=Han}{6,}/gu) ?? []));
  // This keyword of the message format is never shown.
  words.delete("selectordinal");
  const [, masked] = redact([[...words].map((word) => `password="${word}"`), own]);
  expect(masked.filter((text, index) => text !== own[index])).toEqual([]);
});

test("a line of a diff or a log is masked by what the lines around it said", () => {
  const redactor = createRedactor(Buffer.from("test"));
  redactor.learn(["- name: DB_PASSWORD\n  value: sunflower"]);
  expect(redactor.mask("  value: sunflower")).toMatch(/^ {2}value: \[masked-\w+\]$/);
});
