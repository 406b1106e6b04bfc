// A problem's title and detail quote only a part of an error or a name. That part must go when its source does.
import { expect, test } from "vitest";
import { DAY, HOUR } from "@/lib/base/durations";
import { createTranslator } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import { listChats } from "@/lib/incidents/chats";
import { newHome } from "../../support/homes";
import { inOwnLanguage, teammateCopy } from "./copy";

async function capture(story) {
  const home = newHome().start();
  story(home);
  const t = createTranslator("en", "UTC");
  return captureIncident({ home: home.home, adapter: "feishu", now: home.now + HOUR, stated: "alive", t }, []);
}

const traces = (copy) => JSON.stringify(copy).match(/.{0,60}walnut/gi) ?? [];
const sentences = ({ evidence }) => JSON.stringify([evidence.verdict, evidence.findings, evidence.attention]);

test.for([
  ["a chat's error", (home) => home.ask("Bill them").fail("ValueError: no invoice for Walnut Ltd")],
  [
    "a chat's error inside JSON",
    (home) => home.ask("Bill them").fail(`Error code: 400 - {"error": {"message": "No invoice for Walnut Ltd"}}`),
  ],
  ["a chat's error in Chinese", (home) => home.ask("Bill them").fail("ValueError: 找不到walnut公司的发票")],
  [
    "a job's long name",
    (home) => {
      const job = home.schedule("Walnut Ltd: send the weekly list of unpaid invoices", {
        every: DAY,
        prompt: "List them",
        by: "cli",
      });
      home.wait(DAY);
      job.fire().fail("KeyError: 'total'");
    },
  ],
])("%s goes with what is left out", async ([, story]) => {
  const incident = await capture(story);
  const leftOut = listChats(incident.evidence, []).flatMap(({ keys }) => keys);
  expect(sentences(teammateCopy(incident))).toMatch(/walnut/i);
  expect(traces(teammateCopy(incident, { leftOut }))).toEqual([]);
});

test("an error stays while a chat that stays has it too", async () => {
  const incident = await capture((home) => {
    for (const chat of ["a", "b"]) home.ask("Bill them", { chat }).fail("ValueError: no invoice for Walnut Ltd");
  });
  const [{ keys: leftOut }] = listChats(incident.evidence, []);
  expect(sentences(teammateCopy(incident, { leftOut }))).toContain("no invoice for Walnut Ltd");
});

test.for(["withoutMessages", "withoutOutput"])("a field of an unknown log line goes under %s", async (choice) => {
  const incident = await capture((home) => {
    home.ask("Hello").answer("Hi");
    home.wait(HOUR).log(`07:00:00 [error    ] forward_failed payload={"message": "Pay Walnut Ltd today"}`);
  });
  expect(sentences(incident)).toContain("Walnut");
  const copy = teammateCopy(incident, { [choice]: true });
  expect(traces(copy)).toEqual([]);
  expect(sentences(copy)).toContain("forward_failed");
});

test("a message that an error repeats goes, though a title has shortened the id in it", async () => {
  const request = "Refund order 7f3a9c21d4e8b605 to Walnut Ltd";
  const incident = await capture((home) => home.ask(request).fail(`ValueError: cannot parse ${request}`));
  const copy = teammateCopy(incident, { withoutMessages: true });
  expect(traces(copy)).toEqual([]);
  expect(inOwnLanguage(copy).evidence.verdict.headline).toContain("cannot parse");
});

test("no copy holds the whole of an error that a sentence quotes a part of", async () => {
  const incident = await capture((home) => home.ask("Bill them").fail("ValueError: no invoice"));
  expect([incident, teammateCopy(incident)].map((one) => sentences(one).includes('"source"'))).toEqual([true, false]);
});
