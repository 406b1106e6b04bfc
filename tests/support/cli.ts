import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { scratch } from "./scratch";
import { TOKEN } from "./token";

export const MAIN = path.join(import.meta.dirname, "../../dist/main.js");

/** Starts the built program with a user folder and a store of its own, unless `env` names them. */
export function start(args, { NETWORK_NAMESPACE, ...env } = {}) {
  const isolated = {
    PATH: process.env.PATH,
    TMPDIR: process.env.TMPDIR,
    TZ: "UTC",
    HOME: scratch(),
    HERMIT_CONSOLE_DIR: scratch(),
    ...env,
    NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ""} ${env.NODE_OPTIONS ?? ""}`,
  };
  const inNamespace = NETWORK_NAMESPACE ? ["ip", "netns", "exec", NETWORK_NAMESPACE] : [];
  const [program, ...rest] = [...inNamespace, process.execPath, MAIN, ...args];
  const child = spawn(program, rest, { env: isolated });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  const closed = once(child, "close");
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await closed;
  };
  return { child, output, closed, stop };
}

export async function run(args, env = {}) {
  const { output, closed } = start(args, env);
  const [status] = await closed;
  return { status, ...output, json: () => JSON.parse(output.stdout) };
}

/** The token of each console that has been served, by its origin. */
const tokens = new Map();
const plainFetch = fetch;
globalThis.fetch = (address, init) => {
  const token = tokens.get(new URL(address.url ?? address).origin);
  if (!token) return plainFetch(address, init);
  const headers = new Headers(init?.headers);
  headers.set("authorization", `Bearer ${token}`);
  return plainFetch(address, { ...init, headers });
};

export function saveToken(folder) {
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.writeFileSync(path.join(folder, "token"), TOKEN, { mode: 0o600 });
  } catch {
    // The test has broken the console's folder on purpose. The console then makes a token of its own.
  }
}

/** Serves on a free loopback port, and resolves once the address is printed. Most homes here have a fault, which is kept only on request. */
export async function serve(args, { HERMIT_CONSOLE_DIR = scratch(), autoIncidents = false, ...env } = {}) {
  saveToken(HERMIT_CONSOLE_DIR);
  const flags = ["--port", "0", "--no-open", ...(autoIncidents ? [] : ["--no-auto-incidents"])];
  const server = start(["serve", ...flags, ...args], { HERMIT_CONSOLE_DIR, ...env });
  const [, url, token] = await new Promise((resolve, reject) => {
    server.child.stdout.on("data", () => {
      const address = /(http:\/\/127\.0\.0\.1:\d+)\/\?token=(\w+)/.exec(server.output.stdout);
      if (address) resolve(address);
    });
    server.closed.then(() => reject(new Error(`serve ended: ${server.output.stderr}`)));
  });
  tokens.set(url, token);
  return { ...server, url };
}
