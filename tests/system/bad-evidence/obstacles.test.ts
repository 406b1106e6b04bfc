import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "@/server/http/listener";
import { run, serve } from "../../support/cli";
import { scratch } from "../../support/scratch";
import { faultsIn, get } from "../harm/crawl";
import { story } from "./cases";

const MAIN = path.join(import.meta.dirname, "../../../dist/main.js");
const findings = ({ findings: all }) => all.map(({ text }) => text).join("\n");

/** Root ignores permissions, so it runs the command without that power. Another user might not reach the checkout. */
function runBoundByPermissions(args) {
  const bound = process.getuid() === 0 ? ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] : [];
  const [program, ...rest] = [...bound, process.execPath, MAIN, ...args];
  const env = { PATH: process.env.PATH, HOME: scratch(), HERMIT_CONSOLE_DIR: scratch(), TMPDIR: scratch() };
  return new Promise((resolve) => {
    execFile(program, rest, { env }, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
  });
}

function withMode(file, mode) {
  const before = fs.statSync(file).mode;
  fs.chmodSync(file, mode);
  onTestFinished(() => fs.chmodSync(file, before));
}

test.each([
  ["logs", "exit-unknown", true],
  ["kernel", "killed", false],
  ["kernel/state.db", "killed", false],
  ["kernel/state.db-wal", "killed", false],
  [".", "exit-unknown", false],
])("an unreadable %s is named as such, and never taken for absent", async (name, verdict, ledgerShows) => {
  const { home, task, file } = story(".hermit");
  withMode(file(name), 0);
  const diagnosis = JSON.parse((await runBoundByPermissions(["diagnose", "--json", "--home", home.path])).stdout);
  expect(diagnosis.verdict.code).toBe(verdict);
  expect(findings(diagnosis)).toContain("permission denied");
  expect(diagnosis.lastTask?.id).toBe(ledgerShows ? task.id : undefined);
});

test("a home inside an unreadable folder is not said to be missing", async () => {
  const { home } = story(".hermit");
  withMode(path.dirname(home.path), 0);
  const result = await runBoundByPermissions(["diagnose", "--home", home.path]);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining("permission denied") });
});

test.each([
  ["kill", "kernel/state.db-shm", 0],
  ["kill", "kernel", 0o555],
  ["stop", "kernel", 0o555],
])("after a %s, with %s in mode %i, all rows are read", async (end, name, mode) => {
  const { home, task, file } = story(".hermit", end);
  for (const sidecar of fs.readdirSync(file("kernel")).filter((entry) => entry.startsWith("state.db"))) {
    fs.chmodSync(file(`kernel/${sidecar}`), 0o444);
  }
  withMode(file(name), mode);
  const { stdout } = await runBoundByPermissions(["diagnose", "--json", "--home", home.path]);
  expect(JSON.parse(stdout).lastTask.id).toBe(task.id);
});

test("artifacts that may not be read are unchecked, not missing", async () => {
  const { home, file } = story(".hermit");
  withMode(file("kernel/artifacts"), 0);
  const { stdout } = await runBoundByPermissions(["verify", "--json", "--home", home.path]);
  expect(JSON.parse(stdout)).toMatchObject({ state: "partial", problems: [] });
  expect(stdout).toContain("no permission to read");
});

test("a locked ledger is named, the other sources show, and it is read again once free", async () => {
  const { home, task } = story(".hermit", "connect");
  const writer = home.kernel.ledger.open();
  writer.exec("PRAGMA locking_mode = EXCLUSIVE; BEGIN IMMEDIATE; COMMIT");
  const server = await serve(["--home", home.path]);
  onTestFinished(() => server.stop());
  expect(findings((await run(["diagnose", "--json", "--home", home.path])).json())).toMatch(/state\.db.*locked/);
  const answers = await Promise.all(["/", "/tasks", "/service"].map((address) => get(server.url, address)));
  expect(faultsIn(answers)).toEqual([]);
  expect(answers[1].body).toContain("locked");
  expect(answers[2].body).toContain("SIGTERM");
  home.close();
  expect((await get(server.url, "/tasks")).body).toContain(task.id);
});

test.each(["kernel/state.db", "kernel/state.db-wal", "kernel/", "logs", "logs/serve-feishu-status.json"])(
  "--home at %s means the home around it",
  async (inside) => {
    const { home, task } = story(".hermit");
    const diagnosis = (await run(["diagnose", "--json", "--home", `${home.path}/${inside}`])).json();
    expect(diagnosis).toMatchObject({ home: home.path, lastTask: { id: task.id } });
  },
);

test.each([
  ["nothing", "nowhere", "does not exist"],
  ["a ledger by itself", "state.db", "not inside a Hermit folder"],
  ["some other folder", ".", "is not a Hermit folder"],
  ["an empty name", null, "empty"],
])("--home at %s is refused in one line", async (_, name, cause) => {
  const folder = scratch();
  fs.writeFileSync(path.join(folder, "state.db"), "");
  for (const command of [["diagnose"], ["serve", "--no-open", "--port", "0"]]) {
    const { status, stderr } = await run([...command, "--home", name ? path.join(folder, name) : ""]);
    expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(cause)]]);
  }
});

test("a port in use is refused in one line that names it", async () => {
  const { server } = await listenOnLoopback(0);
  onTestFinished(() => void server.close());
  const port = String(server.address().port);
  const { status, stderr } = await run(["serve", "--no-open", "--port", port, "--home", story(".hermit").home.path]);
  expect([status, stderr.trim().split("\n")]).toEqual([2, [expect.stringContaining(port)]]);
});
