import { marksByMessage } from "@/lib/hermit/delivery";
import { type Exchange, readExchanges } from "@/lib/hermit/exchanges";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { TaskRow } from "@/lib/hermit/ledger/tasks";
import { readLogs } from "@/lib/hermit/logs/files";
import type { Scope } from "@/lib/hermit/scope";

/** The exchanges of some tasks, with what the adapter's logs add about their delivery. */
export function exchangesOf({ home, adapter, now }: Scope, ledger: Ledger, tasks: TaskRow[]): Exchange[] {
  return readExchanges(ledger, tasks, { now, logMarks: marksByMessage(readLogs(home, adapter)) });
}
