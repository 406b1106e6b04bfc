import { expect, test } from "vitest";
import { HOUR } from "@/lib/base/durations";
import { toChatId } from "@/lib/hermit/markup";
import { createChatLabeller, createChatNameLookup } from "@/lib/queries/chat-names";
import { listConversations, readConversation } from "@/lib/queries/conversations";
import { listTasks } from "@/lib/queries/tasks";
import { setChatName } from "@/lib/store/chat-names";
import { newHome } from "../../support/homes";
import { judge, scopeOf, t } from "../diagnosis/support";

function busy() {
  const home = newHome().start();
  const [anna, bo] = ["anna", "bo"].map((sender) => home.ask(`I am ${sender}`, { chat: "team", sender }).answer("Hi"));
  const job = home.schedule("Briefing", { every: HOUR, chat: "announcements" });
  for (const route of ["orders", "orders-eu", "orders"]) {
    job.fire().answer("All quiet");
    home.webhook(route, "A new order").answer("Noted");
  }
  return { home, job, anna, bo, group: toChatId(anna.conversationId) };
}

test("members fold into their group, and runs into their job or route", () => {
  const { home, job, group, bo } = busy();
  const scope = scopeOf(home, "alive");
  expect(listConversations(scope).rows).toMatchObject([
    { id: "webhook-orders", name: "Webhook orders", taskCount: 2 },
    { id: job.chatId, last: null, lastPost: { jobName: "Briefing", outcome: "delivered" } },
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
  setChatName(group, "  Shop\n team ");
  setChatName(anna.conversationId, "安娜");
  const nameOf = createChatLabeller(home.home, t);
  expect([group, anna.conversationId].map(nameOf)).toEqual(["Shop team", "Shop team · 安娜"]);
  expect(nameOf(bo.conversationId)).toMatch(/^Shop team · Person …/);
  setChatName(group, " ");
  expect(createChatNameLookup(home.home)(bo.conversationId)).toBeNull();
  expect(() => setChatName(group, "x".repeat(61))).toThrow();
});

test("a group that only gets a job's results has a page with those posts", () => {
  const { home, job } = busy();
  expect(readConversation(scopeOf(home, "alive"), job.chatId)).toMatchObject({
    rows: [],
    posts: Array(3).fill({ jobId: job.id, text: { text: "All quiet", cut: false } }),
  });
  expect(() => readConversation(scopeOf(home, "alive"), "oc_nobody")).toThrow();
});

test("the verdict calls a waiting chat by its name", () => {
  const home = newHome().start();
  const waiting = home.ask("Delete it", { chat: "warehouse" }).run("rm a", { approval: "pending" });
  home.ask("Hello").answer("Hello");
  setChatName(waiting.conversationId, "Warehouse");
  expect(judge(home, "alive").verdict.summary).toContain("Warehouse");
});

test("a person has one name in every group", () => {
  const { home, anna } = busy();
  const elsewhere = home.ask("Hello again", { chat: "stockroom", sender: "anna" }).answer("Hi");
  setChatName(anna.conversationId, "Anna");
  expect(createChatLabeller(home.home, t)(elsewhere.conversationId)).toMatch(/^Group …\w+ · Anna$/);
});

test("no two chats or people get the same label, even if their ids end alike or their names are the same", () => {
  const home = newHome().start();
  const ids = ["oc_1a68d", "oc_2a68d", "oc_3b68d", "oc_4000:ou_11ecf", "oc_4000:ou_22ecf"];
  const asked = ids.map((_, n) => home.ask("Hello", { chat: `chat ${n}` }).answer("Hi"));
  for (const [n, { conversationId }] of asked.entries()) {
    home.tamper(`update conversations set conversation_id = '${ids[n]}' where conversation_id = '${conversationId}'`);
  }
  expect([...ids, "oc_99968d"].map(createChatLabeller(home.home, t))).toEqual([
    ...["Direct chat …1a68d", "Direct chat …2a68d", "Direct chat …b68d"],
    ...["Group …000 · Person …1ecf", "Group …000 · Person …2ecf", "Chat …99968d"],
  ]);
  for (const id of ["oc_1a68d", "oc_3b68d"]) setChatName(id, "Mei");
  expect(["oc_1a68d", "oc_3b68d"].map(createChatLabeller(home.home, t))).toEqual(["Mei …1a68d", "Mei …b68d"]);
});

test("a chat that only gets posts is on exactly one page of a long list", () => {
  const home = newHome().start();
  const job = home.schedule("Briefing", { every: HOUR, chat: "announcements" });
  home.batch(() => {
    for (let n = 0; n < 90; n++) {
      home.ask("Hello", { chat: `chat ${n}` }).answer("Hi");
      if (n === 30) job.fire().answer("All quiet");
    }
  });
  const pages = [listConversations(scopeOf(home, "alive"))];
  while (pages.at(-1).next) pages.push(listConversations(scopeOf(home, "alive"), pages.at(-1).next));
  expect(pages.map(({ rows }) => rows.filter(({ id }) => id === job.chatId).length)).toEqual([0, 1, 0]);
});
