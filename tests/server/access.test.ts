import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { jsonPathForPage } from "@/server/backend";
import { findUserInProc, findUserWithLsof } from "@/server/http/peer-user";
import { endpoints, pages } from "@/server/routes";
import { MAIN, run, serve, start } from "../support/cli";
import { repliedThenKilled } from "../support/homes";
import { scratch } from "../support/scratch";
import { AUTHORIZATION, TOKEN, WITHOUT_SOCKET_OWNERS } from "../support/token";

const isRoot = process.getuid() === 0;
const hasProc = fs.existsSync("/proc/net/tcp");
const findProgram = (name) => spawnSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).stdout.trim();
const lsof = findProgram("lsof");
const [STRANGER, ANOTHER] = [54321, 54322];
const ROUTES = [
  ...Object.keys(pages).flatMap((route) => [`GET ${route}`, `GET ${jsonPathForPage(route)}`]),
  ...Object.keys(endpoints),
].map((route) => route.replace(":id", "x").split(" "));

/** Root starts the script, which then becomes the user: that user may not be able to reach Node's own file. */
const asUser = (uid, script) => ["-e", `if (${uid} !== process.getuid()) process.setuid(${uid}); ${script}`];

/** Sends `[method, address, headers]` requests from a process of that user, with nothing added. */
async function ask(uid, origin, requests) {
  const script = `(async () => {
    const answers = [];
    for (const [method, address, headers] of ${JSON.stringify(requests)}) {
      const response = await fetch("${origin}" + address, { method, headers, redirect: "manual" });
      answers.push({ address, status: response.status, ...Object.fromEntries(response.headers), body: await response.text() });
    }
    console.log(JSON.stringify(answers));
  })()`;
  return JSON.parse((await promisify(execFile)(process.execPath, asUser(uid, script), { maxBuffer: 1e8 })).stdout);
}

const { home, last } = repliedThenKilled();
const [usual, blind] = await Promise.all([
  serve(["--home", home.path]),
  serve(["--home", home.path], WITHOUT_SOCKET_OWNERS),
]);
afterAll(() => Promise.all([usual.stop(), blind.stop()]));

test.runIf(hasProc || process.platform === "darwin")("every route answers the owner, with no token", async () => {
  const answers = await ask(process.getuid(), usual.url, [...ROUTES, ["GET", `/tasks/${last.id}`]]);
  expect(answers.filter(({ status }) => status === 401 || status === 403)).toEqual([]);
  expect(answers.at(-1).body).toContain("缓存目录已经空了");
});

