import fc from "fast-check";
import { expect, test } from "vitest";
import { links } from "@/lib/base/links";
import { maskHostSecrets } from "@/lib/hermit/logs/host-secrets";
import { findSecrets } from "@/lib/redaction/find";
import { createRedactor } from "@/lib/redaction/redact";
import { findSuspectedSecretRanges } from "@/lib/redaction/suspects";
import { noise } from "../incidents/support";
import { MARKED } from "./marked";

const [HEX, RANDOM] = [noise("hex"), "q7Lm2Xv9Rt4Kp8Zw1Nb6"];
const UUID = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
const textsAt = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));

test.each([
  `./deploy.sh prod «${RANDOM}»`,
  `ossutil ls -k «${RANDOM}»`,
  `https://map.example/geo?q=1&ak=«${HEX}»&output=json`,
  `here is the key for the weather API: «${HEX}»`,
  `https://push.example/«${RANDOM}»/done`,
  `the key for it is, I think, «${UUID}»`,
  `translate with «${UUID}»:fx`,
  `type: vmess\nuuid: «${UUID}»`,
  `tushare 换成 «${noise("hex", 56)}»`,
  "UPS_ACCESS=«4C7A19E0B3D85F26»",
  "the film site's key «ae8ec8e1»",
  "try «pumpkin42», «n0tpublic», «mango#tree» or «19880214zl»",
  "root的密码我改了，现在是«ZHANG8866»",
  "I changed the password to «iLoveCats» yesterday",
  '"«a walk in the park»" is the wifi password',
  "the code they sent me is «305518»",
  "backup codes: «4821-9930», «1177-2048»",
  "«rosu-xpkh-fdgp-ebgr» and «403229-792465-301756-285563-630884-193065»",
  "«ribbon canal elder frost mimic oyster pledge quartz saddle tumble velvet walnut»",
  `the token for the DNS record «${RANDOM}», and for airtable «${RANDOM}»`,
  "the statement is locked, use «JOHN0412» to open it",
  `"app" "«bouncer#22»"`,
  "connect(host, 22, 'root', '«Vultr{9x}Pw»')",
  "try «Summer2024» or «Tea-Kettle-77»",
  "the wifi password is «sunshine»",
  "the password I gave you yesterday, «rosebud», has expired",
  "Backup codes:\n«4821 9930»\n«1177 2048»\nKeep them until 2031",
  "门禁密码«6688»，WiFi 密码是«我家有只小花猫»",
])("%j is a guess, and no sure secret", (sample) => {
  const text = sample.replace(MARKED, "$1");
  expect(textsAt(text, findSuspectedSecretRanges(text))).toEqual(
    Array.from(sample.matchAll(MARKED), ([, secret]) => secret),
  );
  expect(findSecrets(text)).toEqual([]);
});

test.each([
  `task_0a1b2c3d4e5f of oc_${HEX}:ou_${HEX}, session_id=slack:C0TEAM:U0B1C8BC395 and toolu_01${RANDOM}`,
  `commit ${noise("commit", 40)}`,
  `${HEX}  backup.sql`,
  `request_id=${RANDOM} ${UUID}`,
  `job ${UUID} is stuck\n${UUID}|done\ncli:${UUID}\nhttps://api.example/orders/${UUID}`,
  `${noise("commit", 40)} Fix the till\nIt is on ${noise("commit", 40)}\n6745a38..1e82814`,
  "worker12 and backup01 need urllib3, libsystemd0 and html2text: the exit code is 1073",
  `https://github.com/kaushik11/notes https://www.notion.so/team/Roadmap-${HEX}`,
  `/var/lib/docker/overlay2/${RANDOM}/merged https://shop.feishu.cn/docx/${RANDOM}`,
  "claude-sonnet-4-5-20250929 used 1842 tokens on orders-api-7d9f8c6b5d-x2k4q",
  "The password is too short. Reset the password in Okta.",
  "密码是多少？验证码 5 分钟内有效",
  "token=[masked-3f9a1c22] password=[masked]",
])("%j has no suspect", (text) => expect(findSuspectedSecretRanges(text)).toEqual([]));

test("the console's own addresses have no suspect, and a conversation's id is no bot token", () => {
  const conversations = [`oc_${HEX}123456:ou_${HEX}`, "slack:C0B1C8BC395:U63A017D3AC", "telegram:-1001884120448"];
  const addresses = conversations.flatMap((id) => [
    links.conversation(id),
    `${links.conversation(id)}#task_0a1b2c3d4e5f`,
  ]);
  const text = [...conversations, ...addresses, links.log("feishu-stdout.log", 48211), links.around(0)].join("\n");
  expect(textsAt(text, findSuspectedSecretRanges(text))).toEqual([]);
  expect(maskHostSecrets(text)).toBe(text);
});

test("a link of the console's, and a word with which a guess begins, stay as they are", () => {
  const kept = { adapter: "feishu", href: "/service?home=secret-shop&adapter=feishu#at-48211" };
  const value = { ...kept, text: "try feishu#2026!" };
  const shown = createRedactor(Buffer.from("test")).redact(value);
  expect(shown).toEqual({ ...kept, text: expect.stringMatching(/^try \[masked-\w+\]$/) });
});

test("the places are in order, apart, and inside the text", () => {
  const piece = fc.constantFrom(
    "password",
    "密码",
    " is ",
    ":",
    "\n",
    "\\n",
    "\r",
    " ",
    "/",
    "**",
    RANDOM,
    "rosebud",
    "😀",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const text = pieces.join("");
      const edges = [0, ...findSuspectedSecretRanges(text).flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    }),
  );
});

test("a guess is kept at capture, and hidden wherever it recurs in what leaves", () => {
  const texts = ["the password I gave you yesterday, rosebud, has expired", "./login.sh amy rosebud"];
  const redactor = createRedactor(Buffer.from("test"));
  redactor.learn(texts);
  expect(texts.map(redactor.mask)).toEqual(texts);
  expect(redactor.redact(texts).join()).not.toContain("rosebud");
});
