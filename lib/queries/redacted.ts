// Redacts notices and the results of MCP tools before they leave the machine. Incidents are redacted separately.

import { uniq } from "es-toolkit";
import type { ActionDetail } from "@/lib/actions/action";
import { toAction } from "@/lib/actions/assemble";
import { readCalls } from "@/lib/actions/calls";
import { readActionContent } from "@/lib/actions/detail";
import { isPresent } from "@/lib/base/collections";
import { valueOr } from "@/lib/base/source";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import type { Home } from "@/lib/hermit/homes";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getTasksById, MAX_TASK_TEXT_LENGTH } from "@/lib/hermit/ledger/tasks";
import { hidePersonalData } from "@/lib/redaction/personal";
import { createRedactor, type TextToScan } from "@/lib/redaction/redact";
import { redactionKey } from "@/lib/store/keys";

/** When tasks are scanned for secrets, no more tool calls are read after this many characters of input and output. */
const MAX_CALL_CHARS_SCANNED = 4_000_000;
const TASK_ID_PATTERN = /task_[0-9a-f]{12}/g;

/** Lists a call's input, output and file changes as texts that a redactor scans for secrets. */
export function listCallTextsToRedact(call: Omit<ActionDetail, "chain" | "events" | "eventCount">): TextToScan[] {
  const { action, input, output, change, comparison } = call;
  const command = action.command ?? action.subject;
  const diffs = [change?.diff, comparison?.difference].filter(isPresent);
  return [
    ...[input, output?.stderr].filter(isPresent).map(({ text }) => text),
    ...[output?.stdout, output?.result].filter(isPresent).map(({ text }) => ({ command, output: text })),
    ...diffs.map(({ lines }) => lines.map(({ text }) => text).join("\n")),
  ];
}

/** Reads the tasks' messages and their calls' inputs and outputs, as texts that a redactor scans for secrets. */
function readTaskTexts(home: Home, ids: string[]): TextToScan[] {
  if (ids.length === 0) return [];
  const read = readLedger(home, (ledger) => {
    const exchanges = readExchanges(ledger, getTasksById(ledger, ids), buildExchangeLogContext(Date.now()));
    const material: TextToScan[] = exchanges
      .flatMap(({ request, followUps, answer }) => [request, ...followUps.map(({ text }) => text), answer?.text])
      .filter(isPresent)
      .map(({ text }) => text);
    const calls = exchanges.flatMap(({ taskId }) => readCalls(ledger, taskId).calls.map((call) => ({ taskId, call })));
    let size = 0;
    for (const { taskId, call } of calls) {
      if (size > MAX_CALL_CHARS_SCANNED) break;
      for (const part of listCallTextsToRedact(
        readActionContent(ledger, call, toAction(ledger, taskId, call), MAX_TASK_TEXT_LENGTH),
      )) {
        material.push(part);
        size += (typeof part === "string" ? part : part.output).length;
      }
    }
    return material;
  });
  return valueOr(read, []);
}

/**
 * Masks secrets, likely secrets and personal data in `value`. It first reads each task that `value` or `context`
 * mentions, because an answer may repeat a password that is only recognisable in the command output it came from.
 */
export async function redactOutgoingValue<T>(value: T, homes: Home[], context: string[] = []): Promise<T> {
  const taskIds = uniq(JSON.stringify([value, context]).match(TASK_ID_PATTERN) ?? []);
  const redactor = createRedactor(redactionKey(), homes);
  redactor.learn([...context, ...homes.flatMap((home) => readTaskTexts(home, taskIds))]);
  return hidePersonalData(redactionKey(), redactor.redact(value));
}
