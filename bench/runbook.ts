// What the console replaces: the six queries of Hermit's troubleshooting guide, each in a `sqlite3` of its own.
import { spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { ledgerFile } from "@/lib/hermit/homes";
import { refreshPrivateCopy } from "@/lib/hermit/ledger/private-copy";
import type { Subject } from "./subject";

/** Plain `sqlite3 FILE` would rewrite the home. These addresses leave it as it is. */
function ledgerAddress({ home, access }: Subject): string {
  if (access === "copy") return refreshPrivateCopy(ledgerFile(home));
  return `${pathToFileURL(ledgerFile(home))}?${access === "shared" ? "readonly_shm=1" : "immutable=1"}`;
}

function sqlite3(address: string, query: string): string {
  const args = ["-readonly", "-header", "-column", address, query];
  const { error, status, stdout, stderr } = spawnSync("sqlite3", args, { encoding: "utf8", maxBuffer: Infinity });
  if (status !== 0) throw new Error(`sqlite3 failed. Is it installed? ${error?.message ?? stderr}`);
  return stdout;
}

const quoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const local = (column: string): string => `datetime(${column}, 'unixepoch', 'localtime')`;

/** A job that runs the six. The guide's seventh reads a table that only unversioned ledgers have. */
export function runbookFor(subject: Subject): () => void {
  const address = ledgerAddress(subject);
  const renamed = sqlite3(address, "select name from pragma_table_info('events')").includes("actor_principal_id");
  const event = `event_type, ${renamed ? "actor_principal_id" : "actor"}, ${local("occurred_at")}, substr(payload_json, 1, 220)`;
  const ofTask = `where task_id = ${quoted(subject.task.id)}`;
  const queries = [
    `select ${event} from events order by occurred_at desc limit 40`,
    `select conversation_id, status, ${local("updated_at")}, total_input_tokens, total_output_tokens
      from conversations order by updated_at desc limit 10`,
    `select task_id, status, ${local("created_at")}, ${local("updated_at")}, title
      from tasks where conversation_id = ${quoted(subject.task.conversationId)} order by updated_at desc`,
    `select task_id, ${event} from events ${ofTask} order by occurred_at`,
    `select receipt_id, action_type, result_summary, ${local("created_at")} from receipts ${ofTask} order by created_at`,
    `select artifact_id, kind, uri, ${local("created_at")} from artifacts ${ofTask} order by created_at`,
  ];
  return () => {
    for (const query of queries) sqlite3(address, query);
  };
}
