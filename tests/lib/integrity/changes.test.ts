import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { sha256 } from "@/lib/base/hash";
import { eventHash } from "@/lib/integrity/chain";
import { SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { artifactOf, codes, eventsOf, ofHome, ofTask, query, story } from "./support";

afterEach(() => vi.unstubAllEnvs());

test.each(SUPPORTED_SCHEMA_VERSIONS)("an untouched home of schema %i raises no alarm", async (generation) => {
  const { home, task } = story({ generation });
  const head = eventsOf(home, task).at(-1).event_hash;
  const state = generation >= 4 ? "intact" : "partial";
  const whole = await ofHome(home);
  expect(whole).toMatchObject({ state, problems: [] });
  expect(whole.heads[task.id]).toBe(head);
  expect(ofTask(home, task)).toMatchObject({ state, problems: [], head: head ?? null, fullCheck: null });
  expect(whole.unchecked.join().includes("no checksum")).toBe(generation < 4);
});

const EVENT = "(select max(event_seq) from events where task_id = @task and event_type = 'policy.evaluated')";
const LAST = "(select max(event_seq) from events where task_id = @task)";

describe.each([7, 20])("in schema %i", (generation) => {
  test.each([
    ["an edited payload", `update events set payload_json = '{}' where event_seq = ${EVENT}`, "event-altered"],
    ["a moved time", `update events set occurred_at = occurred_at + 1e-6 where event_seq = ${EVENT}`, "event-altered"],
    ["a payload made a blob", `update events set payload_json = x'ff00' where event_seq = ${EVENT}`, "event-altered"],
    ["an altered hash", `update events set event_hash = 'f00d' where event_seq = ${LAST}`, "event-altered"],
    ["a blanked hash", `update events set event_hash = null where event_seq = ${LAST}`, "hash-missing"],
    ["a deleted event", `delete from events where event_seq = ${EVENT}`, "chain-broken"],
    ["a deleted last event", `delete from events where event_seq = ${LAST}`, "task-cut-short"],
    ["events deleted wholesale", "delete from events where task_id = @task", "task-without-events"],
    ["a deleted task row", "delete from tasks where task_id = @task", "task-missing"],
    ["an edited task status", "update tasks set status = 'failed' where task_id = @task", "task-status-differs"],
    [
      "a status set back to running",
      "update tasks set status = 'running' where task_id = @task",
      "task-status-differs",
    ],
    [
      "an edited message",
      "update ingresses set raw_text = 'Just look' where chosen_task_id = @task",
      "ingress-differs",
    ],
    [
      "a message cut loose",
      "update ingresses set chosen_task_id = null where chosen_task_id = @task",
      "ingress-differs",
    ],
    [
      "an unsealed artifact given another's hash",
      "update artifacts set content_hash = (select min(content_hash) from artifacts) where kind = 'state.witness' and task_id = @task",
      "artifact-repointed",
    ],
    [
      "a request given another's file",
      "update artifacts set (content_hash, uri) = (select content_hash, uri from artifacts where kind = 'action_request' and task_id != @task) where kind = 'action_request' and task_id = @task",
      "artifact-repointed",
    ],
    ["an edited request", "update tasks set goal = 'Just look' where task_id = @task", "task-differs"],
    [
      "a backdated receipt",
      "update receipts set created_at = created_at - 3600 where task_id = @task",
      "receipt-differs",
    ],
    [
      "a request without its preview",
      "update approvals set requested_action_json = json_remove(requested_action_json, '$.command_preview') where task_id = @task",
      "approval-differs",
    ],
    ["an edited receipt", "update receipts set result_summary = 'Nothing' where task_id = @task", "receipt-differs"],
    [
      "a receipt's swapped output",
      "update receipts set output_refs_json = '[]' where task_id = @task",
      "receipt-differs",
    ],
    ["a deleted receipt", "delete from receipts where task_id = @task", "receipt-missing"],
    ["a receipt moved here", "update receipts set task_id = @task", "receipt-without-event"],
    ["an edited approval status", "update approvals set status = 'denied' where task_id = @task", "approval-differs"],
    [
      "another approver",
      "update approvals set resolved_by_principal_id = 'x' where task_id = @task",
      "approval-differs",
    ],
    [
      "another approved command",
      "update approvals set requested_action_json = replace(requested_action_json, 'rm ', 'ls ') where task_id = @task",
      "approval-differs",
    ],
    [
      "an emptied request",
      "update approvals set requested_action_json = '{}' where task_id = @task",
      "approval-differs",
    ],
    ["a deleted approval", "delete from approvals where task_id = @task", "approval-missing"],
    ["a renamed approval", "update approvals set approval_id = 'a' where task_id = @task", "approval-without-event"],
    [
      "a deleted artifact row",
      "delete from artifacts where task_id = @task and kind = 'tool_input'",
      "artifact-row-missing",
    ],
    [
      "an output pointed at another file",
      `update artifacts set content_hash = (select min(content_hash) from artifacts where kind = 'tool_input')
        where task_id = @task and kind = 'tool_output'`,
      "bundle-differs",
    ],
  ])("%s is reported for its task and for the home", async (_, sql, code) => {
    const { home, before, task } = story({ generation });
    home.tamper(sql, { task: task.id }).close();
    const result = ofTask(home, task);
    expect(result.state).toBe("broken");
    expect(codes(result)).toContain(code);
    const { problems } = await ofHome(home);
    expect(problems).toEqual(expect.arrayContaining(result.problems));
    if (code !== "receipt-without-event") expect(ofTask(home, before).problems).toEqual([]);
  });
});

test.each([
  [0, "update approvals set resolved_at = resolved_at + 3600", "approval-differs"],
  [3, "update approvals set requested_at = requested_at - 3600", "approval-differs"],
])("in schema %i, `%s` is reported", (generation, sql, code) => {
  const { home, task } = story({ generation });
  home.tamper(sql).close();
  expect(codes(ofTask(home, task))).toContain(code);
});

test("a bundle that seals another approval packet is reported", () => {
  const { home, task } = story({ generation: 5 });
  const { id, file } = artifactOf(home, task, "receipt.bundle");
  const text = JSON.stringify({ ...JSON.parse(fs.readFileSync(file, "utf8")), approval_packet_hash: sha256("other") });
  const hash = sha256(text);
  const folder = path.join(home.path, "kernel/artifacts", hash.slice(0, 2), hash.slice(2, 4));
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, `${hash}.json`), text);
  home.tamper("update artifacts set content_hash = ? where artifact_id = ?", hash, id).close();
  expect(ofTask(home, task).problems).toMatchObject([{ text: expect.stringContaining("approval_packet_hash") }]);
});

