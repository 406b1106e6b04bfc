import fc from "fast-check";
import { expect, test } from "vitest";
import { eventHash } from "@/lib/integrity/chain";
import { newHome } from "../../support/homes";
import { codes, ofHome, ofTask } from "./support";

const TASK = "task_000000000001";
const BLANK = { causation_id: null, correlation_id: null, prev_event_hash: "", step_id: null, task_id: null };

/** Hashes that Hermit's own code gives for these events. */
const VECTORS = {
  d47d9753b10f909aa8919d0c9dbc2e5369bdaa195a9b405ef5d13fddf3bf2bb7: {
    ...BLANK,
    actor: "principal_user",
    entity_id: TASK,
    entity_type: "task",
    event_id: "event_000000000001",
    event_type: "task.created",
    occurred_at: 1773295380,
    payload: '{"goal":"删除临时文件 🧹","source_channel":"feishu"}',
    task_id: TASK,
  },
  a598e4a1ff91cbc5e0f8751a2b96c385ad9ee16268b3c66397008e24df1b2889: {
    ...BLANK,
    actor: "principal_kernel",
    entity_id: "attempt_000000000001",
    entity_type: "step_attempt",
    event_id: "event_000000000002",
    event_type: "tool.progressed",
    occurred_at: 1773295380.123456,
    payload: String.raw`{"big":12345678901234567890,"huge":1e+16,"one":1.0,"small":1e-05,"text":"a\"b\n","tiny":1e-07}`,
    prev_event_hash: "d47d9753b10f909aa8919d0c9dbc2e5369bdaa195a9b405ef5d13fddf3bf2bb7",
    step_id: "step_000000000001",
    task_id: TASK,
  },
  c0ec6e4a8c2b2f0a291d5758e9c7fb4bc19e92320d2b09e90986a9ef661a9a1b: {
    ...BLANK,
    actor: "principal_user",
    entity_id: "ingress_000000000001",
    entity_type: "ingress",
    event_id: "event_000000000003",
    event_type: "ingress.received",
    occurred_at: 1773295381.5,
    payload: '{"10":null,"9":true,"～":{},"😀":[]}',
  },
};

/** The same payloads as schema 3 would have stored them. */
const LOOSE = [
  String.raw`{"source_channel": "feishu", "goal": "\u5220除临时文件 \ud83e\uddf9"}`,
  String.raw`{"tiny": 1e-7, "text": "a\"b\n", "small": 0.00001, "one": 1.00, "huge": 1E16, "big": 12345678901234567890}`,
  '{"😀": [], "～": {}, "9": true, "10": null}',
];

function ledgerOf(rows) {
  const home = newHome().start();
  const task = home.ask("删除临时文件 🧹", { queued: true });
  home.tamper("update tasks set task_id = ? where task_id = ?", TASK, task.id);
  home.tamper("update ingresses set ingress_id = 'ingress_000000000001', chosen_task_id = ?", TASK);
  for (const table of ["events", "sqlite_sequence", "artifacts"]) home.tamper(`delete from ${table}`);
  const insert = `insert into events (actor_principal_id, causation_id, correlation_id, entity_id, entity_type, event_id,
    event_type, occurred_at, payload_json, prev_event_hash, step_id, task_id, event_hash, hash_chain_algo)
    values (@actor, @causation_id, @correlation_id, @entity_id, @entity_type, @event_id, @event_type, @occurred_at,
    @payload, nullif(@prev_event_hash, ''), @step_id, @task_id, @hash, 'sha256-v1')`;
  for (const row of rows) home.tamper(insert, row);
  return home.stop();
}

const vectorRows = Object.entries(VECTORS).map(([hash, event]) => ({ ...event, hash }));

test("the recipe gives Hermit's own hashes", () => {
  expect(Object.values(VECTORS).map(eventHash)).toEqual(Object.keys(VECTORS));
});

test.each([
  ["canonical", vectorRows],
  ["loose", vectorRows.map((row, index) => ({ ...row, payload: LOOSE[index] }))],
])("a ledger that holds them with %s payloads is intact", async (_, rows) => {
  expect(await ofHome(ledgerOf(rows))).toMatchObject({ problems: [], heads: { [TASK]: vectorRows[1].hash } });
});

test("an integer is not the float of the same value", () => {
  const [first, second] = vectorRows;
  const home = ledgerOf([first, { ...second, payload: second.payload.replace("1.0", "1") }]);
  expect(ofTask(home, { id: TASK })).toMatchObject({ problems: [{ code: "event-altered" }], head: first.hash });
});

test("empty text is hashed as an object, and text that is not JSON as a string", async () => {
  const deep = "[".repeat(900) + "]".repeat(900);
  const spellings = [
    ["", "{}"],
    ["not json", '"not json"'],
    ['{"n": NaN}', '{"n":NaN}'],
    [deep, deep],
  ];
  const rows = spellings.map(([stored, hashed], index) => {
    const event = { ...Object.values(VECTORS)[2], event_id: `event_${index}` };
    return { ...event, payload: stored, hash: eventHash({ ...event, payload: hashed }) };
  });
  expect(codes(await ofHome(ledgerOf([vectorRows[0], ...rows])))).toEqual([]);
});

test("SQLite builds the text of the recipe for any characters and any time", async () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: "binary-ascii" }));
  const event = fc.record({
    actor: text,
    step_id: text,
    said: text,
    occurred_at: fc.double({ min: 1, noNaN: true, noDefaultInfinity: true }),
  });
  // Unsorted keys: only the stored text gives this hash, so the slower reading cannot hide a difference.
  const rows = fc.sample(event, 300).map(({ said, ...varied }, index) => {
    const payload = JSON.stringify({ z: said, a: 1 });
    const fields = { ...Object.values(VECTORS)[2], ...varied, event_id: `event_${index}`, payload };
    return { ...fields, hash: eventHash(fields) };
  });
  const result = await ofHome(ledgerOf([vectorRows[0], ...rows]));
  expect(result.problems).toEqual([]);
  expect(result.checked[0]).toContain("301 events");
});