describe.for([
  { who: "another user", server: usual, uid: STRANGER, possible: isRoot },
  { who: "anyone, where the system cannot tell", server: blind, uid: process.getuid(), possible: true },
])("$who", ({ server, uid, possible }) => {
  const send = (...requests) => ask(uid, server.url, requests);

  test.runIf(possible)("is refused on every route but metrics and share links", async () => {
    const sideways = ["/_next/static/x.js", "/share/../api/tasks", "/metrics/../tasks", "/share/%2e%2e/tasks"];
    const answers = await send(...ROUTES, ...sideways.map((address) => ["GET", address]), ["POST", "/metrics"]);
    const open = answers.filter(({ status }) => status !== 401).map(({ address, status }) => `${status} ${address}`);
    expect(open.sort()).toEqual(["200 /metrics", "404 /share/x"]);
    for (const { body } of answers) expect(body).not.toMatch(/缓存|thumbnail|oc_[0-9a-f]|\.hermit\b/);
  });

  test.runIf(possible)("is told how to get the token, in their language", async () => {
    const [page, json, wrong] = await send(
      ["GET", "/", { accept: "text/html", "accept-language": "zh-CN" }],
      ["GET", "/api/status"],
      ["GET", "/api/status", { authorization: `Bearer ${"0".repeat(64)}` }],
    );
    expect(page.body).toMatch(/需要访问令牌.*hermit-console token.*\?token=/);
    expect(JSON.parse(json.body).error.message).toMatch(/hermit-console token.*Authorization: Bearer/);
    expect([wrong.status, JSON.parse(wrong.body).error.code]).toEqual([401, "access.wrongToken"]);
  });

  test.runIf(possible)("gets in with the token in a header", async () => {
    const answers = await send(...ROUTES.map(([method, address]) => [method, address, AUTHORIZATION]));
    expect(answers.filter(({ status }) => status === 401)).toEqual([]);
  });

  test.runIf(possible)("trades the token for a cookie, and it leaves the address", async () => {
    const [right, wrong, outward] = await send(
      ["GET", `/tasks?status=failed&token=${TOKEN}`],
      ["GET", "/?token=guess"],
      ["GET", `//elsewhere.example/?token=${TOKEN}`],
    );
    expect([right.status, right.location]).toEqual([303, "/tasks?status=failed"]);
    expect([wrong.status, wrong["set-cookie"]]).toEqual([401, undefined]);
    expect(outward.location).toBe("/elsewhere.example/");
    expect(right["set-cookie"]).toMatch(new RegExp(`^hermit-console-${new URL(server.url).port}=.*HttpOnly`));
    expect(right["set-cookie"]).not.toContain(TOKEN);
    const [cookie] = right["set-cookie"].split(";");
    const answers = await send(["GET", "/tasks", { cookie: `a=b; ${cookie}` }], ["GET", "/", { cookie: `${cookie}0` }]);
    expect(answers.map(({ status }) => status)).toEqual([200, 401]);
  });

  test.runIf(possible)("opens a share link with no token", async () => {
    const post = (address, form) =>
      fetch(server.url + address, { method: "POST", body: new URLSearchParams(form), redirect: "manual" });
    const kept = (await post("/api/incidents", {})).headers.get("location").split("?")[0];
    await post(`/api${kept}/links`, { days: "7" });
    const [link] = /\/share\/[\w-]{20,}/.exec(await (await fetch(`${server.url}${kept}/share`)).text());
    expect(await send(["GET", link], ["GET", kept])).toMatchObject([{ status: 200 }, { status: 401 }]);
  });
});

test.runIf(isRoot && hasProc)("a cookie is of no use to a user whose server on another port was sent it", async () => {
  for (const victim of [0, STRANGER]) {
    const [signedIn] = await ask(victim, usual.url, [["GET", `/?token=${TOKEN}`]]);
    const [cookie] = signedIn["set-cookie"].split(";");
    expect(await ask(ANOTHER, usual.url, [["GET", "/", { cookie }]])).toMatchObject([{ status: 401 }]);
  }
});

describe("the user of a connection", () => {
  const uid = isRoot ? STRANGER : process.getuid();

  async function connect(host) {
    const server = net.createServer({ allowHalfOpen: true }).listen(0, "127.0.0.1");
    await once(server, "listening");
    const script = `require("net").connect(${server.address().port}, "${host}").on("error", () => process.exit(1))`;
    const client = spawn(process.execPath, asUser(uid, script));
    onTestFinished(() => {
      client.kill();
      server.close();
    });
    const [socket] = await Promise.race([once(server, "connection"), once(client, "exit").then(() => [])]);
    return { client, socket };
  }

  test.runIf(hasProc).for(["127.0.0.1", "::ffff:127.0.0.1"])("to %s is read from /proc", async (host, { skip }) => {
    const { socket } = await connect(host);
    if (!socket) skip("This machine has no IPv6.");
    expect(await findUserInProc(socket)).toBe(uid);
    const { localAddress, localPort, remotePort } = socket;
    expect(await findUserInProc({ localAddress, localPort, remotePort, remoteAddress: "127.0.0.2" })).toBeNull();
  });

  test.runIf(hasProc)("is unknown once the client has closed it, though Linux then lists it as root's", async () => {
    const { client, socket } = await connect("127.0.0.1");
    expect(await findUserInProc(socket)).toBe(uid);
    client.kill();
    await once(client, "exit");
    expect(await findUserInProc(socket)).toBeNull();
  });

  test.runIf(lsof)("is read from lsof, which does not take the server's end for the client's", async () => {
    const { client, socket } = await connect("127.0.0.1");
    expect(await findUserWithLsof(socket, lsof)).toBe(uid);
    client.kill();
    await once(client, "exit");
    expect(await findUserWithLsof(socket, lsof)).toBeNull();
  });
});

