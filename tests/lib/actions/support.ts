import fs from "node:fs";
import path from "node:path";
import { answerTaskQuestions, toAction } from "@/lib/actions/assemble";
import { readCalls } from "@/lib/actions/calls";
import { readActionDetail } from "@/lib/actions/detail";
import { judgeTask } from "@/lib/diagnosis/outcomes/request";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import { readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getArtifact } from "@/lib/hermit/ledger/records";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { newHome } from "../../support/homes";

export const readTask = (home, task) =>
  readLedgerOrThrow(
    home.home,
    (ledger) => {
      const [exchange] = readExchanges(ledger, getTasksById(ledger, [task.id]), buildExchangeLogContext(home.now));
      const read = readCalls(ledger, task.id);
      const actions = read.calls.map((call) => toAction(ledger, task.id, call));
      const details = read.calls.map((call, n) => readActionDetail(ledger, call, actions[n]));
      return {
        actions,
        details,
        questions: answerTaskQuestions(
          ledger,
          judgeTask(exchange, home.now, () => []),
          read,
          actions,
        ),
      };
    },
    null,
  );

/** Tells the story of one task in a new home, and reads it back. */
export function told(story, generation = 7) {
  const home = newHome({ generation }).start();
  const task = home.ask("Please see to it");
  story(task, home);
  return { home, task, ...readTask(home.kill(), task) };
}

export function artifactFile(home, id) {
  const { hash } = readLedgerOrThrow(home.home, (ledger) => getArtifact(ledger, id), null);
  const folder = path.join(home.path, "kernel/artifacts", hash.slice(0, 2), hash.slice(2, 4));
  const name = fs.readdirSync(folder).find((name) => name.startsWith(hash));
  return path.join(folder, name);
}
