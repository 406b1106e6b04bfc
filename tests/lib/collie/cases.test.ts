import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseLinesSinceLastStart } from "@/lib/collie/log";
import { scratch } from "../../support/scratch";
import { diagnose } from "./diagnose";
import {
  age,
  answers,
  bootLines,
  cachedCopy,
  cachedRows,
  hello,
  makeCollie,
  question,
  socketAgent,
  staleSocket,
  urlAgent,
} from "./world";

/** A healthy agent that the bridge loaded, with more lines in its log. */
async function withLog(lines, files = {}) {
  const entries = [(await socketAgent()).entry()];
  const log = bootLines(entries) + lines.join("\n");
  return diagnose(makeCollie(entries, { ...files, config: { "collie.log": log, ...files.config } }));
}

function withJournal(lines) {
  const script = `#!/bin/sh\n[ "$1 $2 $3" = "--user -u collie" ] && printf '%s\\n' '${lines.join("' '")}'\n`;
  fs.writeFileSync(path.join(process.env.PATH, "journalctl"), script, { mode: 0o700 });
}

describe("whether the bridge has loaded an entry", () => {
  test("only its latest start counts, and other settings are told apart", async () => {
    const agent = await socketAgent();
    const cloud = (await urlAgent()).entry();
    const [kept, moved, added] = ["kept", "moved", "added"].map(agent.entry);
    const latest = bootLines([kept, { ...moved, socket: "/old" }, { ...cloud, token: "x".repeat(40) }]);
    const log = `[bridge] FATAL: old\n${bootLines([added])}[bridge] shutting down\n${latest}`.replaceAll("\n", "\r\n");
    const { agents, verdict, codes } = await diagnose(
      makeCollie([kept, moved, cloud, added], { config: { "collie.log": log } }),
    );
    expect(agents.map(({ loaded }) => loaded.state)).toEqual(["loaded", "changed", "changed", "not-loaded"]);
    expect(verdict).toMatchObject({ code: "not-loaded", steps: [{ command: "collie restart" }] });
    expect(codes).toContain("settings-changed");
  });

  test("with no boot line it is unknown, not missing", async () => {
    const { agents, codes } = await diagnose(
      makeCollie([(await socketAgent()).entry()], { config: { "collie.log": "x" } }),
    );
    expect(agents[0].loaded.state).toBe("unknown");
    expect(codes).not.toContain("not-loaded");
  });

  test("a bridge that has shut down, or whose PID is gone, has loaded nothing", async () => {
    const config = { "collie.pid": `${spawnSync(process.execPath, ["-e", ""]).pid}\n` };
    for (const { agents, verdict } of [await withLog(["[bridge] shutting down"]), await withLog([], { config })]) {
      expect([agents[0].loaded.state, verdict.code]).toEqual(["down", "bridge-down"]);
    }
    expect((await diagnose(makeCollie([], { config }))).verdict.evidence).toMatchObject([{ label: "collie.pid" }]);
    expect((await withLog([], { config: { "collie.pid": `${process.pid}` } })).agents[0].loaded.state).toBe("loaded");
  });

  test("the journal is read when it is newer than the file, and then a socket in /tmp is in doubt", async () => {
    const entry = { name: "desk", kind: "durable", socket: `${scratch()}/a.sock` };
    const folders = makeCollie([entry], { config: { "collie.log": bootLines([]) } });
    const stamped = (year) =>
      bootLines([entry])
        .split("\n")
        .map((line) => `${year}-05-04T06:00:00+0000 box bun[7]: ${line}`);
    withJournal(stamped(2020));
    expect((await diagnose(folders)).agents[0].loaded.state).toBe("not-loaded");
    withJournal(stamped(2999));
    const { log, agents, codes } = await diagnose(folders);
    expect(log.source).toEqual({ kind: "journal", unit: "collie" });
    expect(agents[0].loaded).toMatchObject({ state: "loaded", line: { at: Date.parse("2999-05-04T06:00:00Z") } });
    expect(codes.includes("private-tmp")).toBe(/^(\/var)?\/tmp\//.test(entry.socket));
  });

  test("a newer journal whose start has scrolled away is not replaced by an old file", async () => {
    withJournal(["2999-05-04T06:00:00+0000 box bun[7]: [push] sent"]);
    const { log, agents, codes } = await withLog(["[bridge] shutting down"]);
    expect([log.source.kind, agents[0].loaded.state]).toEqual(["journal", "unknown"]);
    expect(codes).not.toContain("bridge-down");
  });

  test("text inside a line cannot pass for a start", () => {
    fc.assert(
      fc.property(fc.string(), fc.constantFrom("[bridge] mux: x", "[bridge] FATAL: x"), (noise, forged) => {
        const lines = parseLinesSinceLastStart(
          `${bootLines([])}[state] poll failed, marking disconnected: ${noise}${forged}`,
        );
        expect(lines.map(({ mark }) => mark)).toEqual(["boot", "poll"]);
      }),
    );
  });
});

describe("the known cases", () => {
  test("a start that sources.json aborted, with the file wrong or since mended", async () => {
    const fatal = '[bridge] FATAL: /c/sources.json entry 0: unknown field "sock"';
    const wrong = await diagnose(makeCollie([{ sock: 1 }], { config: { "collie.log": fatal } }));
    expect(wrong.verdict.text).toContain("Collie failed to start");
    expect(wrong.verdict.evidence.map(({ label }) => label)).toEqual(["sources", "Collie’s log"]);
    expect((await withLog([fatal])).verdict).toMatchObject({
      code: "sources-typo",
      steps: [{ command: "collie restart" }],
    });
    expect((await withLog(["[bridge] FATAL: bad port"])).verdict.code).toBe("start-aborted");
  });

  test.each([
    ["socket-not-private", "[state] poll failed, marking disconnected: socket-not-private: /x is a symlink"],
    ["token-refused", "[state] poll failed, marking disconnected: token-refused: 401"],
    ["flipped", "[state] poll failed, marking disconnected: connection refused"],
    ["name-clash", '[sessions] a terminal session is named "desk", like a program'],
    ["name-clash", `[bridge] FATAL: sources.json entry "desk": the name is the terminal session's own`],
    ["old-crew", "[durable] the lead is 1.20.1; update it"],
    ["version-refused", "[durable] The durable agent speaks wire v2, not v1"],
    ["items-dropped", "[durable] pane beds: dropped 2 item(s)"],
  ])("%s, from the log: %s", async (code, line) => {
    const { finding, log } = await withLog([line]);
    expect(finding(code).evidence.at(-1).href).toBe(`/collie#line-${log.lines.at(-1).index}`);
  });

  test("a stale socket", async () => {
    const { verdict } = await diagnose(makeCollie([{ name: "desk", kind: "durable", socket: staleSocket() }]));
    expect(verdict.code).toBe("stale-socket");
  });

  test("a missing socket has the descendant check among its steps, as a possibility", async () => {
    const { verdict, codes } = await diagnose(
      makeCollie([{ name: "desk", kind: "durable", socket: `${scratch()}/a` }]),
    );
    expect(codes).toEqual(["socket-missing"]);
    expect(verdict.steps[1].text).toMatch(/^If it exits at once with “the descendant check/);
  });

  test("a ready warning stays only if one start gives it twice", async () => {
    const agent = await socketAgent(answers(hello({ ready: false })));
    const [folders, memory] = [makeCollie([agent.entry()]), scratch()];
    const verdict = async () => (await diagnose(folders, { memory })).verdict;
    expect((await verdict()).code).toBe("starting");
    age(memory, 130_000);
    expect(await verdict()).toMatchObject({ code: "stays-starting", text: expect.stringContaining("2 min") });
    agent.handler = answers(hello({ ready: false, epoch: "e2" }));
    expect((await verdict()).code).toBe("starting");
  });

  test("a question that returns under a new id, and a restart that the bridge has not read", async () => {
    const again = (by) => ({
      [cachedCopy("desk", "beds")]: cachedRows(
        { k: "ask", ask: question({ id: "q2" }) },
        { k: "ask-closed", askId: "q1", by },
      ),
      [cachedCopy("desk", "beds", "cursor.json")]: { epoch: by === "reset" ? "e0" : "e1", after: 3 },
    });
    expect((await withLog([], { state: again("reset") })).codes).toEqual([
      "awaiting-answer",
      "question-returned",
      "restarted",
    ]);
    expect((await withLog([], { state: again("phone") })).codes).toEqual(["awaiting-answer"]);
  });

  test.each([
    [{ mode: "solo" }, "skipped", false],
    [{ mode: "lead", build: "1.9.0" }, "skipped", false],
    [{ mode: "peer" }, "skipped", false],
    [{ mode: "peer", leadRelease: "1.9.0" }, "warn", true],
    [{ mode: "peer", leadRelease: "1.21.0" }, "ok", false],
    [{ mode: "peer", leadRelease: "1.100.0", build: "1.20.1+abc" }, "ok", true],
  ])("a crew: %j", async (crew, status, old) => {
    const { row, codes } = await withLog([], { state: { "crew-runtime.json": crew } });
    expect([row("durable-lead").status, codes.includes("old-crew")]).toEqual([status, old]);
  });

  test("a lead that has since been updated is not blamed", async () => {
    const state = { "crew-runtime.json": { mode: "peer", leadRelease: "1.22.0" } };
    expect((await withLog(["[durable] the lead is 1.20.1; update it"], { state })).codes).not.toContain("old-crew");
  });

  test("paused pushes are told for an hour", async () => {
    const breakers = [60_000, 4_000_000].map((ago) => ({ host: "h", session: "desk", trippedAt: Date.now() - ago }));
    const { codes } = await withLog([], { state: { "durable-asks.json": { breakers } } });
    expect(codes).toEqual(["pushes-paused"]);
  });
});
