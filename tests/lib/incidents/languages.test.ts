// An incident reads in its reader's language, in this release and in one that has other messages.
import { expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { createTranslator, LOCALES } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import { captureCollieIncident } from "@/lib/incidents/capture-collie";
import { translateIncident } from "@/lib/incidents/in-language";
import { fromJson, toJson } from "@/lib/incidents/json";
import { createShareLink } from "@/lib/incidents/links";
import { toMarkdown } from "@/lib/incidents/markdown";
import { maskText } from "@/lib/incidents/masks";
import { saveIncident } from "@/lib/incidents/store";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { catalog } from "@/messages";
import { shareResponse } from "@/server/http/share-response";
import { toHtml } from "@/server/incidents/document";
import { newHome } from "../../support/homes";
import { diagnose } from "../collie/diagnose";
import { answers, makeCollie, urlAgent } from "../collie/world";
import { teammateCopy } from "./copy";
import { MARKUP } from "./support";

const ZONE = "Asia/Shanghai";
const HAN = /.{0,30}\p{Script=Han}+/gu;
const home = newHome().start();
home.ask("Send the report", { chat: "a" }).answer("Here it is", { delivery: "refused" });
home.ask("Bill them", { chat: "b" }).fail("ValueError: no invoice for Walnut Ltd");
const scope = (locale) => ({
  home: home.home,
  adapter: "feishu",
  now: home.now + HOUR,
  stated: "alive",
  t: createTranslator(locale, ZONE),
});
const incident = await captureIncident(scope("zh-CN"), []);

test.each(LOCALES)("the verdict reads as the console's own does in %s", (locale) => {
  const { headline, detail } = diagnoseHome(scope(locale)).verdict;
  expect(translateIncident(incident, locale).evidence.verdict).toMatchObject({ headline, detail });
});

test("an incident that was captured in Chinese has none in English, whatever is withheld", () => {
  for (const choices of [{}, { withoutMessages: true, withoutOutput: true, aliases: true }]) {
    const copy = teammateCopy(incident, choices);
    expect((toHtml(copy, "en") + toMarkdown(copy, "en")).match(HAN)).toBeNull();
    expect(toHtml(copy, "zh-CN")).not.toContain("left out]");
  }
});

test("a link follows the browser's language, has a switch with no script, and names its zone", async () => {
  const { token } = createShareLink(saveIncident(incident), Date.now());
  const open = (query, language) =>
    shareResponse(
      { url: `/share/${token}${query}`, headers: { "accept-language": language } },
      expect.unreachable,
    ).text();
  const [english, chinese] = [await open("", "en-GB,en;q=0.9"), await open("", "zh-CN,zh;q=0.9")];
  expect(english).toMatch(/<html lang="en".*href="\?lang=zh-CN".*Asia\/Shanghai.{1,2}UTC\+08:00/s);
  expect(chinese).toMatch(/<html lang="zh-CN".*href="\?lang=en"/s);
  expect([await open("?lang=en", "zh-CN"), await open("?lang=zh-CN", "en")]).toEqual([english, chinese]);
  expect(english).not.toContain("<script");
});

test("a stored incident reads the same when the messages of its diagnosis are gone", () => {
  const [json, before] = [toJson(incident), translateIncident(incident, "en")];
  const removed = Object.entries(catalog).filter(([key]) => !key.startsWith("incidents."));
  try {
    for (const [key] of removed) delete catalog[key];
    expect(translateIncident(fromJson(json), "en")).toEqual(before);
  } finally {
    Object.assign(catalog, Object.fromEntries(removed));
  }
});

test("an imported phrase is only text", () => {
  const given = JSON.parse(toJson(incident));
  const words = ["{a, plural, other {#}} $& ", { kind: "error", text: `{b} ${MARKUP}` }];
  given.evidence.verdict.headline = { words: { "zh-CN": words, constructor: ["x"] } };
  const imported = fromJson(JSON.stringify(given));
  expect(translateIncident(imported, "en").evidence.verdict.headline).toBe(`${words[0]}{b} ${MARKUP}`);
  expect(toHtml(imported)).not.toMatch(/<script|<img/);
});

test("a mask holds where it runs from the console's words into a value", () => {
  const { headline } = translateIncident(incident, "en").evidence.verdict;
  const at = headline.indexOf("no invoice");
  const masked = maskText(incident, headline.slice(at - 6, at + 10));
  expect(translateIncident(masked, "en").evidence.verdict.headline).toMatch(/\[masked-\w+\] for Walnut Ltd/);
});

test("an incident of Collie reads in both languages", async () => {
  const folders = makeCollie([(await urlAgent(answers({}, 401))).entry("cloud")]);
  const collie = await captureCollieIncident((await diagnose(folders)).judged, createTranslator("zh-CN", "UTC"));
  expect(toHtml(collie, "en").match(HAN)).toBeNull();
  expect(translateIncident(collie, "zh-CN").evidence.verdict.text).toMatch(HAN);
});
