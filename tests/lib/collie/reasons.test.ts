import { execFileSync } from "node:child_process";
import dns from "node:dns";
import fs from "node:fs";
import path from "node:path";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createFault, FAULT_REASONS } from "@/lib/collie/reasons";
import { remedyStepsForFault } from "@/lib/collie/remedies";
import { checkSocketPath } from "@/lib/collie/socket-path";
import { chooseTransport } from "@/lib/collie/transport";
import { parseAgentStatus } from "@/lib/collie/wire";
import { scratch } from "../../support/scratch";
import { diagnose } from "./diagnose";
import {
  answers,
  cachedCopy,
  cachedRows,
  certificate,
  closeAgents,
  healthy,
  hello,
  makeCollie,
  newToken,
  socketAgent,
  staleSocket,
  urlAgent,
} from "./world";

const FIRST = "fix the row above first";
const NOTHING = "nothing to do";
const entryAt = (socket) => ({ name: "desk", kind: "durable", socket });

const hung = () => {};
const html = (_, response) => response.end("<!doctype html><title>Sign in</title>");
function endless(_, response) {
  const more = () => response.write(" ".repeat(65_536), (error) => error || setImmediate(more));
  more();
}

/** Checks that the row fails for this reason, and that the diagnosis leads with it and tells it only once. */
async function expectReason(folders, check, code, detail = "") {
  const report = await diagnose(folders);
  const row = report.fullRows.find(({ status }) => status === "error" || status === "warn");
  expect(row).toMatchObject({
    code,
    detail: expect.stringContaining(detail),
    remedy: expect.stringMatching(/\w+ \w+/),
  });
  expect(row.check.split(":")[0]).toBe(`durable-${check}`);
  expect(report.agents[0].reason).toBe(code);
  expect(report.verdict.steps.length).toBeGreaterThan(0);
  const { verdict, findings, rows } = report;
  const shown = [verdict, ...findings, ...rows].map((one) => one.text ?? `${one.detail} ${one.remedy}`).join("\n");
  expect(shown.split(row.detail)).toHaveLength(verdict.code === "stale-socket" ? 1 : 2);
  expect(shown).not.toContain(verdict.steps[0].text);
  return report;
}

describe("a setting that breaks a rule", () => {
  test.each([
    ["socket-unset", "", [FIRST, NOTHING, NOTHING]],
    ["socket-relative", "SOCKET=~/a.sock", [FIRST, NOTHING, NOTHING]],
    ["socket-too-long", `SOCKET=/${"é".repeat(52)}`, [FIRST, NOTHING, NOTHING]],
    ["transport-conflict", "SOCKET=a\nCOLLIE_DURABLE_TOKEN=b", [FIRST, FIRST, FIRST]],
    ["transport-incomplete", "URL=a", [FIRST, FIRST, FIRST]],
    ["transport-incomplete", "TOKEN=a", [FIRST, FIRST, FIRST]],
  ])("%s", async (code, setting, remedies) => {
    const folders = makeCollie(null, { config: { ".env": `COLLIE_MUX=durable\nCOLLIE_DURABLE_${setting}` } });
    const { rows } = await expectReason(folders, "env", code);
    expect(rows.slice(1, 6).map(({ remedy }) => remedy)).toEqual([...remedies, FIRST, FIRST]);
  });

  test.each([
    ["url-too-long", (url) => `${url}/${"a".repeat(2048)}`],
    ["url-invalid", (url) => url.slice("http://".length)],
    ["url-userinfo", (url) => url.replace("//", "//me:hunter2@")],
    ["url-query", (url) => `${url}/?key=hunter2`],
    ["url-query", (url) => `${url}#hunter2`],
    ["url-scheme", (url) => url.replace("http", "ws")],
    ["url-cleartext", (url) => url.replace("127.0.0.1", "[::ffff:127.0.0.1]")],
    ["url-prefix", (url) => `${url}/session/v1`],
  ])("%s dials nothing, and the token is judged all the same", async (code, spoil) => {
    const agent = await urlAgent();
    const report = await expectReason(makeCollie([{ ...agent.entry(), url: spoil(agent.url) }]), "url", code);
    expect(report.row("durable-token:cloud")).toMatchObject({ status: "ok", detail: "Set, 64 bytes" });
    expect(JSON.stringify(report)).not.toContain("hunter2");
    expect(agent.connections).toBe(0);
  });

  // Judged by the rule alone: these addresses are not the test's own, and no fault may lead to dialling them.
  test.each(["http://localhost", "http://127.0.0.1:80/"])("url-no-port: %s", (url) => {
    expect(chooseTransport({ url, token: newToken() }).urlFault.code).toBe("url-no-port");
  });

  test("socket-unsupported, on Windows", () => {
    expect(chooseTransport({ socket: "/a", url: "b" }, "win32").fault.code).toBe("socket-unsupported");
  });

  test.each([
    ["token-chars", `${"a".repeat(20)} ${"b".repeat(20)}`],
    ["token-chars", "é".repeat(40)],
    ["token-short", "k".repeat(31)],
    ["token-short", "token-short"],
    ["token-long", "k".repeat(4097)],
  ])("%s dials nothing", async (code, token) => {
    const agent = await urlAgent();
    const { row } = await expectReason(makeCollie([{ ...agent.entry(), token }]), "token", code);
    expect(row("durable-hello:cloud")).toMatchObject({ status: "skipped", remedy: FIRST });
    expect(agent.connections).toBe(0);
  });

  test.each([32, 4096])("a token of %i bytes is sent, trimmed, under the URL's own path", async (length) => {
    const agent = await urlAgent();
    const token = "k".repeat(length);
    const { verdict } = await diagnose(
      makeCollie([{ ...agent.entry(), url: ` ${agent.url}/app// `, token: ` ${token}\n` }]),
    );
    expect(verdict.code).toBe("no-fault-found");
    expect(agent.requests).toMatchObject([
      { url: "/app/session/v1/hello", headers: { authorization: `Bearer ${token}` } },
    ]);
  });
});

