import fs from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { run, serve } from "../../support/cli";
import { crawl, faultsIn, get } from "../harm/crawl";
import { CASES, story } from "./cases";

const stories = {};

const version = ({ path }) =>
  fs.readdirSync(path, { recursive: true }).map((name) => `${name} ${fs.statSync(`${path}/${name}`).mtimeMs}`);

for (const [name, { end, damage }] of Object.entries(CASES)) {
  const told = story(name, end);
  damage(told);
  stories[name] = { ...told, before: version(told.home) };
}
const server = await serve(Object.values(stories).flatMap(({ home }) => ["--home", home.path]));

afterAll(async () => {
  await server.stop();
  for (const { home } of Object.values(stories)) fs.rmSync(home.path, { recursive: true });
});

describe.each(Object.entries(CASES))("%s", (name, { verdict, cause, ledgerLost }) => {
  function expectDiagnosis(diagnosis) {
    expect(diagnosis.verdict.code).toBe(verdict);
    const aboutSources = diagnosis.findings.filter(({ code }) => /^(source|ledger|history|wal|log)-/.test(code));
    if (cause) expect(aboutSources.map(({ text }) => text).join("\n")).toMatch(cause);
    else expect(aboutSources).toEqual([]);
    if (!ledgerLost) expect(diagnosis.lastReply).toMatchObject({ taskId: stories[name].task.id, text: "Removed it." });
  }

  test("the commands give the verdict, name the cause, and print no stack trace", async () => {
    const commands = [["diagnose"], ["actions"], ["verify"], ["search", "cache"]];
    const results = await Promise.all(
      commands.map((args) => run([...args, "--json", "--home", stories[name].home.path])),
    );
    expectDiagnosis(results[0].json());
    for (const { status, stderr } of results) {
      if (status === 2)
        expect([ledgerLost, stderr]).toEqual([true, expect.stringMatching(/^hermit-console: .*state\.db.*\n$/)]);
      else expect(stderr).not.toMatch(/^\s+at /m);
    }
  });

  test("every page answers, the other sources still show, and no file is touched", async () => {
    const { home, task, before } = stories[name];
    const query = `?${new URLSearchParams({ home: name })}`;
    const logged = server.output.stderr.length;
    expectDiagnosis(JSON.parse((await get(server.url, `/api/diagnosis${query}`)).body));
    expect(faultsIn(await crawl(server.url, { home: name }, 1, [`/tasks/${task.id}`, "/search?q=cache"]))).toEqual([]);
    expect((await get(server.url, `/service${query}`)).body).toContain("SIGTERM");
    expect(server.output.stderr.slice(logged)).toBe("");
    expect(version(home)).toEqual(before);
  });
});
