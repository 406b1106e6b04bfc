import { expect, test } from "vitest";
import { commandEffectOnService } from "@/lib/diagnosis/signals-serve";
import { codes, healthy, judge } from "./support";

test.each([
  ["kill -9 $(cat ~/.hermit/serve-feishu.pid) && hermit serve", "ends"],
  ["sleep 2; sudo kill -TERM 4242", "ends"],
  ["kill $PPID", "ends"],
  ["pkill -f 'hermit serve'", "ends"],
  ["ps aux | grep '[h]ermit.*serve' | awk '{print $2}' | xargs kill", "ends"],
  ["nohup bash -c 'sleep 1; make env-restart ENV=prod' &", "ends"],
  ["launchctl kickstart -k gui/501/com.hermit.serve.feishu", "ends"],
  ["hermit reload", "reloads"],
  ["kill -HUP 4242", "reloads"],
  ["kill 2475", null],
  ["kill -0 4242", null],
  ["pkill -f export-job", null],
  ["pkill -f hermit-backup.sh", null],
  ["echo 'kill 4242'", null],
  ["cat ~/.hermit/serve-feishu.pid; kill 977", null],
  ["systemctl restart nginx", null],
])("%s: %s", (command, effect) => expect(commandEffectOnService(command, "feishu", [4242])).toBe(effect));

test("the verdict names a command that was aimed at serve, if it ran, and no other", () => {
  const summary = (command, options?) => {
    const home = healthy();
    home.ask("Restart yourself").run(command(home.pid), options);
    return judge(home.kill(), "dead").verdict.summary;
  };
  expect(summary((pid) => `kill -9 ${pid}`)).toMatch(/did this itself\. .* “kill -9 \d+”/);
  expect(summary((pid) => `kill -9 ${pid}`, { approval: "pending" })).not.toContain("itself");
  expect(summary((pid) => `kill -9 ${pid + 1}`)).not.toContain("itself");
});

function looping(times) {
  const home = healthy();
  const task = home.ask("Fetch the price list").run("ls");
  for (let n = 0; n < times; n++) task.run("cat prices.csv", { exitCode: 1 });
  return { home, task };
}

test("a loop is named with its call and its count", () => {
  expect(judge(looping(6).home, "alive").verdict.summary).toContain("6 times in a row: “cat prices.csv”");
  expect(codes(judge(looping(3).home, "alive"))).not.toContain("call-loop");
});

test("a task that ended at the turn limit is not said to have done its work", () => {
  const { home, task } = looping(3);
  home.log(`${new Date(home.now).toISOString().slice(11, 19)} [warning  ] max_turns_exceeded max_turns=4 tool_calls=4`);
  task.answer("I could not read it", { delivery: "undelivered" });
  const { verdict, nextSteps } = judge(home, "alive");
  expect(verdict.summary).toContain(
    "4 times, and stopped it there. Its closing answer was not delivered. It made the same call 3 times in a row: “cat prices.csv”",
  );
  expect(JSON.stringify(nextSteps)).not.toContain("The work is done");
});