describe("the check of the socket's path", () => {
  async function nested(name = "run") {
    const top = scratch();
    const folder = path.join(top, name);
    fs.mkdirSync(folder, { mode: 0o700 });
    const agent = await socketAgent(healthy, path.join(folder, "a.sock"));
    return { top, folder, agent, socket: agent.socket };
  }

  test.each([
    ["ancestor-open-mode", "top", 0o775],
    ["parent-open-mode", "folder", 0o750],
    ["open-mode", "socket", 0o660],
  ])("%s is marked and never dialled, and its command mends it", async (fault, part, mode) => {
    const place = await nested("it's $(a) `b`!");
    fs.chmodSync(place[part], mode);
    const folders = makeCollie([place.agent.entry()]);
    const { agents, verdict } = await expectReason(folders, "socket", "socket-not-private", `0${mode.toString(8)}`);
    expect(agents[0].path.filter((one) => one.fault)).toMatchObject([{ path: place[part], fault }]);
    expect(place.agent.connections).toBe(0);
    execFileSync("/bin/sh", ["-c", verdict.steps[0].command], { env: { PATH: "/usr/bin:/bin" } });
    expect((await diagnose(folders)).agents[0].state).toBe("ready");
  });

  test("a sticky folder may lie above the socket's, and is never given a chmod as the socket's own", async () => {
    const { top, folder, agent, socket } = await nested();
    fs.chmodSync(top, 0o1777);
    fs.chmodSync(socket, 0o700);
    expect((await diagnose(makeCollie([agent.entry()]))).agents[0].state).toBe("ready");
    fs.chmodSync(folder, 0o1777);
    const { verdict } = await expectReason(makeCollie([agent.entry()]), "socket", "socket-not-private");
    expect(verdict.steps.map(({ command }) => command)).toEqual([undefined, "collie restart"]);
  });

  test("a link anywhere fails, and the remedy gives the real path", async () => {
    const { top, folder, agent, socket } = await nested();
    fs.symlinkSync(folder, `${top}/link`);
    fs.symlinkSync(socket, `${folder}/link.sock`);
    for (const linked of [
      `${top}/link/a.sock`,
      `${top}/link//a.sock`,
      `${top}/link/./a.sock`,
      `${top}/link/../run/a.sock`,
      `${folder}/link.sock`,
    ]) {
      const { verdict } = await expectReason(
        makeCollie([entryAt(linked)]),
        "socket",
        "socket-not-private",
        "is a symlink",
      );
      expect(verdict.steps[0].text).toContain(socket);
    }
    expect(agent.connections).toBe(0);
  });

  test("doubled slashes and dots are not parts of the path", async () => {
    const { top, socket } = await nested();
    const { parts, fault } = checkSocketPath(`/${top}//run/.//a.sock`, process.getuid());
    expect([parts, fault]).toEqual([checkSocketPath(socket, process.getuid()).parts, null]);
  });

  test.each([
    ["/", "collie restart"],
    ["/run", "collie restart"],
    ["/var/lib", "collie restart"],
    ["/run/desk", "chmod 700 /run/desk"],
    ["/var/lib/desk", "chmod 700 /var/lib/desk"],
  ])("a socket in %s, which has mode 0755, is mended with: %s", (folder, command) => {
    const pathCheck = { parts: [{ path: folder, mode: "0755", fault: "parent-open-mode" }] };
    const agent = { name: "desk", file: "sources.json", durableOnly: false, pathCheck };
    const steps = remedyStepsForFault(createFault("socket-not-private"), agent, { unit: "collie" });
    expect(steps.flatMap((step) => step.command ?? [])).toEqual([command]);
  });

  test("a file in place of the socket or a folder, and nothing at all", async () => {
    const file = path.join(makeCollie([]).config, "sources.json");
    await expectReason(makeCollie([entryAt(file)]), "socket", "socket-not-private", "is not a socket");
    await expectReason(makeCollie([entryAt(`${file}/a.sock`)]), "socket", "socket-not-private", "is not a folder");
    await expectReason(makeCollie([entryAt(`${scratch()}/gone/a.sock`)]), "socket", "socket-missing");
  });

  test("socket-unreadable", async () => {
    const { top, socket } = await nested();
    const root = process.getuid() === 0;
    fs.chmodSync(top, 0o600);
    // Root may enter any folder.
    if (root) process.seteuid(65_534);
    const { fault } = checkSocketPath(socket, 0);
    if (root) process.seteuid(0);
    fs.chmodSync(top, 0o700);
    expect(fault).toMatchObject({ code: "socket-unreadable", detail: { values: { cause: "EACCES" } } });
    await expectReason(makeCollie([entryAt(`${top}/nul\0/a.sock`)]), "socket", "socket-unreadable");
  });

  test("the folder must be Collie's user's", async () => {
    const { socket } = await nested();
    expect(checkSocketPath(socket, process.getuid() + 1).parts.at(-2).fault).toBe("parent-wrong-owner");
  });

  test.runIf(process.getuid() === 0)(
    "so must the socket, and root judges as the owner of Collie's folders",
    async () => {
      const { agent, folder, socket } = await nested();
      const folders = makeCollie([agent.entry()]);
      fs.chownSync(socket, 1234, 1234);
      await expectReason(folders, "socket", "socket-not-private", "belongs to user 1234");
      for (const owned of [folder, folders.state]) fs.chownSync(owned, 1234, 1234);
      expect((await diagnose(folders)).agents[0].state).toBe("ready");
    },
  );

  test("it is repeated before every request", async () => {
    const { agent, folder } = await nested();
    agent.handler = (request, response) => {
      fs.chmodSync(folder, 0o755);
      healthy(request, response);
    };
    expect((await diagnose(makeCollie([agent.entry()]))).verdict.code).toBe("socket-not-private");
    expect(agent.connections).toBe(1);
  });
});

