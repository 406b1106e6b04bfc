import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createTokenMasker } from "@/lib/collie/secrets";
import { buildTranscript } from "@/lib/collie/transcript";
import { scratch } from "../../support/scratch";
import { diagnose } from "./diagnose";
import {
  age,
  answers,
  cachedCopy,
  cachedRows,
  EPOCH,
  healthy,
  hello,
  jsonLines,
  makeCollie,
  newToken,
  pane,
  question,
  reply,
  snapshot,
  socketAgent,
  urlAgent,
  writeFiles,
} from "./world";

const down = () => ({ name: "desk", kind: "durable", socket: `${scratch()}/a.sock` });
const choosing = (conversation, agent = "desk") => ({ chosen: { agent, conversation } });
const except = (route, handler) => (request, response) =>
  (request.url.includes(route) ? handler : healthy)(request, response);

describe("conversations", () => {
  test("a healthy agent gives its open question, tool calls and last reply, to GETs alone", async () => {
    const agent = await socketAgent();
    const { verdict, agents } = await diagnose(makeCollie([agent.entry()]));
    const { list, shown } = agents[0].conversations;
    expect(verdict).toMatchObject({ code: "awaiting-answer", text: expect.stringContaining("Open valve 3") });
    expect(list.map(({ id, state }) => [id, state])).toEqual([
      ["beds", "waiting"],
      ["seeds", "closed"],
    ]);
    expect(shown).toMatchObject({ origin: { from: "agent" }, lastReply: { text: { text: "Bed 3 is **dry**." } } });
    expect(shown.items.at(-1)).toMatchObject({ kind: "tool", name: "open_valve", status: "running" });
    expect(agent.requests.map(({ method, headers }) => [method, headers["x-collie-session"]])).toEqual([
      ["GET", undefined],
      ...Array(3).fill(["GET", "1"]),
    ]);
  });

  test("a closed conversation is read page by page, and endless pages end in a visible cut", async () => {
    const agent = await socketAgent();
    const read = async () =>
      (await diagnose(makeCollie([agent.entry()]), choosing("seeds"))).agents[0].conversations.shown;
    expect(await read()).toMatchObject({ items: [{ id: "u1" }, { id: "r1" }], missing: null });
    agent.handler = except("/items", (_, response) => reply(response, { items: [], more: true, next: "again" }));
    expect((await read()).missing).toBe("later");
  });

  test("an agent that is down is read from the cache, where an expired question is not open", async () => {
    const rows = cachedRows(
      { k: "ask", ask: question({ id: "old", toolCallId: "x", expiresAt: "2026-05-04T06:01:00Z" }) },
      { k: "ask", ask: question({ revision: 2, title: "Half an hour\u202e?" }) },
      { k: "item", item: { id: "t2", kind: "tool", status: "failed", tool: { name: "open_valve" } } },
      { k: "settled", inputId: "i1", status: "unanswered", reason: "aborted" },
    );
    const { agents } = await diagnose(makeCollie([down()], { state: { [cachedCopy("desk", "床:1")]: rows } }));
    const { list, shown } = agents[0].conversations;
    expect(list).toMatchObject([{ id: "床:1", title: "Water the tomatoes.", questions: [{ title: "Half an hour?" }] }]);
    expect(shown.origin.from).toBe("cache");
    expect(shown.items.map(({ kind, status }) => status ?? kind)).toEqual([
      "user",
      "done",
      "reply",
      "failed",
      "unanswered",
    ]);
  });

  test("a cached question that the agent no longer lists is not open", async () => {
    const state = { [cachedCopy("desk", "gone")]: cachedRows() };
    const { agents, codes } = await diagnose(makeCollie([(await socketAgent()).entry()], { state }), choosing("gone"));
    expect(agents[0].conversations.list.find(({ id }) => id === "gone").questions).toEqual([]);
    expect(agents[0].conversations.shown.origin.from).toBe("cache");
    expect(codes).toEqual(["awaiting-answer"]);
  });

  test("a snapshot that fails is named, and the cache stands in", async () => {
    const agent = await socketAgent(
      except("/snapshot", (_, response) => response.end(" ".repeat(4 * 1024 * 1024 + 1))),
    );
    const { verdict, agents, row } = await diagnose(
      makeCollie([agent.entry()], { state: { [cachedCopy("desk", "beds")]: cachedRows() } }),
    );
    expect([verdict.code, row("durable-ready:desk").status]).toEqual(["too-large", "ok"]);
    expect(agents[0].conversations.list[0]).toMatchObject({
      title: "Watering",
      questions: [{ id: "q1" }],
      origin: { from: "cache" },
    });
  });

  test.each(["rev", "epoch", "workspaces", "tabs", "panes"])("a snapshot without %s is unreadable", async (field) => {
    const agent = await socketAgent(except("/snapshot", answers(snapshot({ [field]: null }))));
    const { verdict } = await diagnose(makeCollie([agent.entry()]));
    expect(verdict).toMatchObject({ code: "unreadable", text: expect.stringContaining(`"${field}"`) });
  });

  test.each([{ turnId: null }, { tabId: "other" }, { workspaceId: "other" }, { id: "a b" }, { id: "trick:a" }])(
    "a pane that Collie discards is named: %j",
    async (spoilt) => {
      const panes = [pane(), pane({ id: "pots", title: "Pots", openAsks: [], ...spoilt })];
      const agent = await socketAgent(except("/snapshot", answers(snapshot({ panes }))));
      const { verdict } = await diagnose(makeCollie([agent.entry()]));
      expect(verdict).toMatchObject({ code: "pane-discarded", text: expect.stringContaining("“Pots”:") });
    },
  );

  test("a question that only the cache knows is dated", async () => {
    const state = { [cachedCopy("desk", "beds")]: cachedRows() };
    const folders = makeCollie([(await socketAgent()).entry()], { state });
    expect((await diagnose(folders, { helloOnly: true })).verdict.text).toContain("cached copy, last written at");
    expect((await diagnose(folders)).verdict).toMatchObject({
      certainty: "recorded",
      text: expect.stringMatching(/hour\?”\.$/),
    });
  });

  test("an early build's cache has no folder for the agent", async () => {
    const files = { config: { ".env": "COLLIE_MUX=durable" }, state: { [cachedCopy(".", "beds")]: cachedRows() } };
    expect((await diagnose(makeCollie(null, files))).agents[0].conversations.chosen).toBe("beds");
  });

  test("a long conversation is cut, and keeps its last reply", async () => {
    const later = Array.from({ length: 50 }, (_, n) => ({
      k: "item",
      item: { id: `n${n}`, kind: "notice", text: "x" },
    }));
    const folders = makeCollie([down()], { state: { [cachedCopy("desk", "beds")]: cachedRows() + jsonLines(later) } });
    expect((await diagnose(folders)).agents[0].conversations.shown).toMatchObject({
      earlier: 24,
      lastReply: { id: "r1" },
    });
    expect((await diagnose(folders, choosing("beds"))).agents[0].conversations.shown.earlier).toBe(0);
  });

  test("a copy that is mostly rubbish is read back only so far, and says so", async () => {
    const rows = cachedRows({ k: "item", item: { id: "old", kind: "user" } }) + "{x}\n".repeat(1001) + cachedRows();
    const { agents, codes } = await diagnose(makeCollie([down()], { state: { [cachedCopy("desk", "beds")]: rows } }));
    expect(agents[0].conversations.shown.items.map(({ id }) => id)).toEqual(["u1", "t1", "r1", "t2"]);
    expect(codes).toEqual(expect.arrayContaining(["file-torn", "file-cut"]));
  });

  test("events of any shape fold into items with distinct ids", () => {
    const part = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.record({
        id: fc.constantFrom("a", "b"),
        kind: fc.constantFrom("user", "tool", "link"),
        text: fc.jsonValue(),
        ts: fc.jsonValue(),
      }),
    );
    const type = fc.constantFrom("item", "ask", "ask-closed", "remove", "settled", "state", "reset", "new");
    fc.assert(
      fc.property(fc.array(fc.record({ type, item: part, ask: part, at: part })), (events) => {
        const { items } = buildTranscript(events);
        expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
        expect(JSON.parse(JSON.stringify(items))).toEqual(items);
      }),
    );
  });
});

