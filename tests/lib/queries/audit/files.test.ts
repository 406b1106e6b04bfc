import { expect, test } from "vitest";
import { listCommandFileTargets } from "@/lib/actions/shell/judge";
import { DEMO_WORKSPACE_PATH } from "@/lib/demo/builder/kernel";
import { readFileHistory } from "@/lib/queries/audit/file";
import { newHome } from "../../../support/homes";
import { scopeOf } from "../../diagnosis/support";
import { audited, GROUP } from "./support";

test.each([
  ["sed -i 's/a/b/' a.txt b.txt", "writes a.txt, writes b.txt"],
  ["sed -i '' -e 's/a/b/' a.txt", "writes a.txt"],
  ["sed -i .bak 's/a/b/' a.txt", "writes a.txt"],
  ["sed -i.bak 's/a/b/' .env", "writes .env"],
  ["cd docs && sed --in-place -E 's/a/b/' a.md", "writes docs/a.md"],
  ["perl -pi -e 's/a/b/' a.txt", "writes a.txt"],
  ["echo a >> 'my notes' 2>/dev/null; ls | tee -a b", "writes my notes, writes b"],
  ["cp a b; cp -r c d/ && mv e f", "writes b, writes d/c, writes f, moves e"],
  ["mkdir -p old/ && mv a old", "writes old/, writes old/a, moves a"],
  ["truncate -s 0 a; touch -d now b; dd if=c of=d", "writes a, writes b, writes d"],
  ["rm a *.log", "deletes a, and more"],
  ['cd "$DIR" && rm a', "and more"],
  ["find . -name '*.tmp' -delete", "and more"],
  ["tar xf a.tar", "and more"],
  ["sed 's/a/b/' a.txt", ""],
])("%s: %s", (command, expected) => {
  const { targets, hasUnnamedTargets } = listCommandFileTargets(command);
  const named = targets.map(({ effect, path }) => `${effect} ${path}`);
  expect([...named, ...(hasUnnamedTargets ? ["and more"] : [])].join(", ")).toBe(expected);
});

test("each change is listed with its approval, and what ran unasked apart", () => {
  const home = newHome().start();
  home.ask("Write", GROUP).write("menu.txt", null, "Tea\n").run("ls").answer("Done");
  const later = home.wait(60_000).now;
  home.ask("Edit").run("sed -i s/Tea/Mate/ ./menu.txt").run("python tidy.py").answer("Done");
  home.ask("Delete").run("rm old/a", { approval: "granted" }).run("rm b", { approval: "denied" });
  const { files, unasked, unjudgedCalls, approvals } = audited(home);
  expect(files).toMatchObject([
    {
      path: `${DEMO_WORKSPACE_PATH}/menu.txt`,
      effect: "writes",
      approval: "none",
      askedBy: expect.stringMatching(/^ou_/),
    },
    { path: `${DEMO_WORKSPACE_PATH}/menu.txt`, href: expect.stringMatching(/^\/receipts\//) },
    { path: `${DEMO_WORKSPACE_PATH}/old/a`, effect: "deletes", approval: "granted", result: "succeeded" },
    { path: `${DEMO_WORKSPACE_PATH}/b`, approval: "denied", result: "not-run" },
  ]);
  expect(unasked).toMatchObject([
    { command: "write_file menu.txt", mistakenForReadOnly: false },
    { command: "sed -i s/Tea/Mate/ ./menu.txt", mistakenForReadOnly: true },
  ]);
  expect(unjudgedCalls).toBe(1);
  expect(approvals.map(({ resolution }) => resolution)).toEqual(["granted", "denied"]);
  expect(audited(home, { to: later })).toMatchObject({ files: [{}], unasked: [{}], approvals: [], unjudgedCalls: 0 });
});

test("a change is unconfirmed where the exit code does not speak for it", () => {
  const home = newHome().start();
  home.ask("Go").run("rm a").run("test -f b && rm b; ls").run("touch c && false", { exitCode: 1 }).answer("Done");
  expect(audited(home).files.map(({ unconfirmed }) => unconfirmed)).toEqual([false, true, true]);
});

test("a file's history has its earlier contents, without their secrets", () => {
  const home = newHome().start();
  const settings = (password) => `port=1\nDB_PASSWORD=${password}\n`;
  home.ask("Set it").write("db.conf", settings("Zt4mQ9xw2Lp7"), settings("Rk8vB3nc6Hs1")).answer("Done");
  home.ask("Change the port").run("sed -i s/=1/=2/ db.conf").answer("Done");
  audited(home);
  const { revisions } = readFileHistory(scopeOf(home), `${DEMO_WORKSPACE_PATH}/db.conf`);
  const before = (writtenAt) => ({ text: expect.stringMatching(/^port=1\nDB_PASSWORD=\[masked/), writtenAt });
  expect(revisions).toMatchObject([
    { request: "Change the port", diff: null, before: before(revisions[1].call.at) },
    { before: before(null), diff: { lines: [{ kind: "same" }, { kind: "removed" }, { kind: "added" }] } },
  ]);
  expect(JSON.stringify(revisions)).not.toMatch(/Zt4mQ9|Rk8vB3/);
  expect(() => readFileHistory(scopeOf(home), "/nowhere")).toThrow();
});

test("a file of Hermit's own is placed in its home", () => {
  const home = newHome().start();
  home
    .ask("Note it")
    .use("write_hermit_file", "write_local", { path: "context.md", content: "Be brief" })
    .answer("Done");
  expect(audited(home).files).toMatchObject([{ path: `${home.path}/context.md` }]);
});

test("a sub-agent's attempts are listed under the call that started it", () => {
  const home = newHome().start();
  const task = home.ask("Tidy up").use("delegate_coder", "delegate_reasoning", { task: "tidy the cache" });
  const box = [
    "┌─ subagent:coder [tools: bash]",
    "│ tidy the cache",
    "│   ▸ bash(command='rm a')",
    "│   → Error: no",
    "└─ done",
  ];
  for (const line of box) home.log(`  ${line}`);
  task.answer("Tried");
  expect(audited(home).unasked).toMatchObject([{ attempts: [{ call: "bash(command='rm a')", refused: true }] }]);
});
