// The service managers are stand-ins that write down how they were called. No real one is ever asked.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { restartAutostart } from "@/lib/autostart/autostart";
import { launchd } from "@/lib/autostart/launchd";
import { systemd } from "@/lib/autostart/systemd";
import { run } from "../../support/cli";
import { newHome } from "../../support/homes";
import { fingerprint, scratch } from "../../support/scratch";
import { receiver } from "../monitor/support";

const SECRETS = {
  HERMIT_CONSOLE_WEBHOOK: "http://127.0.0.1:9/hook/hidden-token?a=1&b=$HOME",
  HERMIT_CONSOLE_WEBHOOK_SECRET: 'hidden- "signing" \\ `key` <&>',
  HERMIT_CONSOLE_HEARTBEAT: "http://127.0.0.1:9/hidden-ping",
};
const AWKWARD = 'my "bot" 100% $HOME\'s 中文';

function machine({ fails = false } = {}) {
  const [user, bin] = [scratch(), scratch()];
  const script = `#!/bin/sh\necho "$*" >> "${bin}/calls"\n${fails ? "echo 'Failed to connect to bus' >&2; exit 1" : "printf 'active\\n\\tstate = running\\n'"}\n`;
  for (const name of ["systemctl", "launchctl"]) fs.writeFileSync(path.join(bin, name), script, { mode: 0o755 });
  const env = { HOME: user, PATH: bin, HERMIT_CONSOLE_DIR: path.join(user, "console data") };
  return {
    user,
    autostart: (args, more = {}) => run(["autostart", ...args], { ...env, ...more }),
    calls: () => fs.readFileSync(path.join(bin, "calls"), "utf8"),
  };
}

const writtenBy = ({ stdout }) => stdout.match(/(?<=^Wrote ).*/gm);
const has = (program) => spawnSync(program, ["--version"]).status === 0;

test("enable says what it wrote, keeps secrets off the command line, and disable takes it all away", async () => {
  const { autostart, calls } = machine();
  const home = newHome().start().stop();
  const before = fingerprint(home.path);
  expect(await autostart(["status"])).toMatchObject({ status: 1, stdout: "Autostart is not enabled.\n" });

  const { HERMIT_CONSOLE_WEBHOOK: hook, ...variables } = SECRETS;
  const options = ["--home", path.relative(".", home.path), "--port", "8400", "--webhook-format", "feishu", "--copy"];
  const enabled = await autostart(["enable", ...options, "--webhook", hook], variables);
  expect([enabled.status, enabled.stderr]).toEqual([0, ""]);
  expect(enabled.stdout).toContain(
    `serve --home ${home.path} --copy --lang en --tz UTC --webhook-format feishu --port 8400 --no-open\n`,
  );
  expect(enabled.stdout + calls()).not.toContain("hidden-");
  expect(calls()).toMatch(/enable --now hermit-console|bootstrap gui/);
  const files = writtenBy(enabled);
  expect(files.map((file) => fs.statSync(file).mode & 0o777)).toEqual(files.map(() => 0o600));
  expect(fs.readFileSync(files.at(-1), "utf8")).toContain("hidden-token");

  expect(await autostart(["status"])).toMatchObject({ status: 0, stdout: expect.stringContaining("is running") });
  expect((await autostart(["disable"])).stdout.match(/(?<=^Removed ).*/gm)).toEqual(files);
  expect(files.filter((file) => fs.existsSync(file))).toEqual([]);
  expect(fingerprint(home.path)).toEqual(before);
});

test("enable does not say that the console has started while its port is taken", async () => {
  const { port } = new URL((await receiver()).url);
  const variables = { HTTPS_PROXY: "http://127.0.0.1:3128", no_proxy: "hooks.example" };
  const enabled = await machine().autostart(["enable", "--home", newHome().path, "--port", port], variables);
  expect(enabled.stdout).toContain(`port ${port} is in use`);
  expect(enabled.stdout).not.toContain("has been started");
  expect(enabled.stdout).toContain("HTTPS_PROXY, no_proxy");
});

test("launchd is asked again while it is still unloading the earlier console, but not for ever", async () => {
  const tries = path.join(scratch(), "tries");
  const busyFor = (count) => ({
    ...launchd(),
    stop: ["rm", "-f", tries],
    start: [
      [
        "sh",
        "-c",
        `echo >> "$0"; [ $(wc -l < "$0") -gt ${count} ] || { echo 'Bootstrap failed: 5: Input/output error' >&2; exit 5; }`,
        tries,
      ],
    ],
  });
  const noPause = async () => {};
  expect(await restartAutostart(busyFor(3), 0, noPause)).toBe("started");
  expect(fs.readFileSync(tries, "utf8")).toBe("\n".repeat(4));
  await expect(restartAutostart(busyFor(1000), 0, noPause)).rejects.toThrow("Bootstrap failed: 5");
});

test("a manager that cannot be reached is quoted, and status does not claim that the console runs", async () => {
  const { autostart } = machine({ fails: true });
  const enabled = await autostart(["enable", "--home", newHome().path]);
  expect([enabled.status, enabled.stderr]).toEqual([2, expect.stringMatching(/not started.*Failed to connect to bus/)]);
  expect(await autostart(["status"])).toMatchObject({ status: 1, stdout: expect.stringContaining("is not running") });
});

test.each([
  [[], "--home"],
  [["--port", "0"], "Name a port"],
  [["--daily-report", "09:00"], "--webhook"],
  [["--daily-report", "9am"], "24-hour clock"],
  [["--metrics-listen", "8332"], "HOST:PORT"],
  [["--demo"], "unknown option"],
])("enable %j writes nothing, and says why", async (args, cause) => {
  const { autostart, user } = machine();
  expect(await autostart(["enable", ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) });
  expect(fs.readdirSync(user)).toEqual([]);
});

const launch = { command: [process.execPath, "serve", "--home", `/srv/${AWKWARD}`], environment: SECRETS };

test("the unit holds no secret, and a shell reads its variables back whole", () => {
  const [unit, variables] = systemd().contents(launch);
  expect(unit).not.toContain("hidden-");
  expect(unit).toContain(String.raw`"--home" "/srv/my \"bot\" 100%% $$HOME's 中文"`);
  // systemd reads a value in double quotes as a POSIX shell does.
  const print = Object.keys(SECRETS).map((name) => `printf '%s\\n' "$${name}"`);
  const { stdout } = spawnSync("sh", ["-c", variables + print.join("\n")], { encoding: "utf8" });
  expect(stdout.trimEnd().split("\n")).toEqual(Object.values(SECRETS));
});

test.runIf(has("systemd-analyze"))("systemd-analyze accepts the unit", () => {
  const file = path.join(scratch(), "hermit-console.service");
  fs.writeFileSync(file, systemd().contents(launch)[0]);
  const { status, stderr } = spawnSync("systemd-analyze", ["verify", file], { encoding: "utf8" });
  expect([status, stderr.split("\n").filter((line) => line.includes("hermit-console"))]).toEqual([0, []]);
});

test.runIf(has("python3"))("Python's plist parser reads the agent back whole", () => {
  const read = "import json, plistlib, sys; print(json.dumps(plistlib.loads(sys.stdin.buffer.read())))";
  const { stdout } = spawnSync("python3", ["-c", read], { input: launchd().contents(launch)[0], encoding: "utf8" });
  expect(JSON.parse(stdout)).toMatchObject({
    Label: "local.hermit-console",
    ProgramArguments: launch.command,
    EnvironmentVariables: SECRETS,
    RunAtLoad: true,
    KeepAlive: true,
  });
});
