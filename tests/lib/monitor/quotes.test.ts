import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "@/lib/base/durations";
import { createQuotationMasker } from "@/lib/i18n/word";
import { newHome } from "../../support/homes";
import { receiver } from "./support";
import { idle, pass, serving, sleep, t, tick, watch } from "./ticking";

const PRIVATE = "walnut";

/** Makes each failure's text the bot's own words, as when it gives up and tells the user why. */
function untagFailures(home) {
  const ledger = home.kernel.ledger.open();
  const untagged = (column) => `${column} = replace(${column}, '[API Error] ', '')`;
  ledger.exec(`update events set ${untagged("payload_json")}`);
  ledger.exec(`update schedule_history set ${untagged("error")}, ${untagged("result_text")}`);
}

const job = (home) => home.schedule("Sales", { cron: "0 1 1 1 *", prompt: "Sum the sales" });

const FAULTS = {
  "a request that failed": ({ home }) => home.ask(`Call me about the ${PRIVATE}`).fail("KeyError: 'x'"),
  "a command that waits for approval": ({ home }) => {
    home.ask("Tidy up").run(`rm -r ${PRIVATE}`, { approval: "pending" });
    sleep(HOUR);
  },
  "a job's command that waits for approval": ({ home }) => {
    job(home).fire().run(`rm -r ${PRIVATE}`, { approval: "pending" });
    sleep(HOUR);
  },
  "a command that is still running": ({ home }) => {
    home.ask("Index it").block(`sh ${PRIVATE}.sh is still running.`);
    sleep(HOUR);
  },
  "a job's command that is still running": ({ home }) => {
    job(home).fire().block(`sh ${PRIVATE}.sh is still running.`);
    sleep(HOUR);
  },
  "a command that an error repeats": ({ home }) =>
    home.ask("Fetch it").fail(`Command 'curl 'a' ${PRIVATE}' timed out after 30 seconds`),
  "a command in an error, which holds a message of its own": ({ home }) =>
    home.ask("Post it").fail(`Command 'curl -d {"msg": "${PRIVATE} cake"} hook' timed out after 30 seconds`),
  "a command in an error, which holds an error of its own": ({ home }) =>
    home.ask("Find it").fail(`Command 'grep "err: ${PRIVATE} cake" app.log' timed out after 30 seconds`),
  "a command that killed the bot": ({ home, pid, kill }) => {
    home.ask("Restart").run(`kill -9 ${pid} # ${PRIVATE}`);
    return kill();
  },
  "a loop": ({ home }) => {
    const task = home.ask("Read it");
    for (let n = 0; n < 6; n++) task.run(`cat ${PRIVATE}`, { exitCode: 1 });
    task.answer("No", { delivery: "refused" });
  },
  "the bot's own words for a failure": ({ home }) => {
    home.ask("Book it").fail(`I could not book the ${PRIVATE}`);
    untagFailures(home);
  },
  "the bot's own words for a job's failure": ({ home }) => {
    job(home).fire().fail(`I could not sum the ${PRIVATE}`);
    untagFailures(home);
  },
};

/** Four webhooks hear of the same home: one in each format, and one that has asked for quotations. */
async function listeners(home, more = {}) {
  const options = [{}, { webhookFormat: "slack" }, { webhookFormat: "feishu" }, { webhookQuotes: true }];
  const hooks = await Promise.all(options.map(() => receiver()));
  for (const [n, hook] of hooks.entries()) watch(home, { ...hook, ...options[n], ...more });
  await idle();
  return async () => {
    await pass(2 * MINUTE, MINUTE);
    expect(hooks.map(({ bodies }) => bodies.length)).not.toContain(0);
    const sent = hooks.map(({ bodies }) => JSON.stringify(bodies));
    expect(sent.pop()).toContain(PRIVATE);
    for (const text of sent) expect(text).not.toContain(PRIVATE);
    expect(sent[0]).toContain("[not quoted in notices]");
  };
}

describe("only --webhook-quotes lets a notice quote", () => {
  test.for(Object.entries(FAULTS))("%s", async ([, cause]) => {
    const service = await serving();
    const expectQuotedOnRequest = await listeners(service.home);
    await cause(service);
    tick(31);
    await expectQuotedOnRequest();
  });

  test("a message or a command among the daily report's errors", async () => {
    const home = newHome({ at: Date.parse(t.date(Date.now())) - DAY / 2 }).start();
    home.ask("Book it").fail(`I could not book the ${PRIVATE}`);
    job(home).fire().fail(`I could not sum the ${PRIVATE}`);
    untagFailures(home);
    home.ask("Fetch it").fail(`Command 'curl ${PRIVATE}' timed out after 30 seconds`);
    await (await listeners(home.stop(), { dailyReport: "00:00" }))();
  });
});

test.each([
  ["Command 'a 'b' c' timed out after 30 seconds", "Command '_' timed out after 30 seconds"],
  ["Command '['git', 'x']' returned non-zero exit status 1", "Command '_' returned non-zero exit status 1"],
  [String.raw`error='Command \'echo "a"\' timed out after 3`, String.raw`error='Command \'_' timed out after 3`],
  ["Command 'a very long…", "Command '_"],
  ["Error code: 529 - Overloaded", "Error code: 529 - Overloaded"],
])("the error %s keeps all but its command", (quote, expected) => {
  expect(createQuotationMasker("_")({ quote, isMessage: false })).toBe(expected);
});
