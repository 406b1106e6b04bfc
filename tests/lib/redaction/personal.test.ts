import { expect, test, vi } from "vitest";
import { createPersonalDataHider, hidePersonalData } from "@/lib/redaction/personal";

const KEY = Buffer.alloc(32, 7);
const withoutHashes = (text) => text.replace(/(?<=phone|email|id|card|user)-[0-9a-f]{6}/g, "");
const kindsIn = (text) => withoutHashes(createPersonalDataHider(KEY, [])(text));

test.each([
  [
    "/Users/mei/code file:///home/jun.li \\/home\\/ann %2FUsers%2Fbob%2F",
    "/Users/user/code file:///home/user \\/home\\/user %2FUsers%2Fuser%2F",
  ],
  ["C:\\Users\\nina\\x and C:\\\\Users\\\\tom", "C:\\Users\\user\\x and C:\\\\Users\\\\user"],
  ["电话１３８００１３８０００，415.555.0143 (010) 6552 9988 07700 900123", "电话phone，phone phone phone"],
  ["?to=mei%40shop.example 110105 19491231 002X", "?to=email id"],
  ["call 13800138000 or +86 138-0013-8000", "call phone or phone"],
  ["+44 20 7946 0958, (202) 555-0143, 010-12345678", "phone, phone, phone"],
  ['邮箱ann.lee+shop@mail.example.com。"a\\nbob@example.org"', '邮箱email。"a\\nemail"'],
  ["身份证11010519491231002X 078-05-1120", "身份证id id"],
  ["4111 1111 1111 1111 and 4111111111111111", "card and card"],
])("personal data in %j is found", (text, expected) => expect(kindsIn(text)).toBe(expected));

test("times, ids and versions are no personal data", () => {
  const text = "1735689600000 1735689600.123456 2026-03-14 14:03:22+08:00 task_138001380001 git@git.example a@1.2.3";
  expect(kindsIn(text)).toBe(text);
});

test("files, units and shared folders are nobody's", () => {
  const text = "logo@2x.png hermit@prod.service git@github.com /Users/Shared/x /home/linuxbrew/bin ls: /home\\nnext";
  expect(kindsIn(text)).toBe(text);
});

test("an address that is cut short gets the alias of the whole, and an alias stays as it is", () => {
  const hide = createPersonalDataHider(KEY, ["write to mei.zhang@shop.example or 138 0013 8000 in /home/mei"]);
  expect(hide("text=mei.zhang@sh images=0")).toBe(`text=${hide("mei.zhang@shop.example")} images=0`);
  expect(hide("“call 138 0013…”")).toBe(`“call ${hide("13800138000")}…”`);
  expect(hide(hide("/home/mei 13800138000"))).toBe(hide("/home/mei 13800138000"));
});

test("a command for the operator's own folder still works", () => {
  vi.stubEnv("HOME", "/home/mei");
  const hidden = hidePersonalData(KEY, {
    steps: ["HERMIT_BASE_DIR=/home/mei/.hermit hermit serve", "/home/meiling/x"],
  });
  vi.unstubAllEnvs();
  expect(hidden.steps.map(withoutHashes)).toEqual(["HERMIT_BASE_DIR=~/.hermit hermit serve", "/home/user/x"]);
});
