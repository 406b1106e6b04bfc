import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { readLedgerOrThrow } from "../../../../lib/hermit/ledger/open";
import { createPeopleLookup } from "../../../../lib/queries/people";
import { readTask } from "../../../../lib/queries/task/task";
import { newHome } from "../../../support/homes";
import { watch } from "../../diagnosis/history/support";
import { scopeOf } from "./support";

const inGroup = (sender) => ({ chat: "shop", sender });
const userId = (home, name) => home.kernel.ids.named("ou", name, 32);
const askerIn = (home, task) =>
  readLedgerOrThrow(home.home, (ledger) => createPeopleLookup(home.home).askers(ledger, [task.id])).get(task.id);
function approverIn(home, task) {
  const [id] = task.calls[0].approvalIds;
  return readLedgerOrThrow(home.home, (ledger) => createPeopleLookup(home.home).approvers(ledger, [id])).get(id);
}
const waiting = (home, sender = "mei") =>
  home.ask("Clear the cache", inGroup(sender)).run("rm -r cache", { approval: "pending" });

test("the asker is named wherever the platform leaves a trace", () => {
  const home = newHome({ generation: 10 }).start();
  const group = home.ask("Hello there", inGroup("mei")).answer("Hi");
  const direct = home.ask("Hello there", { chat: "jun" }).answer("Hi");
  const telegram = home.ask("Hello there", { channel: "telegram" }).answer("Hi");
  const slack = home.ask("Hello there", { channel: "slack" }).answer("Hi");
  const chore = home.ask("Promote durable memory", { ...inGroup("mei"), kind: "memory_promotion" }).answer("");
  expect([group, direct, telegram, slack, chore].map((task) => askerIn(home, task))).toEqual([
    userId(home, "mei"),
    userId(home, "jun"),
    telegram.conversationId.slice("tg:".length),
    undefined,
    undefined,
  ]);
});

test.each([
  ["approve ID", "granted", true],
  ["/task approve ID", "granted", true],
  ["批准一次 ID", "granted", true],
  ["deny ID too risky", "denied", true],
  ["deny ID", "granted", false],
  ["should I approve ID", "granted", false],
  ["approve", "granted", false],
])("another member types %j, and the approval is %s", (typed, status, isNamed) => {
  const home = newHome().start();
  const task = waiting(home);
  home.dropMessage(typed.replace("ID", task.calls[0].approvalIds[0]), inGroup("jun"));
  task.resolve(status);
  expect(approverIn(home, task)).toBe(isNamed ? userId(home, "jun") : undefined);
});

test("a bare word approves the asker's own request, unless Hermit took it for a new one", () => {
  const home = newHome().start();
  const typed = waiting(home);
  home.dropMessage("同意", inGroup("mei"));
  typed.resolve("granted").answer("Done");
  const byCard = waiting(home).resolve("granted").answer("Done");
  home.ask("同意", inGroup("mei")).answer("好的");
  expect([approverIn(home, typed), approverIn(home, byCard)]).toEqual([userId(home, "mei"), undefined]);
});

test("the monitor keeps askers and approvers after the log is emptied", () => {
  const home = newHome().start();
  const direct = home.ask("Hello there", { chat: "lin" }).answer("Hi");
  const task = waiting(home);
  home.dropMessage(`approve ${task.calls[0].approvalIds[0]}`, { chat: "jun" });
  task.resolve("granted").answer("Done");
  watch(home)();
  const logs = path.join(home.path, "logs");
  for (const name of fs.readdirSync(logs).filter((one) => one.endsWith(".out"))) fs.truncateSync(path.join(logs, name));
  expect([askerIn(home, direct), approverIn(home, task)]).toEqual([userId(home, "lin"), userId(home, "jun")]);
});

test("an approval's event does not pass Hermit's word for everyone off as a name", () => {
  const home = newHome().start();
  const task = waiting(home).resolve("granted").answer("Done");
  const { events } = readTask(scopeOf(home), task.id).details[0];
  expect(events.find(({ type }) => type === "approval.granted").detail).toBeNull();
});