test("the first broken record is linked, and the head is the hash before it", () => {
  const { home, task } = story();
  const events = eventsOf(home, task);
  home.tamper("update events set entity_id = 'x' where event_seq in (?, ?)", events[4].event_seq, events[9].event_seq);
  const { problems, head } = ofTask(home.close(), task);
  expect(problems.slice(0, 2).map(({ href }) => href)).toEqual([4, 9].map((n) => `/events/${events[n].event_id}`));
  expect(head).toBe(events[3].event_hash);
});

test("whitespace in a payload is no change", () => {
  const { home, task } = story();
  expect(ofTask(home.tamper("update events set payload_json = ' ' || payload_json").close(), task).state).toBe(
    "intact",
  );
});

test("an edited event with no task is reported", async () => {
  const { home } = story();
  home.tamper("update events set payload_json = replace(payload_json, 'orders', 'keys') where task_id is null").close();
  const { problems } = await ofHome(home);
  expect(problems).toEqual([
    { code: "event-altered", text: expect.any(String), href: expect.stringMatching(/^\/events\//) },
  ]);
});

test.each([
  ["from the start", "event_seq <= 2", "2 events, nos. 1 to 2, are gone"],
  ["from the middle", "event_seq = 10", "Event no. 10 is gone"],
  ["from the end", "event_seq = (select max(event_seq) from events)", "is gone"],
  ["all at once", "true", "nos. 1 to"],
])("events deleted %s leave a gap in the numbers", async (_, condition, text) => {
  const { home } = story();
  const { problems } = await ofHome(home.tamper(`delete from events where ${condition}`).close());
  expect(problems.filter(({ code }) => code === "events-missing")).toMatchObject([
    { text: expect.stringContaining(text) },
  ]);
});

test("a task erased from every table still leaves its gap", async () => {
  const { home, after } = story();
  for (const table of ["events", "tasks", "receipts", "artifacts"]) {
    home.tamper(`delete from ${table} where task_id = ?`, after.id);
  }
  expect(new Set(codes(await ofHome(home.close())))).toEqual(new Set(["events-missing"]));
});

test("a ledger with no chain still shows deleted events and rows", async () => {
  const { home, task } = story({ generation: 0 });
  home.tamper("delete from events where rowid = 2").tamper("delete from approvals where task_id = ?", task.id);
  expect(codes(await ofHome(home.close()))).toEqual(expect.arrayContaining(["events-missing", "approval-missing"]));
});

test("a dropped table of receipts is reported, not a crash", async () => {
  const { home } = story();
  expect(new Set(codes(await ofHome(home.tamper("drop table receipts").close())))).toEqual(
    new Set(["receipt-missing"]),
  );
});

test("a recomputed chain no longer holds the hashes that its bundles name", () => {
  const { home, task } = story();
  let previous = "";
  for (const { event_seq, event_hash, hash_chain_algo, actor_principal_id, payload_json, ...rest } of eventsOf(
    home,
    task,
  )) {
    const payload = payload_json.replace("清理缓存", "查看缓存");
    const hash = eventHash({ ...rest, actor: actor_principal_id, payload, prev_event_hash: previous });
    const reseal = "update events set payload_json = ?, event_hash = ?, prev_event_hash = ? where event_seq = ?";
    home.tamper(reseal, payload, hash, previous || null, event_seq);
    previous = hash;
  }
  expect(new Set(codes(ofTask(home.close(), task)))).toEqual(new Set(["bundle-off-chain", "task-differs"]));
});

test.each([
  ["a changed hash", `update event_hashes set event_hash = 'f00d' where event_seq = ${LAST}`, "hash-tables-differ"],
  ["a deleted hash", `delete from event_hashes where event_seq = ${LAST}`, "hash-tables-differ"],
  ["a hash whose event is gone", `delete from events where event_seq = ${LAST}`, "hash-without-event"],
])("the second table of hashes shows %s", (_, sql, code) => {
  const { home, task } = story({ generation: 20 });
  expect(codes(ofTask(home.tamper(sql, { task: task.id }).close(), task))).toContain(code);
});

test.each([
  ["changed", (file) => fs.appendFileSync(file, " "), "artifact-altered"],
  ["emptied", (file) => fs.truncateSync(file), "artifact-altered"],
  ["deleted", (file) => fs.rmSync(file), "artifact-missing"],
  [
    "replaced by a link",
    (file) => {
      fs.renameSync(file, `${path.dirname(file)}/elsewhere`);
      fs.symlinkSync("elsewhere", file);
    },
    "artifact-altered",
  ],
])("an artifact's file that was %s is reported", async (_, change, code) => {
  const { home, task } = story();
  const { id, file } = artifactOf(home, task, "tool_output");
  change(file);
  for (const { problems } of [ofTask(home, task), await ofHome(home), await ofHome(home, task)]) {
    expect(problems).toMatchObject([{ code, taskId: task.id, href: `/artifacts/${id}` }]);
  }
});

describe("signed receipts", () => {
  const SECRET = "签名 secret";
  const signed = () => story({ signingSecret: SECRET });

  /** Rewrites a bundle under its new hash, as someone who knows the format would. */
  function rewriteBundle(home, task, change) {
    const { id, file } = artifactOf(home, task, "receipt.bundle");
    const text = change(fs.readFileSync(file, "utf8"));
    const hash = sha256(text);
    const moved = path.join(home.path, "kernel/artifacts", hash.slice(0, 2), hash.slice(2, 4), `${hash}.json`);
    fs.mkdirSync(path.dirname(moved), { recursive: true });
    fs.writeFileSync(moved, text);
    home.tamper("update artifacts set content_hash = ? where artifact_id = ?", hash, id).close();
  }

  test("verify with the secret", async () => {
    const { home } = signed();
    vi.stubEnv("HERMIT_PROOF_SIGNING_SECRET", SECRET);
    const [{ n }] = query(home, "select count(*) as n from receipts");
    const result = await ofHome(home);
    expect(result).toMatchObject({ problems: [], unchecked: [] });
    expect(result.checked).toContain(`${n} receipt signatures`);
  });

  test("are said to be unchecked without it, which is no problem", () => {
    const { home, task } = signed();
    vi.stubEnv("HERMIT_PROOF_SIGNING_SECRET", "");
    const unchecked = [expect.stringContaining("HERMIT_PROOF_SIGNING_SECRET")];
    expect(ofTask(home, task)).toMatchObject({ state: "intact", unchecked });
  });

  test("fail with another secret, unless it is named as another key", () => {
    const { home, task } = signed();
    vi.stubEnv("HERMIT_PROOF_SIGNING_SECRET", "another");
    expect(new Set(codes(ofTask(home, task)))).toEqual(new Set(["signature-invalid"]));
    vi.stubEnv("HERMIT_PROOF_SIGNING_KEY_ID", "rotated");
    expect(ofTask(home, task)).toMatchObject({
      problems: [],
      unchecked: [expect.stringContaining("a key other than")],
    });
  });

  test.each([
    ["an edit", (text) => text.replace('"schema"', '"added": 1, "schema"'), "signature-mismatch"],
    ["a stripped signature", (text) => JSON.stringify({ ...JSON.parse(text), signature: null }), "signature-mismatch"],
    ["something else in its place", () => "[]", "bundle-invalid"],
  ])("show %s in a bundle, even without the secret", (_, change, code) => {
    const { home, task } = signed();
    rewriteBundle(home, task, change);
    expect(codes(ofTask(home, task))).toEqual([code]);
  });
});

test("a deleted message is reported, and one whose binding left no event is not", async () => {
  const { home, before, task } = story({ generation: 20 });
  home.tamper("insert into ingresses (ingress_id, chosen_task_id) values ('ingress_late', ?)", task.id);
  home.tamper("delete from ingresses where chosen_task_id = ?", before.id).close();
  expect(codes(await ofHome(home))).toEqual(["ingress-missing"]);
});
