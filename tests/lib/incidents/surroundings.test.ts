// The texts around a task's calls, and those of jobs and attention items, in each form that a teammate gets.

import { expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { createTranslator, LOCALES } from "@/lib/i18n/translator";
import { captureIncident } from "@/lib/incidents/capture";
import { maskText } from "@/lib/incidents/masks";
import { setChatName } from "@/lib/store/chat-names";
import { EXPORT_FORMATS } from "@/server/incidents/files";
import { newHome } from "../../support/homes";
import { inOwnLanguage, teammateCopy } from "./copy";
import { leaksIn, SECRETS } from "./support";

/** Each text has its own marker, a secret, a word to mask, and a phone number. */
const text = (marker) => `${marker} Quillon 13800138000 password=${SECRETS.password} end`;

const home = newHome().start();
const memory = home.ask("Teach", { chat: "other" }).answer("Noted").remember(text("SAID-memory"));
const task = home.ask(text("SAID-request")).recall(memory).followUp(text("SAID-follow-up"));
task.event("task.note.appended", { raw_text: text("SAID-event") });
task.use("delegate_coder", "delegate_reasoning", { task: "tidy the cache" }, { returns: text("PRINTED-result") });
home.log(
  "  ┌─ subagent:coder [tools: bash]",
  "  │ tidy the cache",
  `  │   ▸ write_file(content='${text("PRINTED-subagent-call")}')`,
  `  │   → ${text("PRINTED-subagent-result")}`,
  "  └─ done (2 turns, 1 tool calls)",
  `00:00:00 [error    ] tool_failed task_id=${task.id} error='${text("PRINTED-log")}'`,
);
task.run("rm -r cache", { approval: "denied" }).answer(text("SAID-answer"), { delivery: "refused" });
home.tamper(
  `UPDATE events SET payload_json = json_set(payload_json, '$.resolution.reason', '${text("SAID-refusal")}') WHERE event_type = 'approval.denied'`,
);
home.ask("Plan it", { chat: "third" }).plan(text("SAID-plan"));
const job = home.schedule("Stock of Quillon", {
  every: 24 * HOUR,
  prompt: text("SAID-prompt"),
  by: { chat: "fourth" },
});
job.fire().answer(text("SAID-job-result"), { delivery: "refused" });
setChatName(task.conversationId, "orchard buyers");
setChatName(job.chatId, "采购群");

const scope = { home: home.home, adapter: "feishu", now: home.now + HOUR, stated: "alive" };
const incident = await captureIncident({ ...scope, t: createTranslator("en", "UTC") }, []);

const filesOf = (sharing, source = incident) =>
  Object.values(EXPORT_FORMATS).flatMap(({ write }) =>
    LOCALES.map((locale) => write(teammateCopy(source, sharing), locale)),
  );
const found = (files, pattern) => files.flatMap((file) => file.replaceAll("\\", "").match(pattern) ?? []);

test("the incident holds each text, and none of their secrets", () => {
  expect([...new Set(found(filesOf({}), /(?:SAID|PRINTED)[a-z-]+|orchard buyers|采购群/g))].sort()).toEqual([
    ...["log", "result", "subagent-call", "subagent-result"].map((name) => `PRINTED-${name}`),
    ...["answer", "follow-up", "job-result", "memory", "plan", "prompt", "refusal", "request"].map(
      (name) => `SAID-${name}`,
    ),
    "orchard buyers",
    "采购群",
  ]);
  expect(filesOf({}).flatMap(leaksIn)).toEqual([]);
});

test.each([
  ["withoutMessages", /.{0,80}SAID[a-z-]*/g],
  ["withoutOutput", /.{0,80}PRINTED[a-z-]*/g],
  ["aliases", /.{0,80}(?:13800138000|orchard buyers|采购群|oc_\w{4})/gi],
])("%s holds for each", (choice, pattern) => expect(found(filesOf({ [choice]: true }), pattern)).toEqual([]));

test("a mask holds for each", () => expect(found(filesOf({}, maskText(incident, "quillon")), /quillon/gi)).toEqual([]));

test("a sentence that quotes a withheld log line keeps only the name of its event", () => {
  const { findings } = inOwnLanguage(teammateCopy(incident, { withoutMessages: true })).evidence;
  expect(findings.map(({ text }) => text)).toContainEqual(expect.stringMatching(/: tool_failed \[left out\]/));
});

test("a mask in the lead of such a line does not bring its quotation back", () => {
  const masked = ["error", "00"].reduce(maskText, incident);
  expect(found(filesOf({ withoutOutput: true }, masked), /PRINTED[a-z-]*/g)).toEqual([]);
});

test("a teammate is told of the task's log lines that were left out", () => {
  const { tasks } = teammateCopy(incident, { withoutMessages: true }).evidence;
  const { log } = tasks.find(({ exchange }) => exchange.taskId === task.id).background;
  expect(log).toContainEqual(expect.objectContaining({ level: "error", text: "[left out]" }));
});
