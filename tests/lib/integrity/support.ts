import path from "node:path";
import { readLedgerOrThrow } from "../../../lib/hermit/ledger/open";
import { createTranslator } from "../../../lib/i18n/translator";
import { checkHomeIntegrity } from "../../../lib/integrity/home";
import { buildIntegrityReport } from "../../../lib/integrity/result";
import { verifyTask } from "../../../lib/integrity/task";
import { newHome } from "../../support/homes";

const t = createTranslator("en", "UTC");

/** Three tasks. `task`, in the middle, has an approved command and a file write. */
export function story(options = {}) {
  const home = newHome(options).start();
  const before = home.ask("How many orders are there?").run("wc -l orders.csv", { stdout: "43\n" }).answer("43");
  const task = home
    .ask("清理缓存，并更新说明 🧹")
    .run("rm cache/a.bin", { approval: "granted", stdout: "removed\n" })
    .write("notes.md", "old\n", "new\n")
    .answer("Done.");
  const after = home.ask("Is the cache empty now?").run("ls cache").answer("Yes.");
  home.stop();
  return { home, before, task, after };
}

export const query = ({ home }, sql, ...values) =>
  readLedgerOrThrow(home, ({ db }) => db.$client.prepare(sql).all(...values), []);

export const eventsOf = (home, task) =>
  query(home, "select * from main.events where task_id = ? order by rowid", task.id);

export function artifactOf(home, task, kind) {
  const [row] = query(home, "select * from main.artifacts where task_id = ? and kind = ?", task.id, kind);
  return { id: row.artifact_id, file: path.resolve(row.uri) };
}

export const ofTask = ({ home }, task) => readLedgerOrThrow(home, (ledger) => verifyTask(ledger, task.id, t), null);

export async function ofHome({ home }, task?) {
  const tally = await checkHomeIntegrity(home, task?.id, () => undefined);
  return { ...buildIntegrityReport(tally, t), heads: Object.fromEntries(tally.heads) };
}

export const codes = ({ problems }) => problems.map(({ code }) => code);
