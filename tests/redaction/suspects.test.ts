import fc from "fast-check";
import { expect, test } from "vitest";
import { findSecrets } from "@/lib/redaction/find";
import { createRedactor } from "@/lib/redaction/redact";
import { findSuspects } from "@/lib/redaction/suspects";
import { noise } from "../incidents/support";
import { MARKED } from "./marked";

const [HEX, RANDOM] = [noise("hex"), "q7Lm2Xv9Rt4Kp8Zw1Nb6"];
const textsAt = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));

test.each([
  `./deploy.sh prod «${RANDOM}»`,
  `ossutil ls -k «${RANDOM}»`,
  `https://map.example/geo?q=1&ak=«${HEX}»&output=json`,
  `here is the key for the weather API: «${HEX}»`,
  `https://push.example/«${RANDOM}»/done`,
  "the key for it is, I think, «7c9e6679-7425-40de-944b-e07fc1f90ae7»",
  "try «Summer2024» or «Tea-Kettle-77»",
  "the wifi password is «sunshine»",
  "the password I gave you yesterday, «rosebud», has expired",
  "Backup codes:\n«4821 9930»\n«1177 2048»\nKeep them until 2031",
  "门禁密码«6688»，WiFi 密码是«我家有只小花猫»",
])("%j is a guess, and no sure secret", (sample) => {
  const text = sample.replace(MARKED, "$1");
  expect(textsAt(text, findSuspects(text))).toEqual(Array.from(sample.matchAll(MARKED), ([, secret]) => secret));
  expect(findSecrets(text)).toEqual([]);
});

test.each([
  `task_0a1b2c3d4e5f of oc_${HEX}:ou_${HEX}, session_id=slack:C0TEAM:U0B1C8BC395 and toolu_01${RANDOM}`,
  `commit ${noise("commit", 40)}`,
  `${HEX}  backup.sql`,
  `request_id=${RANDOM} 7c9e6679-7425-40de-944b-e07fc1f90ae7`,
  `/var/lib/docker/overlay2/${RANDOM}/merged https://shop.feishu.cn/docx/${RANDOM}`,
  "claude-sonnet-4-5-20250929 used 1842 tokens on orders-api-7d9f8c6b5d-x2k4q",
  "The password is too short. Reset the password in Okta.",
  "密码是多少？验证码 5 分钟内有效",
  "token=[masked-3f9a1c22] password=[masked]",
])("%j has no suspect", (text) => expect(findSuspects(text)).toEqual([]));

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
      const edges = [0, ...findSuspects(text).flatMap(({ start, end }) => [start, end]), text.length];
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