describe("an agent behind a URL", () => {
  test("gets one request for each ask, none unasked, and none within 10 s of the last", async () => {
    const [agent, other] = [await urlAgent(), await urlAgent()];
    const [folders, memory] = [makeCollie([agent.entry(), other.entry("other")]), scratch()];
    const look = (subject) => diagnose(folders, { memory, send: subject && { subject, agent: "cloud" } });
    expect((await look()).verdict).toMatchObject({ code: "not-asked", certainty: "unknown" });
    await look("snapshot");
    expect(agent.requests).toEqual([]);

    await Promise.all([look("hello"), look("hello")]);
    expect((await look()).row("durable-hello:cloud").detail).toMatch(/Checked at \d\d:/);
    age(memory, 5000);
    expect((await look("snapshot")).agents[0]).toMatchObject({ state: "ready", conversations: { list: [] } });
    for (const subject of ["snapshot", "conversations", "conversation"]) {
      age(memory, 10_000);
      await look(subject);
    }
    const { verdict, agents } = await look();
    expect(agent.requests.map(({ url }) => url.split(/[/?]/)[3])).toEqual([
      "hello",
      "snapshot",
      "conversations",
      "pane",
    ]);
    expect(other.connections).toBe(0);
    expect([verdict.code, agents[0].conversations.shown.items.length]).toEqual(["awaiting-answer", 4]);

    age(memory, 15 * 60_000);
    expect((await look()).agents[0].state).toBe("not-asked");
  });

  /** Asks for each subject in turn, and gives a way to look again without asking. */
  async function asked(handler, subjects) {
    const [folders, memory] = [makeCollie([(await urlAgent(handler)).entry()]), scratch()];
    for (const subject of subjects) {
      age(memory, 10_000);
      await diagnose(folders, { memory, send: { subject } });
    }
    age(memory, 1000);
    return { folders, look: (more) => diagnose(folders, { memory, send: undefined, ...more }) };
  }

  test("its remembered replies are dated, and give way to a copy that Collie wrote later", async () => {
    const { folders, look } = await asked(healthy, ["hello", "snapshot", "conversations", "conversation"]);
    expect((await look()).verdict).toMatchObject({ certainty: "inferred", text: expect.stringContaining("said at") });
    const next = { k: "ask", ask: question({ id: "q2", title: "And valve 4?" }) };
    writeFiles(folders.state, {
      [cachedCopy("cloud", "beds")]: cachedRows({ k: "ask-closed", askId: "q1", by: "phone" }, next),
      [cachedCopy("cloud", "seeds")]: cachedRows(),
      [cachedCopy("cloud", "new")]: cachedRows(),
    });
    const { list, shown } = (await look(choosing("beds", "cloud"))).agents[0].conversations;
    const open = Object.fromEntries(list.map(({ id, questions }) => [id, questions.map((one) => one.id)]));
    expect([open, shown.origin.from]).toEqual([{ beds: ["q2"], seeds: ["q1"], new: ["q1"] }, "cache"]);
  });

  test("a question of its snapshot is not open once a later reply has closed it", async () => {
    const events = [
      { type: "item", item: { id: "u1", kind: "user" } },
      { type: "ask", ask: question() },
      { type: "ask-closed", askId: "q1", by: "phone" },
    ];
    const handler = except("/events", answers({ epoch: EPOCH, next: 3, events }));
    const { look } = await asked(handler, ["hello", "snapshot", "conversation"]);
    expect((await look()).verdict.code).toBe("no-fault-found");
  });

  test("a remembered failure is dated", async () => {
    const { look } = await asked(except("/snapshot", answers({}, 500)), ["hello", "snapshot"]);
    expect((await look()).verdict.text).toMatch(/answered 500\. Checked at \d\d:/);
  });

  test("has 5 s to answer, where a socket has 1", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const agent = await urlAgent((_, response) => {
      vi.advanceTimersByTime(4900);
      setImmediate(reply, response, hello());
    });
    expect((await diagnose(makeCollie([agent.entry()]))).agents[0].state).toBe("ready");
  });
});

describe("tokens", () => {
  test.each([
    (token) => `[{"name":"a","token":"${token}",}]`,
    (token) => `[{"name":"a","token": ${token}}]`,
    (token) => `[{"name":"a","tokne":"${token}"}]`,
  ])("a broken sources.json gives none away (%#)", async (sources) => {
    const token = newToken();
    const log = `[bridge] FATAL: sources.json: not JSON (Unexpected "${token.slice(3)}")\n[durable] ${token}`;
    expect(JSON.stringify(await diagnose(makeCollie(sources(token), { config: { "collie.log": log } })))).not.toContain(
      token.slice(8, 24),
    );
  });

  test("a token is masked wherever it stands, whole or cut short", () => {
    const token = fc.stringMatching(/^[!-~]{32,80}$/);
    fc.assert(
      fc.property(token, fc.integer({ min: 16, max: 80 }), fc.string(), (secret, length, before) => {
        const masked = createTokenMasker([`${secret}x`, secret])(
          `${before} ${secret.slice(0, length)}… ${JSON.stringify(secret)}`,
        );
        expect(masked).toBe(`${before} [masked]… "[masked]"`);
      }),
    );
  });
});
