import { asJsonObject, asString, isJsonObject, type JsonObject } from "@/lib/base/json";
import { type Excerpt, excerpt } from "@/lib/base/text";
import type { Ledger } from "@/lib/hermit/ledger/open";
import type { Action, ActionDetail, ActionOutput, FileChange } from "./action";
import { pickRecordedInput } from "./assemble";
import type { Call } from "./calls";
import { readVerifiedCallChain } from "./chain";
import { unifiedDiff } from "./diffs";
import { toVerifiedEventLine } from "./event-lines";
import { HOME_FILE_WRITE_TOOL_NAME } from "./files";
import { areInputsEqual, type ToolInput } from "./inputs";
import { findArtifactDamage, parseTruncatedJson, readStoredArtifact } from "./stored";

const MAX_DETAIL_TEXT_LENGTH = 50_000;
const MAX_EVENTS_SHOWN_PER_CALL = 300;

const truncateToExcerpt = (text: string, limit: number, alreadyCut: boolean): Excerpt => {
  const shown = excerpt(text, limit);
  return { text: shown.text, cut: shown.cut || alreadyCut };
};

const toTextOrIndentedJson = (value: unknown): string =>
  typeof value === "string" ? value : JSON.stringify(value, null, 2);

export function readToolOutput(ledger: Ledger, artifactId: string, limit: number): ActionOutput {
  const stored = readStoredArtifact(ledger, artifactId);
  const body = parseTruncatedJson(stored);
  const output = {
    artifactId,
    damage: stored.cut ? findArtifactDamage(ledger, artifactId) : stored.damage,
    stdout: null,
    stderr: null,
    result: null,
  };
  if (isJsonObject(body) && "returncode" in body) {
    // A long output is cut off at its end, and Hermit sorts JSON keys, so `stderr` comes before `stdout`. Therefore
    // mark `stderr` as cut only if the `stdout` key was lost too.
    const stdout = truncateToExcerpt(asString(body.stdout) ?? "", limit, stored.cut);
    const stderr = truncateToExcerpt(asString(body.stderr) ?? "", limit, stored.cut && !("stdout" in body));
    return { ...output, stdout, stderr };
  }
  if (stored.text === "") return output;
  return {
    ...output,
    result: truncateToExcerpt(body === undefined ? stored.text : toTextOrIndentedJson(body), limit, stored.cut),
  };
}

/**
 * Returns the path that a file-writing tool call wrote to, with the file's content before and after the call. `before`
 * is null if Hermit saved no copy of the earlier content. Returns null if the input has no path and content.
 */
export function readFileWrite(
  ledger: Ledger,
  call: Call,
  input: ToolInput | null,
): (Pick<FileChange, "path" | "existed"> & { before: string | null; after: string }) | null {
  const { path, content } = input?.value ?? {};
  if (typeof path !== "string" || typeof content !== "string") return null;
  // Hermit saves a copy of a file before a tool overwrites it. Ignore that copy for `HOME_FILE_WRITE_TOOL_NAME`: the tool's path
  // is relative to the home, but Hermit looks it up in the workspace, and so copies the wrong file.
  const stored = (call.tool === HOME_FILE_WRITE_TOOL_NAME ? [] : (call.receipt?.prestateIds ?? []))
    .map((id) => readStoredArtifact(ledger, id))
    .find(({ damage, cut }) => !damage && !cut);
  const before = asJsonObject(stored && parseTruncatedJson(stored));
  const existed = typeof before.existed === "boolean" ? before.existed : null;
  return { path, existed, before: asString(before.content), after: content };
}

function readFileChange(ledger: Ledger, call: Call, input: ToolInput | null, limit: number): FileChange | null {
  const written = readFileWrite(ledger, call, input);
  if (!written) return null;
  const { path, existed, before, after } = written;
  const diff = unifiedDiff(before ?? "", after, limit);
  return { path, existed, diff: { ...diff, cut: diff.cut || (input?.cut ?? false) } };
}

/**
 * Formats an object as sorted `key: value` lines. Strings are not escaped, so a file's content can be diffed line by
 * line.
 */
const toSortedFieldLines = (value: JsonObject): string =>
  Object.keys(value)
    .sort()
    .map((key) => `${key}: ${toTextOrIndentedJson(value[key])}\n`)
    .join("");

function compareWithApprovedInput(
  { approvedBy }: Call,
  input: ToolInput | null,
  limit: number,
): ActionDetail["comparison"] {
  const same = areInputsEqual(approvedBy?.input ?? null, input);
  if (!approvedBy || same === null) return null;
  const [approved, executed] = [approvedBy.input, input].map((side) => toSortedFieldLines(side?.value ?? {}));
  return { approvalId: approvedBy.id, difference: same ? null : unifiedDiff(approved ?? "", executed ?? "", limit) };
}

/** What a call was given and what it returned. Each text is cut at `limit` characters. */
export function readActionContent(
  ledger: Ledger,
  call: Call,
  action: Action,
  limit: number,
): Omit<ActionDetail, "chain" | "events" | "eventCount"> {
  const input = pickRecordedInput(call);
  const text = action.command ?? (input?.value ? toTextOrIndentedJson(input.value) : "");
  const outputId = call.receipt?.outputIds[0];
  const source = { artifactId: input?.artifactId ?? null, damage: input?.damage ?? null };
  return {
    action,
    input: input || text ? { ...truncateToExcerpt(text, limit, input?.cut ?? false), ...source } : null,
    cwd: call.requested?.cwd ?? null,
    output: outputId === undefined ? null : readToolOutput(ledger, outputId, limit),
    change: readFileChange(ledger, call, input, limit),
    comparison: action.outcome === "not-run" ? null : compareWithApprovedInput(call, input, limit),
  };
}

/** Reads a tool call's input, output, history and events, and checks each event against its hash. */
export const readActionDetail = (
  ledger: Ledger,
  call: Call,
  action: Action,
  limit = MAX_DETAIL_TEXT_LENGTH,
): ActionDetail => ({
  ...readActionContent(ledger, call, action, limit),
  chain: readVerifiedCallChain(ledger, call, action, limit),
  events: call.events.slice(0, MAX_EVENTS_SHOWN_PER_CALL).map((event) => toVerifiedEventLine(ledger, event)),
  eventCount: call.events.length,
});
