// Reads the long-running tool calls whose results Hermit polls for. Ledger schema 20 has one row for each of them in
// the `observation_tickets` table.
import { asNumber, asString, epochSecondsToMillis, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";
import { getRows, getTable } from "./ledger/any-table";
import type { Ledger } from "./ledger/open";

export interface PolledToolCall {
  id: string;
  /** A one-line description of the tool call that Hermit is polling. */
  subject: string;
  since: number | null;
  /** The interval between polls, in milliseconds. */
  every: number | null;
  lastPolledAt: number | null;
  deadline: number | null;
}

export function getPolledToolCalls(ledger: Ledger, taskId: string): PolledToolCall[] {
  const table = getTable(ledger, "observation_tickets");
  if (!table) return [];
  return getRows(ledger, table, "where status = 'active' and task_id = ? limit 20", [taskId]).map(({ id, values }) => {
    const { display_name, tool_name, topic_summary, job_id } = parseJsonObject(asString(values.ticket_data_json));
    const names = [display_name || tool_name, topic_summary, job_id, values.observer_kind]
      .map(asString)
      .filter(Boolean);
    const seconds = asNumber(values.poll_after_seconds);
    return {
      id,
      subject: oneLine(names.join(" · ") || id, 300),
      since: epochSecondsToMillis(values.created_at),
      every: seconds && seconds * 1000,
      lastPolledAt: epochSecondsToMillis(values.last_polled_at),
      deadline: epochSecondsToMillis(values.hard_deadline_at),
    };
  });
}
