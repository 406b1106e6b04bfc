import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { run, serve } from "../../support/cli";
import { repliedThenKilled } from "../../support/homes";
import { scratch } from "../../support/scratch";

const filesIn = ({ HERMIT_CONSOLE_DIR }) => fs.readdirSync(path.join(HERMIT_CONSOLE_DIR, "index"));

test("any command removes the index of a deleted home, and one of an earlier release, and keeps the others", async () => {
  const env = { HERMIT_CONSOLE_DIR: scratch() };
  const [kept, deleted] = [repliedThenKilled().home, repliedThenKilled().home];
  await run(["search", "cache", "--home", kept.path], env);
  const before = filesIn(env);
  await run(["search", "cache", "--home", deleted.path], env);
  expect(filesIn(env)).toHaveLength(2 * before.length);
  fs.writeFileSync(path.join(env.HERMIT_CONSOLE_DIR, "index", "0123456789abcdef-01234567.db"), "");
  fs.rmSync(deleted.path, { recursive: true });
  await run(["diagnose", "--home", kept.path], env);
  expect(filesIn(env)).toEqual(before);
});

test("a running server removes the index of its deleted home, and makes no new one", async () => {
  const [env, { home }] = [{ HERMIT_CONSOLE_DIR: scratch() }, repliedThenKilled()];
  const server = await serve(["--home", home.path], env);
  onTestFinished(() => server.stop());
  await fetch(`${server.url}/api/search?q=cache`);
  expect(filesIn(env)).not.toEqual([]);
  fs.rmSync(home.path, { recursive: true });
  await expect.poll(() => filesIn(env), { timeout: 60_000 }).toEqual([]);
  expect((await fetch(`${server.url}/api/search?q=cache`)).status).toBe(410);
  expect(filesIn(env)).toEqual([]);
});
