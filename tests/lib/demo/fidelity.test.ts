import { expect, test } from "vitest";
import { run } from "../../support/cli";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";

const SECRET = "a secret for this test";

test.each(SUPPORTED_SCHEMA_VERSIONS)("generation %i reads as its story, and verifies", async (generation) => {
  const home = newHome({ generation, signingSecret: SECRET }).start();
  home.ask("a").run("false", { exitCode: 1 }).write("a.txt", "1\n", "2\n").followUp("and?").answer("a");
  home.ask("b").run("rm b", { drift: true }).answer("b");
  home.ask("c").run("rm c", { drift: "rm other" }).answer("c");
  home.ask("d").run("rm d", { approval: "denied" });
  home.ask("e").run("rm e", { approval: "pending" });
  home.ask("f").run("sudo f", { deniedByPolicy: true });
  home.kill();
  const read = async (command) =>
    (await run([command, "--home", home.path, "--json"], { HERMIT_PROOF_SIGNING_SECRET: SECRET })).json();

  const { problems, heads } = await read("verify");
  expect(problems).toEqual([]);
  expect(Object.keys(heads)).toHaveLength(generation >= 4 ? 6 : 0);
  const { actions } = await read("actions");
  expect(actions).toMatchObject([
    { command: "false", exitCode: 1, outcome: "ran", approval: "none" },
    { tool: "write_file", outcome: "ran" },
    { command: "rm b", outcome: "ran", approval: "granted" },
    { command: "rm other", receiptId: null, approval: "granted" },
    { command: "rm c", outcome: "ran", approval: "granted" },
    { command: "rm d", outcome: "not-run", approval: "denied" },
    { command: "rm e", outcome: "not-run", approval: "pending" },
    { deniedByPolicy: true, outcome: "not-run" },
  ]);
});
