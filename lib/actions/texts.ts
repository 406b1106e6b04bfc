// Converts a tool call's input and output to plain text, so that they can be searched, for example for secrets.
import { isPresent } from "@/lib/base/collections";
import { asString, type JsonObject } from "@/lib/base/json";
import { type Excerpt, excerpt } from "@/lib/base/text";
import type { Ledger } from "@/lib/hermit/ledger/open";
import { MAX_TASK_TEXT_LENGTH } from "@/lib/hermit/ledger/tasks";
import type { Action } from "./action";
import { pickRecordedInput, toAction } from "./assemble";
import type { Call } from "./calls";
import { readToolOutput } from "./detail";

export interface CallInputAndOutputText {
  action: Action;
  input: Excerpt;
  output: Excerpt;
}

/**
 * Formats a tool's input as `key: value` lines. JSON is avoided because it would escape quotes and line breaks in file
 * content.
 */
const fieldsToPlainText = (value: JsonObject): string =>
  Object.entries(value)
    .map(([key, item]) => `${key}: ${asString(item) ?? JSON.stringify(item)}`)
    .join("\n");

export function readCallTexts(
  ledger: Ledger,
  taskId: string,
  call: Call,
  action = toAction(ledger, taskId, call),
): CallInputAndOutputText {
  const given = pickRecordedInput(call);
  const input = excerpt(
    action.command ?? `${action.tool} ${fieldsToPlainText(given?.value ?? {})}`,
    MAX_TASK_TEXT_LENGTH,
  );
  const outputId = call.receipt?.outputIds[0];
  const output = outputId === undefined ? null : readToolOutput(ledger, outputId, MAX_TASK_TEXT_LENGTH);
  const streams = [output?.stdout, output?.stderr, output?.result].filter(isPresent);
  return {
    action,
    input: { text: input.text, cut: input.cut || (given?.cut ?? false) },
    output: { text: streams.map(({ text }) => text).join("\n"), cut: streams.some(({ cut }) => cut) },
  };
}
