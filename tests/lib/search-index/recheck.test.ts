import fs from "node:fs";
import { expect, test } from "vitest";
import { newHome, SUPPORTED_SCHEMA_VERSIONS } from "../../support/homes";
import { artifactFile } from "../actions/support";
import { find, indexed } from "./support";

const flags = (home) =>
  find(home, "walnut")
    .hits.filter(({ kind }) => kind !== "log")
    .map(({ kind, outdated }) => (outdated ? `${kind} outdated` : kind))
    .sort();

function story(generation = 7) {
  const home = newHome({ generation }).start();
  const task = home.ask("Find the walnut").run("grep walnut a", { stdout: "one walnut\n" }).answer("A walnut is left");
  indexed(home);
  return { home, task };
}

test.each(SUPPORTED_SCHEMA_VERSIONS)("in generation %s, no hit of an untouched home is flagged", (generation) => {
  const { home } = story(generation);
  const long = home.ask("Crack each walnut").run("rm walnut", { approval: "pending" });
  long.resolve("granted");
  for (let n = 0; n < 20; n++)
    long.run(`crack walnut ${n}`, { stdout: "walnut", approval: n % 7 ? undefined : "granted" });
  long.fail("No walnut is left");
  home.ask("Plan for walnuts").plan("Buy a walnut").followUp("A large walnut");
  expect(flags(home).length).toBeGreaterThan(40);
  expect(flags(home).join()).not.toContain("outdated");
  expect(find(home, "walnut").gaps.join()).not.toContain("edited");
});

test.each([
  ["message", "update tasks set goal = replace(goal, 'walnut', 'peanut')"],
  ["answer", "update events set payload_json = replace(payload_json, 'A walnut is', 'A peanut is')"],
])("a hit in a %s that was edited in place is flagged", (kind, edit) => {
  const { home } = story();
  home.tamper(edit);
  expect(flags(home).filter((flag) => flag.includes("outdated"))).toEqual([`${kind} outdated`]);
  expect(find(home, "walnut").gaps).toEqual([expect.stringContaining("edited or deleted")]);
});

test("a hit in an output whose file was edited is flagged", () => {
  const { home, task } = story();
  const file = artifactFile(home, task.calls[0].execution.output.id);
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("one walnut", "one peanut"));
  expect(flags(home)).toEqual(["answer", "command", "message", "output outdated"]);
});

test("every hit of a task that was deleted is flagged", () => {
  const { home, task } = story();
  home.ask("A later request").answer("Yes");
  indexed(home);
  for (const table of ["receipts", "events", "tasks"]) home.tamper(`delete from ${table} where task_id = '${task.id}'`);
  expect(flags(home)).toEqual(["answer outdated", "command outdated", "message outdated", "output outdated"]);
});

test("a hit in an output whose file is now too large to hash is flagged if its text changed", () => {
  const { home, task } = story();
  const file = artifactFile(home, task.calls[0].execution.output.id);
  fs.writeFileSync(file, fs.readFileSync(file, "utf8").replace("one walnut", "one peanut"));
  fs.truncateSync(file, 17_000_000);
  expect(flags(home)).toEqual(["answer", "command", "message", "output outdated"]);
});
