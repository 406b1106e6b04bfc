import { newHome } from "./homes";

/** A direction override, a terminal's escape, and an entity that Markdown would decode into an override. */
export const STEERING = "walnut \u202etxt.exe \u001b]0;owned\u0007 *&#x202e;*";
export const RAW = /[^\P{Cc}\t\r\n]|[\u202a-\u202e]/u;
/** A whole escape sequence is dropped from a log or an error as it is read, so only the override is always there. */
export const SPELLED = String.raw`\u202etxt.exe`;

/** A home with those characters in everything that a person, a model or a program writes. */
export function homeFullOfSteering() {
  const home = newHome({ at: Date.now() - 3_600_000 }).start();
  home.schedule(STEERING, { cron: "0 1 1 1 *", prompt: STEERING }).fire().fail(STEERING);
  const task = home.ask(STEERING);
  task
    .recall(task.remember(STEERING))
    .run(`rm '${STEERING}'`, { approval: "granted", stdout: STEERING, stderr: STEERING })
    .write(STEERING, STEERING, `${STEERING}!`)
    .event(STEERING, { [STEERING]: STEERING })
    .followUp(STEERING)
    .answer(STEERING);
  home.ask(STEERING, { chat: "oc_plan" }).plan(STEERING);
  home.ask(STEERING, { chat: "oc_waits" }).run(`rm '${STEERING}'`, { approval: "pending" });
  home.ask(STEERING).fail(STEERING);
  return home.log(STEERING).crash(`ValueError: ${STEERING}`);
}