describe("the token", () => {
  test("is private, stays the same, and is replaced once others could read it", async () => {
    const env = { HERMIT_CONSOLE_DIR: scratch() };
    const file = path.join(env.HERMIT_CONSOLE_DIR, "token");
    const print = async () => (await run(["token"], env)).stdout;
    const first = await print();
    expect(first).toMatch(/^[0-9a-f]{64}\n$/);
    expect([await print(), fs.statSync(file).mode & 0o777]).toEqual([first, 0o600]);
    fs.chmodSync(file, 0o644);
    expect(await print()).not.toBe(first);
    fs.writeFileSync(file, "");
    expect(await print()).toMatch(/^[0-9a-f]{64}\n$/);
  });

  test("is revoked at once, with its cookies, by deleting its file", async () => {
    const HERMIT_CONSOLE_DIR = scratch();
    const server = await serve(["--home", home.path], { HERMIT_CONSOLE_DIR, ...WITHOUT_SOCKET_OWNERS });
    onTestFinished(() => server.stop());
    const [signedIn] = await ask(process.getuid(), server.url, [["GET", `/?token=${TOKEN}`]]);
    fs.rmSync(path.join(HERMIT_CONSOLE_DIR, "token"));
    const authorization = `Bearer ${(await run(["token"], { HERMIT_CONSOLE_DIR })).stdout.trim()}`;
    const credentials = [AUTHORIZATION, { cookie: signedIn["set-cookie"].split(";")[0] }, { authorization }];
    const requests = credentials.map((headers) => ["GET", "/api/status", headers]);
    expect((await ask(process.getuid(), server.url, requests)).map(({ status }) => status)).toEqual([401, 401, 200]);
  });

  test("is not printed into a file that other users can read", async () => {
    const log = path.join(scratch(), "console.log");
    const output = fs.openSync(log, "w");
    fs.chmodSync(log, 0o644);
    const args = [MAIN, "serve", "--home", home.path, "--port", "0", "--no-open", "--lang", "en"];
    const child = spawn(process.execPath, args, { stdio: ["ignore", output, "ignore"] });
    onTestFinished(() => void child.kill());
    await vi.waitFor(() => expect(fs.readFileSync(log, "utf8")).toContain("hermit-console token"), 60_000);
    expect(fs.readFileSync(log, "utf8")).not.toContain("token=");
  });

  test.runIf(hasProc && findProgram("xdg-open")).for([
    [{}, /^http:\/\/127\.0\.0\.1:\d+\/\n$/],
    [WITHOUT_SOCKET_OWNERS, /^file:\/\/.*open-\d+\.html\n$/],
  ])("is not on the browser's command line", async ([env, expected]) => {
    const BROWSER = path.join(scratch(), "browser");
    fs.writeFileSync(BROWSER, `#!/bin/sh\necho "$@" > "$0.opened"\n`, { mode: 0o755 });
    const server = start(["serve", "--home", home.path, "--port", "0"], { BROWSER, ...env });
    onTestFinished(() => server.stop());
    const opened = () => fs.readFileSync(`${BROWSER}.opened`, "utf8");
    await vi.waitFor(() => expect(opened()).toMatch(expected), 60_000);
    if (env !== WITHOUT_SOCKET_OWNERS) return;
    const file = new URL(opened());
    expect(fs.statSync(file).mode & 0o777).toBe(0o600);
    expect(fs.readFileSync(file, "utf8")).toContain(`url=${/http\S+token=\w+/.exec(server.output.stdout)}`);
  });
});
