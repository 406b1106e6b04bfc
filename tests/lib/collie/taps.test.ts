import fc from "fast-check";
import { expect, test } from "vitest";
import { StateFolderReader } from "@/lib/collie/state-files";
import { buildTapsFromRecords, readTapRecords } from "@/lib/collie/taps";
import { scratch } from "../../support/scratch";
import { diagnose } from "./diagnose";
import { cachedCopy, cachedRows, jsonLines, makeCollie, socketAgent, writeFiles } from "./world";

const at = Date.now() - 300_000;
const answer = (state, more) => ({
  requestId: "a1",
  at,
  paneId: "beds",
  askId: "q1",
  optionId: "allow",
  state,
  ...more,
});
const answered = (...receipts) => ({ "answer-receipts.json": { receipts } });
const controlled = (requestId, state, more) => ({
  "control-receipts.json": {
    receipts: [{ requestId, at, paneId: "beds", act: "send", target: "turn", state, ...more }],
  },
});
const sent = (name, receipt, phase = "settled") => ({
  [`sends/${name}.json`]: {
    id: name,
    session: "desk",
    paneId: "beds",
    paneGeneration: "program",
    acceptedAt: at,
    phase,
    receipt,
  },
});
const audit = (outcomes, session = "desk") => ({
  "audit.log": jsonLines(
    outcomes.map((outcome) => ({
      ts: new Date(at),
      action: "answer",
      paneId: "beds",
      session,
      detail: { requestId: "a1", outcome },
    })),
  ),
});
const closedOnPhone = { [cachedCopy("desk", "beds")]: cachedRows({ k: "ask-closed", askId: "q1", by: "phone" }) };
const REFUSED = { detail: "the agent answered 403 caller-refused" };

const withState = async (state) => diagnose(makeCollie([(await socketAgent()).entry()], { state }));

test.each([
  ["taken", answered(answer("taken")), "landed", null],
  ["effective", sent("s1", { outcome: "effective" }), "landed", null],
  ["held", sent("s1", undefined, "held"), "on-its-way", null],
  ["only audited", audit(["taken"]), "landed", null],
  [
    "never sent",
    { ...answered(answer("unsent")), ...audit(["unknown"]) },
    "not-landed",
    "tap-not-landed warning recorded",
  ],
  [
    "beaten by a timeout",
    answered(answer("too-late", { decided: { by: "timeout" } })),
    "not-landed",
    "tap-not-landed warning recorded",
  ],
  ["too late, with no decision", answered(answer("too-late")), "not-landed", "question-returned info inferred"],
  [
    "question gone",
    sent("ask.x", { outcome: "refused", reason: "ask_gone" }),
    "not-landed",
    "question-returned info inferred",
  ],
  ["answer refused", answered(answer("refused", REFUSED)), "not-landed", "caller-refused error recorded"],
  ["message refused", controlled("c1", "refused", REFUSED), "not-landed", "caller-refused error recorded"],
  [
    "write failed",
    sent("s1", { outcome: "refused", reason: "write_failed" }),
    "not-landed",
    "caller-refused warning unknown",
  ],
  ["maybe applied", answered(answer("maybe-applied")), "unknown", "maybe-applied warning unknown"],
  ["lingering", answered(answer("pending")), "unknown", "maybe-applied warning unknown"],
  ["crashed", sent("s1", { outcome: "unknown", reason: "crash" }), "unknown", "maybe-applied warning unknown"],
  [
    "closed by some phone",
    { ...answered(answer("unknown")), ...closedOnPhone },
    "unknown",
    "maybe-applied warning unknown",
  ],
  [
    "a retry that never left",
    { ...answered(answer("unsent")), ...audit(["unknown", "unknown"]) },
    "unknown",
    "maybe-applied warning unknown",
  ],
  ...["stale", "too-late", "refused"].map((state) => [
    `a retry that was ${state}, after a try with no reply`,
    { ...answered(answer(state)), ...audit(["unknown", state]) },
    "unknown",
    "maybe-applied warning unknown",
  ]),
  [
    "taken on the second try",
    { ...answered(answer("taken")), ...audit(["unknown", "taken"]) },
    "landed",
    "maybe-applied info recorded",
  ],
  ["seen in the conversation", controlled("send-1", "unknown"), "landed", "maybe-applied info recorded"],
  ["a week old", answered(answer("unknown", { at: at - 6e8 })), "unknown", "maybe-applied info unknown"],
])("%s", async (_, state, outcome, expected) => {
  const { taps, verdict, findings } = await withState(state);
  expect(taps).toMatchObject([{ agent: "desk", outcome }]);
  const found = [verdict, ...findings].filter(({ code }) => code !== "awaiting-answer");
  expect(found.map(({ code, severity, certainty }) => `${code} ${severity} ${certainty}`)).toEqual(
    expected ? [expected] : [],
  );
});

test("one tap joins its receipt, its audit lines and its question", async () => {
  const { taps } = await withState({
    ...answered(answer("maybe-applied")),
    ...audit(["unknown", "maybe-applied"]),
    ...closedOnPhone,
  });
  expect(taps).toMatchObject([
    {
      question: "Open valve 3 for an hour?",
      what: "Allow",
      tries: 2,
      proof: "question-answered",
      files: ["answer-receipts.json", "audit.log"],
    },
  ]);
});

test("a refusal that a later tap got past is history", async () => {
  const { finding } = await withState(
    answered(answer("refused", REFUSED), answer("taken", { requestId: "a2", at: at + 1 })),
  );
  expect(finding("caller-refused").severity).toBe("info");
});

test("a terminal's taps are left out, and a pane that two agents have names neither", async () => {
  expect(
    (await withState({ ...audit(["taken"], "work"), "sends/t.json": { id: "t", paneGeneration: "4" } })).taps,
  ).toEqual([]);
  const agent = await socketAgent();
  const { taps } = await diagnose(
    makeCollie([agent.entry("a"), agent.entry("b")], { state: answered(answer("taken")) }),
  );
  expect(taps[0].agent).toBeNull();
});

test("an audit line with no session is the agent's only on a durable-only Collie", async () => {
  const state = audit(["taken"], null);
  expect((await withState(state)).taps).toEqual([]);
  const { taps } = await diagnose(makeCollie(null, { config: { ".env": "COLLIE_MUX=durable" }, state }));
  expect(taps).toMatchObject([{ outcome: "landed" }]);
});

test("damaged files are named, and the rest is read", async () => {
  const { taps, codes } = await withState({
    "answer-receipts.json": '{"receipts":[',
    "audit.log": `${audit(["taken"])["audit.log"]}{"ts`,
  });
  expect(taps).toHaveLength(1);
  expect(codes).toEqual(["file-invalid", "file-torn"]);
});

test("records of any shape give at most one tap for each request", () => {
  const keys = ["at", "ts", "paneId", "state", "act", "detail", "decided", "receipt", "session"];
  const record = fc.tuple(
    fc.constantFrom("a", "b"),
    fc.dictionary(fc.constantFrom(...keys), fc.jsonValue({ maxDepth: 2 })),
  );
  const folder = scratch();
  fc.assert(
    fc.property(fc.array(record, { maxLength: 4 }), (pairs) => {
      const receipts = pairs.map(([requestId, rest]) => ({ requestId, action: "send", ...rest }));
      writeFiles(folder, { ...answered(...receipts), "audit.log": jsonLines(receipts) });
      const taps = buildTapsFromRecords(readTapRecords(new StateFolderReader(folder)), [], [], at);
      expect(taps.map(({ requestId }) => requestId).sort()).toEqual([...new Set(pairs.map(([id]) => id))].sort());
    }),
  );
});
