import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { HOUR, MINUTE } from "@/lib/base/durations";
import { sha256 } from "@/lib/base/hash";
import { openSqlite } from "@/lib/base/sqlite";
import { readStatus } from "@/lib/queries/status";
import { storeFile } from "@/lib/store/store";
import { newHome } from "../../support/homes";
import { FIXTURES } from "../incidents/support";
import { receiver } from "./support";
import { kinds, pass, serving, t, values, watch } from "./ticking";

test("a store of the first release keeps its observations, and sends none of its notices again", async () => {
  const [hook, home] = [await receiver(), newHome().start().kill()];
  fs.copyFileSync(path.join(FIXTURES, "console.db"), storeFile());
  const [old, stored] = [openSqlite(storeFile()), fs.realpathSync(home.path)];
  const observe = old.prepare("insert into observations values (?, ?, 'feishu', ?, null, 'verdict', ?, null)");
  for (const [n, verdict] of ["no-fault-found", "killed"].entries()) observe.run(n + 1, stored, Date.now(), verdict);
  old.prepare("insert into notices values (?, 'feishu', ?, 2)").run(stored, sha256(hook.url));
  old.close();
  watch(home, hook);
  await pass(MINUTE);
  expect(values(home, "verdict")).toEqual(["no-fault-found", "killed"]);
  await serving(home);
  await pass(MINUTE);
  expect(hook.bodies).toMatchObject([{ event: "recovered", previous: "killed" }]);
});

/** The store that e5ffce0 wrote, with its waiting notice, as if it had told this receiver of these items of this home. */
function storeOfE5ffce0(hook, home, verdict, items) {
  fs.copyFileSync(path.join(import.meta.dirname, "../../fixtures/e5ffce0/console.db"), storeFile());
  const told = items.map(([kind, id, code, more]) => [
    `${kind} ${id}`,
    { id: `item_${code}`, code, subject: { kind, id, name: null }, adapter: "feishu", verdict, ...more },
  ]);
  const memory = JSON.stringify({ verdicts: { feishu: verdict }, items: Object.fromEntries(told) });
  const old = openSqlite(storeFile());
  const [webhook, now] = [sha256(hook.url), Date.now()];
  old
    .prepare("update notified_items set webhook = ?, home = ?, items = ?, read_at = ?")
    .run(webhook, fs.realpathSync(home.path), memory, now);
  old.prepare("update outbox set webhook = ?, queued_at = ?, due_at = ?").run(webhook, now, now);
  old.close();
}

test("what e5ffce0 had queued is sent, what it had told is not told again, and each recovery has its item", async () => {
  const [hook, { home, kill }] = [await receiver(), await serving()];
  home.ask("Hello", { chat: "first" }).fail("KeyError: 'content'");
  await kill();
  const { attention } = readStatus([home.home], { now: Date.now(), t });
  const chat = attention.find(({ code }) => code === "chat-failed").subject.id;
  storeOfE5ffce0(hook, home, "killed", [
    ["service", "feishu", "killed"],
    ["chat", chat, "chat-failed"],
  ]);
  watch(home, hook);
  await pass(HOUR);
  expect(hook.bodies).toMatchObject([{ id: "e99a3aba-e7d1-4af3-99fc-52476702901c" }]);

  await serving(home, { until: "running" });
  await pass(5 * MINUTE);
  expect(hook.bodies).toHaveLength(1);
  home.ask("Hello again", { chat: "first" }).answer("Yes");
  await pass(MINUTE);
  expect(
    hook.bodies
      .slice(1)
      .map(({ event, item }) => `${event} ${item.id}`)
      .sort(),
  ).toEqual(["recovered item_chat-failed", "recovered item_killed"]);
});

test.each([
  ["an error in the log", [["service", "feishu", "unexplained-error"]], []],
  [
    "one that was dismissed, and has come back",
    [["service", "feishu", "unexplained-error", { dismissed: true }]],
    ["opened"],
  ],
  ["nothing", [], ["opened"]],
])("after e5ffce0 had told of %s", async (_, items, expected) => {
  const [hook, { home }] = [await receiver(), await serving()];
  home.log("ERROR:root:Something odd");
  storeOfE5ffce0(hook, home, "troubled", items);
  watch(home, hook);
  await pass(HOUR);
  expect(kinds(hook).slice(1)).toEqual(expected);
});
