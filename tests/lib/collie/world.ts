// A Collie's folders, and agents that answer on real sockets and loopback ports.
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import path from "node:path";
import { scratch } from "../../support/scratch";

export const EPOCH = "e1";
export const newToken = () => randomBytes(32).toString("hex");
export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

export const hello = (changes = {}) => ({
  service: "collie-durable",
  protocol: { min: 1, max: 1 },
  host: { name: "Greenhouse" },
  epoch: EPOCH,
  ready: true,
  caps: { asks: true, history: true },
  ...changes,
});

export const question = (changes = {}) => ({
  id: "q1",
  kind: "permission",
  toolCallId: "call-2",
  revision: 1,
  title: "Open valve 3 for an hour?",
  itemId: "t2",
  reason: "It uses 400 litres.",
  options: [
    { id: "allow", label: "Allow", effect: "allow" },
    { id: "deny", label: "Deny", effect: "deny" },
  ],
  ...changes,
});

export const pane = (changes = {}) => ({
  id: "beds",
  workspaceId: "garden",
  tabId: "daily",
  turnId: "turn-1",
  title: "Watering",
  state: "waiting",
  lastActiveAt: 1777874409000,
  openAsks: [question()],
  ...changes,
});

export const snapshot = (changes = {}) => ({
  rev: 0,
  epoch: EPOCH,
  workspaces: [{ id: "garden", title: "Garden" }],
  tabs: [{ id: "daily", workspaceId: "garden", title: "Daily" }],
  panes: [pane()],
  ...changes,
});

const tool = (id, name, status, output) => ({
  id,
  kind: "tool",
  status,
  tool: { kind: "other", name, summary: "bed 3", output },
});

const ITEMS = [
  { id: "u1", kind: "user", ts: "2026-05-04T06:00:00Z", text: "Water the tomatoes.", requestId: "send-1" },
  tool("t1", "read_moisture", "done", "11 %"),
  { id: "r1", kind: "reply", ts: "2026-05-04T06:00:09Z", text: "Bed 3 is **dry**." },
  tool("t2", "open_valve", "running"),
];

export function reply(response, body, status = 200) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

export const answers = (body, status) => (_, response) => reply(response, body, status);

/** One open conversation that waits on a question, and a closed one whose items come in two pages. */
export function healthy(request, response) {
  const { pathname, searchParams } = new URL(request.url, "http://agent");
  const routes = {
    "/hello": hello(),
    "/snapshot": snapshot(),
    "/conversations": {
      items: [
        { id: "beds", title: "Watering", state: "open", startedAt: "2026-05-04T06:00:00Z" },
        { id: "seeds", title: "Seed order", state: "closed", startedAt: "2026-05-01T08:00:00Z" },
      ],
    },
    "/pane/beds/events": {
      epoch: EPOCH,
      next: 5,
      events: [...ITEMS.map((item) => ({ type: "item", item })), { type: "ask", ask: question() }],
    },
    "/conversation/seeds/items": searchParams.has("after")
      ? { items: [{ id: "r1", kind: "reply", text: "Ordered." }], more: false }
      : { items: [{ id: "u1", kind: "user", text: "Order basil." }], more: true, next: "1" },
  };
  const route = pathname.replace(/^.*\/session\/v1/, "");
  if (route !== "/hello" && request.headers["x-collie-session"] !== "1") reply(response, { code: "incompatible" }, 409);
  else reply(response, routes[route] ?? { code: "not-found" }, routes[route] ? 200 : 404);
}

const servers = [];

export function closeAgents() {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
}

async function listen(server, address, handler) {
  const agent = { server, requests: [], connections: 0, handler };
  server.on("connection", () => agent.connections++);
  server.on("request", (request, response) => {
    agent.requests.push({ method: request.method, url: request.url, headers: request.headers });
    agent.handler(request, response);
  });
  servers.push(server.listen(address));
  await once(server, "listening");
  return agent;
}

export async function socketAgent(handler = healthy, socket = path.join(scratch(), "a.sock")) {
  const agent = await listen(http.createServer(), socket, handler);
  fs.chmodSync(socket, 0o600);
  return Object.assign(agent, { socket, entry: (name = "desk") => ({ name, kind: "durable", socket }) });
}

export async function urlAgent(handler = healthy, tls) {
  const agent = await listen(
    tls ? https.createServer(tls) : http.createServer(),
    { host: "127.0.0.1", port: 0 },
    handler,
  );
  const [url, token] = [`${tls ? "https" : "http"}://127.0.0.1:${agent.server.address().port}`, newToken()];
  return Object.assign(agent, { url, token, entry: (name = "cloud") => ({ name, kind: "durable", url, token }) });
}

/** The socket file of an agent that was killed. */
export function staleSocket() {
  const socket = path.join(scratch(), "a.sock");
  const listenThenDie = `require("net").createServer().listen(process.argv[1], () => process.kill(process.pid, "SIGKILL"))`;
  spawnSync(process.execPath, ["-e", listenThenDie, socket]);
  fs.chmodSync(socket, 0o600);
  return socket;
}

const SYSTEM_PATH = process.env.PATH;

export function certificate(names = "IP:127.0.0.1") {
  const [key, file] = ["key.pem", "cert.pem"].map((name) => path.join(scratch(), name));
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 1 -subj /CN=agent".split(
    " ",
  );
  const args = [...request, "-addext", `subjectAltName=${names}`, "-keyout", key, "-out", file];
  execFileSync("openssl", args, { stdio: "pipe", env: { PATH: SYSTEM_PATH } });
  return { file, key: fs.readFileSync(key), cert: fs.readFileSync(file) };
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content), { mode: 0o600 });
  }
  return folder;
}

export const cachedCopy = (agent, conversation, extension = "jsonl") =>
  `durable/${agent}/${Buffer.from(conversation).toString("base64url")}.${extension}`;

export const cachedRows = (...more) =>
  jsonLines(
    [{ k: "gen", id: "g1" }, ...ITEMS.map((item) => ({ k: "item", item })), { k: "ask", ask: question() }, ...more].map(
      (row) => ({ at: "2026-05-04T06:00:10Z", ...row }),
    ),
  );

/** What a bridge logs as it starts with these entries. */
export const bootLines = (entries) =>
  [
    "[bridge] mux: tmux",
    ...entries.map(({ name, socket, url, token }) => {
      const how = socket ? `private socket ${socket}` : `https ${url} with a bearer token (${token.length} bytes)`;
      return `[bridge] program "${name}": durable, ${how}`;
    }),
    "",
  ].join("\n");

export function makeCollie(sources, { config = {}, state = {} } = {}) {
  return {
    config: writeFiles(scratch(), { ...(sources === null ? {} : { "sources.json": sources }), ...config }),
    state: writeFiles(scratch(), state),
    unit: "collie",
  };
}

/** Moves everything that the console remembers into the past. */
export function age(folder, milliseconds) {
  for (const name of fs.readdirSync(folder, { recursive: true })) {
    const file = path.join(folder, name);
    const then = new Date(fs.statSync(file).mtimeMs - milliseconds);
    fs.utimesSync(file, then, then);
  }
}
