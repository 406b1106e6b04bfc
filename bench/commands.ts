import { spawnSync } from "node:child_process";
import { medians, newFolder, Program, timed } from "./programs";
import { against, againstBaseline, idle, memory, ofR } from "./results";
import { type Run, warm } from "./run";
import { Server } from "./server";
import { homeFlags, type Subject, scopeFlags } from "./subject";
import type { Result } from "./table";

export const ROUNDS = { warm: 1, timed: 9 };

export const command = (name: string, subject: Subject) => (): Promise<unknown> =>
  new Program([name, ...scopeFlags(subject)], newFolder(), { probed: false }).finished();

const bareNode = (): unknown => spawnSync(process.execPath, ["-e", "0"]);

const againstNode = (what: string, times: number[]): Result => against(what, "for `node -e 0`", times, 2.5);

export async function measureStart({ large, baseline }: Run): Promise<Result[]> {
  const jobs = [bareNode, command("diagnose", large()), command("diagnose", baseline()), command("status", large())];
  const [node = 0, diagnose = 0, small = 0, status = 0] = await medians(jobs, ROUNDS);
  return [
    againstNode("`diagnose`", [diagnose, node]),
    againstBaseline("`diagnose`", [diagnose, small], 1.5),
    againstNode("`status`", [status, node]),
  ];
}

export async function measureVerify({ large, R }: Run): Promise<Result[]> {
  const limit = ofR(await R(), 4);
  await warm(large());
  const verify = new Program(["verify", ...homeFlags(large())], newFolder());
  const value = await timed(() => verify.finished());
  return [{ what: "`verify`", value, unit: "time", limit }, memory("`verify`", verify.memory().own)];
}

export async function measureOtherCommands({ large, store }: Run): Promise<Result[]> {
  const results: Result[] = [];
  const commands = [
    ["diagnose", ...scopeFlags(large())],
    ["actions", "--json", ...homeFlags(large())],
    ["share", ...scopeFlags(large())],
    ["search", "e", ...homeFlags(large())],
  ];
  for (const args of commands) {
    results.push(memory(`\`${args[0]}\``, (await new Program(args, store).finished()).memory().own));
  }
  return results;
}

export async function measureIdle({ large, store }: Run): Promise<Result[]> {
  const server = await Server.start([large()], store);
  await server.indexed();
  const watch = new Program(["watch", "--no-auto-incidents", ...homeFlags(large())], newFolder());
  await watch.printed(/\n/);
  const [serving, watching] = await Promise.all([server.program.load(), watch.load()]);
  await Promise.all([server.program.stop(), watch.stop()]);
  return [idle("`serve`", serving), idle("`watch`", watching), memory("`watch`", watch.memory().own)];
}
