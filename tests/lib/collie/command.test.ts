import fs from "node:fs";
import path from "node:path";
import { afterEach, expect, test } from "vitest";
import { run } from "../../support/cli";
import { fingerprint, scratch } from "../../support/scratch";
import {
  age,
  bootLines,
  cachedCopy,
  cachedRows,
  certificate,
  closeAgents,
  healthy,
  hello,
  makeCollie,
  reply,
  socketAgent,
  staleSocket,
  urlAgent,
} from "./world";

afterEach(closeAgents);

const collie = ({ config, state }, args = [], env = {}) =>
  run(["collie", "--config", config, "--state", state, ...args], { PATH: scratch(), ...env });

test("a socket and an https agent give Collie's rows for one hello each, and nothing changes", async () => {
  const tls = certificate();
  const [desk, cloud] = [await socketAgent(), await urlAgent(healthy, tls)];
  const folders = makeCollie([desk.entry(), cloud.entry()], { state: { [cachedCopy("desk", "beds")]: cachedRows() } });
  const before = [fingerprint(folders.config), fingerprint(folders.state)];
  const { status, json } = await collie(folders, ["--json"], { NODE_EXTRA_CA_CERTS: tls.file });
  const ok = (check) => ({ check, status: "ok", detail: expect.any(String), remedy: null });
  const skipped = (check) => ({ ...ok(check), status: "skipped", remedy: "nothing to do" });
  expect(json()).toEqual([
    ok("sources"),
    ...["env", "socket"].map((row) => ok(`durable-${row}:desk`)),
    ...["url", "token"].map((row) => skipped(`durable-${row}:desk`)),
    ...["hello:desk", "ready:desk", "env:cloud"].map((row) => ok(`durable-${row}`)),
    skipped("durable-socket:cloud"),
    ...["url", "token", "hello", "ready"].map((row) => ok(`durable-${row}:cloud`)),
    skipped("durable-lead"),
  ]);
  expect(status).toBe(0);
  expect([...desk.requests, ...cloud.requests].map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ["/session/v1/hello", undefined],
    ["/session/v1/hello", `Bearer ${cloud.token}`],
  ]);
  expect([fingerprint(folders.config), fingerprint(folders.state)]).toEqual(before);
});

test("a certificate for another name is refused, even when Node is told not to check", async () => {
  const tls = certificate("DNS:other.test");
  const agent = await urlAgent(healthy, tls);
  const env = { NODE_EXTRA_CA_CERTS: tls.file, NODE_TLS_REJECT_UNAUTHORIZED: "0" };
  const { status, json } = await collie(makeCollie([agent.entry()]), ["--json"], env);
  expect([status, json()[5].code, agent.requests]).toEqual([1, "tls-refused", []]);
});

test("runs side by side and one after another send a URL agent one request in 10 s", async () => {
  const agent = await urlAgent();
  const [folders, env] = [makeCollie([agent.entry()]), { HERMIT_CONSOLE_DIR: scratch() }];
  const arrivals = [];
  agent.server.on("request", () => arrivals.push(Date.now()));
  await Promise.all([1, 2, 3].map(() => collie(folders, [], env)));
  const again = await collie(folders, ["--json"], env);
  expect(again.json()[6].status).toBe("ok");
  // A busy machine may take more than 10 s over these runs.
  expect(arrivals.slice(1).filter((at, index) => at - arrivals[index] < 9000)).toEqual([]);
  const sent = arrivals.length;
  age(env.HERMIT_CONSOLE_DIR, 10_000);
  await collie(folders, [], env);
  expect(arrivals).toHaveLength(sent + 1);
});

test("a token that the agent and the log repeat is neither printed nor stored", async () => {
  const agent = await urlAgent((_, response) =>
    reply(response, hello({ host: { name: agent.token }, epoch: agent.token })),
  );
  const log = `${bootLines([agent.entry()])}[state] poll failed, marking disconnected: \u001b[2J${agent.token}`;
  const [folders, store] = [makeCollie([agent.entry()], { config: { "collie.log": log } }), scratch()];
  const { stdout, stderr } = await collie(folders, [], { HERMIT_CONSOLE_DIR: store });
  const files = fs.readdirSync(store, { recursive: true }).map((name) => path.join(store, name));
  const stored = files.filter((file) => fs.statSync(file).isFile()).map((file) => fs.readFileSync(file, "utf8"));
  expect(stdout).toContain("host [masked] · run id [masked]");
  expect([stdout, stderr, ...files, ...stored].join()).not.toContain(agent.token.slice(0, 16));
});

test("the cause comes first, in either language, with exit 1", async () => {
  const entries = [{ name: "desk", kind: "durable", socket: staleSocket() }];
  const folders = makeCollie(entries, { config: { "collie.log": bootLines(entries) } });
  const { status, stdout } = await collie(folders);
  expect(status).toBe(1);
  expect(stdout.split("\n")[0]).toMatch(/desk is unreachable.*nothing listens/);
  expect(stdout.match(/Start the agent again/g)).toHaveLength(1);
  expect((await collie(folders, ["--json"])).json()[5]).toEqual({
    check: "durable-hello:desk",
    status: "error",
    detail: expect.stringContaining("connection refused"),
    remedy: "Start the agent again.",
    code: "connection-refused",
  });
  expect(stdout).toContain("desk: Unreachable · Loaded by Collie");
  expect((await collie(folders, ["--lang", "zh"])).stdout).toContain("连不上智能体 desk");
});

test.each([
  ["a name that stops the bridge", "default", ""],
  ["an entry that is not loaded", "desk", bootLines([])],
  ["a bridge that did not start", "desk", "[bridge] FATAL: bad port"],
])("%s gives exit 1, though no row fails", async (_, name, log) => {
  const folders = makeCollie([(await socketAgent()).entry(name)], { config: { "collie.log": log } });
  const { status, json } = await collie(folders, ["--json"]);
  expect([status, json().filter((row) => row.status === "error")]).toEqual([1, []]);
});

test("with no Collie, or with the console's data inside Collie's, it cannot run", async () => {
  expect(await run(["collie"])).toMatchObject({ status: 2, stderr: expect.stringContaining("No Collie was found") });
  const folders = makeCollie([]);
  expect((await collie(folders, [], { HERMIT_CONSOLE_DIR: `${folders.state}/console` })).status).toBe(2);
  expect(fs.readdirSync(folders.state)).toEqual([]);
});
