import { expect, test } from "vitest";
import { DAY } from "@/lib/base/durations";
import { toChatId } from "@/lib/hermit/markup";
import { searchIndexAndChatNames } from "@/lib/queries/search";
import { setChatName } from "@/lib/store/chat-names";
import { newHome } from "../../support/homes";
import { find, t } from "./support";

const home = newHome().start();
const inGroup = home.ask("clear the cache", { chat: "team", sender: "anna" }).run("ls cache").run("du cache");
inGroup.answer("the cache is clear");
const nextDay = home.wait(DAY).now;
const direct = home.ask("is it empty?").run("ls cache").answer("yes");
const job = home.schedule("Briefing", { every: DAY, chat: "news" });
const run = job.fire().answer("the cache has grown");
const group = toChatId(inGroup.conversationId);
const tasksOf = ({ hits }) => hits.filter(({ kind }) => kind !== "log").map(({ taskId }) => taskId);

test("an exchange is one hit, which shows its best matches and counts the rest", () => {
  const results = find(home, "cache", { perExchange: 2 });
  expect(tasksOf(results)).toEqual([run.id, direct.id, inGroup.id]);
  expect(results.hits[2]).toMatchObject({ kind: "message", exchange: { others: [{ kind: "answer" }], more: 2 } });
  expect(tasksOf(find(home, "cache", { taskId: inGroup.id }))).toEqual(Array(4).fill(inGroup.id));
});

test("a task whose matches lie far apart is on one page only", () => {
  const busy = newHome().start();
  const slow = busy.ask("item slow");
  busy.batch(() => {
    for (let n = 0; n < 5; n++) busy.ask(`item ${n}`, { chat: `chat ${n}` }).answer("ok");
    for (let n = 0; n < 70; n++) slow.run(`echo item ${n}`);
  });
  const seen = [];
  for (let before; before !== null; ) {
    const page = find(busy, "item", { perExchange: 1, limit: 2, before });
    seen.push(...tasksOf(page));
    before = page.next;
  }
  expect([seen[0], seen.length, new Set(seen).size]).toEqual([slow.id, 6, 6]);
});

test("a chat has what its members asked and what jobs post to it, and its counts are its own", () => {
  expect(find(home, "cache", { chat: group }).counts).toEqual({ message: 1, answer: 1, command: 2 });
  expect(tasksOf(find(home, "cache", { chat: direct.conversationId }))).toEqual([direct.id]);
  expect(tasksOf(find(home, "cache", { chat: job.chatId }))).toEqual([run.id]);
});

test("a period leaves out the other days, and says that log lines have no date", () => {
  const { hits, gaps } = find(home, "cache", { from: nextDay });
  expect(hits.map(({ taskId }) => taskId)).toEqual([run.id, direct.id]);
  expect(gaps).toEqual([expect.stringContaining("no date")]);
  expect(new Set(tasksOf(find(home, "cache", { to: nextDay - 1 })))).toEqual(new Set([inGroup.id]));
});

test("a given name is found, and so is a label", () => {
  const names = (text) => searchIndexAndChatNames({ home: home.home, t }, { text, kind: "name", limit: 10 }).hits;
  setChatName(group, "Shop team");
  setChatName("oc_of_another_home", "Shop floor");
  expect(names("SHOP")).toMatchObject([{ excerpt: "Shop team", href: `/conversations/${group}` }]);
  setChatName(inGroup.conversationId, "安娜");
  expect(names("安娜")).toMatchObject([{ excerpt: "Shop team · 安娜" }]);
  expect(names(`Direct chat …${direct.conversationId.slice(-3)}`)).toHaveLength(1);
});
