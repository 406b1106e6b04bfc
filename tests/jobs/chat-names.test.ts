import { expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { chatOf } from "@/lib/hermit/markup";
import { chatLabels, chatNames } from "@/lib/queries/chat-names";
import { listConversations, readConversation } from "@/lib/queries/conversations";
import { listTasks } from "@/lib/queries/tasks";
import { nameChat } from "@/lib/store/chat-names";
import { judge, scopeOf, t } from "../diagnosis/support";
import { newHome } from "../support/homes";

function busy() {
  const home = newHome().start();
  const [anna, bo] = ["anna", "bo"].map((sender) => home.ask(`I am ${sender}`, { chat: "team", sender }).answer("Hi"));
  const job = home.schedule("Briefing", { every: HOUR, chat: "announcements" });
  for (const route of ["orders", "orders-eu", "orders"]) {
    job.fire().answer("All quiet");
    home.webhook(route, "A new order").answer("Noted");
  }
  return { home, job, anna, bo, group: chatOf(anna.conversationId) };
}

test("members fold into their group, and runs into their job or route", () => {
  const { home, job, group, bo } = busy();
  const scope = scopeOf(home, "alive");
  expect(listConversations(scope).rows).toMatchObject([
    { id: "webhook-orders", taskCount: 2 },
    { id: `schedule-${job.id}`, jobId: job.id, name: "Briefing", taskCount: 3 },
    { id: "webhook-orders-eu", taskCount: 1 },
    { members: 0, taskCount: 1 },
    { id: group, members: 2, taskCount: 2, last: { taskId: bo.id } },
  ]);
  expect(readConversation(scope, group)).toMatchObject({ isGroup: true, rows: [{}, {}] });
  expect(readConversation(scope, bo.conversationId)).toMatchObject({ group, rows: [{ taskId: bo.id }] });
  expect(listTasks(scope, { chat: "webhook-orders" }).rows).toHaveLength(2);
});

test("a group and its members are named apart, and an empty name is removed", () => {
  const { home, group, anna, bo } = busy();
  nameChat(group, "  Shop\n team ");
  nameChat(anna.conversationId, "安娜");
  const nameOf = chatLabels(home.home, t);
  expect([group, anna.conversationId].map(nameOf)).toEqual(["Shop team", "Shop team · 安娜"]);
  expect(nameOf(bo.conversationId)).toMatch(/^Shop team · Member …/);
  nameChat(group, " ");
  expect(chatNames(home.home)(bo.conversationId)).toBeNull();
  expect(() => nameChat(group, "x".repeat(61))).toThrow();
});

test("a group that only gets a job's results has a page, on which to name it", () => {
  const { home, job } = busy();
  expect(readConversation(scopeOf(home, "alive"), job.chatId).rows).toEqual([]);
  expect(() => readConversation(scopeOf(home, "alive"), "oc_nobody")).toThrow();
});

test("the verdict calls a waiting chat by its name", () => {
  const home = newHome().start();
  const waiting = home.ask("Delete it", { chat: "warehouse" }).run("rm a", { approval: "pending" });
  home.ask("Hello").answer("Hello");
  nameChat(waiting.conversationId, "Warehouse");
  expect(judge(home, "alive").verdict.summary).toContain("Warehouse");
});
