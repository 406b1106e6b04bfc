import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { run, saveToken, serve } from "../../support/cli";
import { repliedThenKilled } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { FIXTURES } from "./support";

const post = (server, address, body) =>
  fetch(`${server.url}/api/incidents${address}`, { method: "POST", body, redirect: "manual" });
const keep = async (...given) => /incident_\w+/.exec((await post(...given)).headers.get("location"))[0];
const text = async (server, address) => (await fetch(server.url + address)).text();

async function linkTo(server, id) {
  await post(server, `/${id}/links`);
  return new URL(JSON.parse(await text(server, `/api/incidents/${id}/share`)).links[0].url).pathname;
}

test("an incident kept after the console's folder was removed opens after a restart, even with its home gone", async () => {
  const { home } = repliedThenKilled();
  const env = { HERMIT_CONSOLE_DIR: scratch() };
  const first = await serve(["--home", home.path], env);
  await keep(first, "");
  fs.rmSync(env.HERMIT_CONSOLE_DIR, { recursive: true, maxRetries: 5 });
  saveToken(env.HERMIT_CONSOLE_DIR);
  const id = await keep(first, "");
  const link = await linkTo(first, id);
  const page = await text(first, link);
  await first.stop();

  fs.rmSync(home.path, { recursive: true });
  const second = await serve(["--home", home.path], env);
  const [again, owners] = [await text(second, link), await text(second, `/incidents/${id}`)];
  await second.stop();
  expect([page.includes("缓存目录已经空了"), again === page]).toEqual([true, true]);
  expect(owners).toMatch(/The Hermit folder at .* is gone/);
  expect(second.output.stdout).toContain("Its incidents and their links still open");
  expect(await run(["serve", "--port", "0", "--no-open", "--home", home.path])).toMatchObject({ status: 2 });
});

test("a console with no home opens the first release's store and links, and calls only the demo's incidents a demo", async () => {
  const env = { HERMIT_CONSOLE_DIR: scratch() };
  fs.copyFileSync(path.join(FIXTURES, "console.db"), path.join(env.HERMIT_CONSOLE_DIR, "console.db"));
  const server = await serve([], env);
  const real = JSON.parse(await text(server, "/api/incidents")).rows.map(({ id }) => id);
  real.push(await keep(server, "/import", fs.readFileSync(path.join(FIXTURES, "hermit.json"))));
  const views = async (id) =>
    Promise.all(
      [`/incidents/${id}`, await linkTo(server, id), `/api/incidents/${id}/export?format=md`].map((address) =>
        text(server, address),
      ),
    );
  const [ofReal, ofDemo] = [(await Promise.all(real.map(views))).flat(), await views(await keep(server, ""))];
  await server.stop();
  expect(ofReal.map((page) => [/invented/.test(page), /Open valve 3|Nobody restarted it/.test(page)])).toEqual(
    Array(9).fill([false, true]),
  );
  for (const page of ofDemo) expect(page).toContain("Everything in this incident is invented");
});