describe("an agent that answers wrongly", () => {
  test.each([
    ["timeout", "within 1 s", hung],
    ["timeout", "within 1 s", (_, response) => response.write("{")],
    ["too-large", "16 KiB", endless],
    ["too-large", "16 KiB", (_, response) => response.writeHead(200, { "content-length": 16_385 }).flushHeaders()],
    ["connection-failed", "before a whole reply", (request) => request.socket.destroy()],
    [
      "connection-failed",
      "before a whole reply",
      (request, response) => response.write("{", () => request.socket.destroy()),
    ],
    ["unreadable", "HTML", html],
    ["unreadable", "not HTTP", (request) => request.socket.end("SSH-2.0\r\n")],
    ["unreadable", "not a JSON object", answers([])],
    ["unreadable", '"protocol"', answers(hello({ protocol: { min: 2, max: 1 } }))],
    ["unreadable", '"epoch"', answers(hello({ epoch: "a b" }))],
    ["unreadable", '"ready"', answers(hello({ ready: "yes" }))],
    ["incompatible", "not a Collie agent", answers({ service: "other" })],
    ["incompatible", "speaks version 2..3", answers(hello({ protocol: { min: 2, max: 3 }, ready: false }))],
    ["incompatible", "asks for a token", answers({}, 401)],
    ["unexpected-status", "403", answers({}, 403)],
    ["unexpected-status", "500 internal", answers({ code: "internal" }, 500)],
    ["unexpected-status", "a redirect", (_, response) => response.writeHead(302, { location: "/moved" }).end()],
    ["starting", "503", answers({ code: "starting" }, 503)],
  ])("%s: %s", async (code, detail, handler) => {
    const agent = await socketAgent(handler);
    const { row } = await expectReason(makeCollie([agent.entry()]), "hello", code, detail);
    expect(row("durable-hello:desk").status).toBe("error");
    expect(row("durable-ready:desk")).toMatchObject({ status: "skipped", remedy: FIRST });
    expect(agent.requests).toEqual([
      {
        method: "GET",
        url: "/session/v1/hello",
        headers: { accept: "application/json", host: "localhost", connection: "close" },
      },
    ]);
  });

  test("not being ready is a warning", async () => {
    const agent = await socketAgent(answers(hello({ ready: false, protocol: { min: 0, max: 5 } })));
    const { row } = await expectReason(makeCollie([agent.entry()]), "ready", "starting");
    expect([row("durable-hello:desk").status, row("durable-ready:desk").status]).toEqual(["ok", "warn"]);
  });

  test("connection-refused, on a socket and on a port", async () => {
    await expectReason(makeCollie([entryAt(staleSocket())]), "hello", "connection-refused");
    const agent = await urlAgent();
    closeAgents();
    const { verdict } = await expectReason(makeCollie([agent.entry()]), "hello", "connection-refused");
    expect(verdict.code).toBe("connection-refused");
  });

  test.each([401, 403])("token-refused on %i, with the body left unread", async (status) => {
    const agent = await urlAgent((request, response) => endless(request, response.writeHead(status)));
    await expectReason(makeCollie([agent.entry()]), "hello", "token-refused", String(status));
  });

  test("a redirect takes the token nowhere", async () => {
    const other = await urlAgent();
    const agent = await urlAgent((_, response) => response.writeHead(307, { location: other.url }).end());
    await expectReason(makeCollie([agent.entry()]), "hello", "unexpected-status");
    expect(other.connections).toBe(0);
  });

  test("tls-refused, for an untrusted certificate and for a port without TLS", async () => {
    const untrusted = await urlAgent(healthy, certificate());
    await expectReason(makeCollie([untrusted.entry()]), "hello", "tls-refused", "self-signed");
    const plain = await urlAgent();
    await expectReason(
      makeCollie([{ ...plain.entry(), url: plain.url.replace("http", "https") }]),
      "hello",
      "tls-refused",
    );
    expect([...untrusted.requests, ...plain.requests]).toEqual([]);
  });

  test("dns-failed", async () => {
    const agent = await urlAgent();
    vi.spyOn(dns, "lookup").mockImplementation((_name, _options, done) => {
      setImmediate(done, Object.assign(new Error("no such name"), { code: "ENOTFOUND" }));
    });
    const url = agent.url.replace("127.0.0.1", "localhost");
    await expectReason(makeCollie([{ ...agent.entry(), url }]), "hello", "dns-failed");
  });

  test("a hung agent, an endless reply, HTML and a torn cache line leave the others' rows intact", async () => {
    // Neither of these answers until both have been asked, which one-by-one checks would never get past.
    const waiting = [];
    const together = (request, response) => {
      if (!request.url.endsWith("/hello")) return healthy(request, response);
      if (waiting.push([request, response]) === 2) for (const pair of waiting) healthy(...pair);
    };
    const handlers = { first: together, hung, endless, html, last: together };
    const entries = [];
    for (const [name, handler] of Object.entries(handlers)) entries.push((await socketAgent(handler)).entry(name));
    const state = { [cachedCopy("hung", "beds")]: `${cachedRows()}{"k":"item","at":"2026-05-04T06:0` };
    const { agents, statuses, finding } = await diagnose(makeCollie(entries, { state }));
    expect(agents.map(({ reason }) => reason)).toEqual([null, "timeout", "too-large", "unreadable", null]);
    expect(statuses.filter((row) => row.startsWith("durable-ready") && row.endsWith("ok"))).toHaveLength(2);
    expect(statuses).toHaveLength(32);
    expect(finding("file-torn").text).toContain(`a damaged line in ${cachedCopy("hung", "beds")}`);
    expect(agents[1].conversations.shown.items).toHaveLength(4);
  });

  test("any reply is a hello or has a reason", () => {
    const spoilt = fc
      .dictionary(fc.constantFrom(...Object.keys(hello())), fc.jsonValue())
      .map((part) => JSON.stringify(hello(part)));
    fc.assert(
      fc.property(fc.constantFrom(200, 200, 409, 500), fc.oneof(fc.string(), fc.json(), spoilt), (status, body) => {
        const read = parseAgentStatus({ at: 0, status, body });
        expect(read.hello ? typeof read.hello.ready === "boolean" : FAULT_REASONS.includes(read.fault.code)).toBe(true);
      }),
    );
  });
});
