// Removes chat messages and tool output from the copy of an incident that teammates see. Every text in an incident has
// a `TextRole`, which says whether it is a message, tool output or something else.
import { isPresent } from "@/lib/base/collections";
import { replaceRanges } from "@/lib/redaction/spans";
import { applyTextRemover } from "./excerpts";
import {
  type FrozenLog,
  type HermitIncident,
  type Incident,
  listTexts,
  mapQuotedValues,
  mapTexts,
} from "./format/incident";
import { omittedLinesPlaceholder, type QuotedValue, WITHHELD_PLACEHOLDERS } from "./format/phrase";
import { createQuotedMessageFinder, listCitedRowAnchors } from "./quotations";
import { anchors } from "./rows";
import type { SharingSettings } from "./sharing";

const LEFT_OUT_TEXT = WITHHELD_PLACEHOLDERS.leftOut;
/**
 * The prefix of a model provider's error, which Hermit stores as the task's answer. Such an answer stays visible when
 * chat messages are withheld.
 */
export const PROVIDER_ERROR_PREFIX = "[API Error]";

/** Removes chat messages, including copies of them inside exceptions and commands. */
function withoutMessages(incident: Incident): Incident {
  const messages = listTexts(incident).flatMap(({ text, role }) =>
    role === "message" && text && text !== LEFT_OUT_TEXT && !text.startsWith(PROVIDER_ERROR_PREFIX) ? [text] : [],
  );
  const findRepeats = createQuotedMessageFinder(messages);
  return applyTextRemover(incident, (text, role) => {
    if (role === "note") return text;
    return role === "message" ? text && LEFT_OUT_TEXT : replaceRanges(text, findRepeats(text), () => LEFT_OUT_TEXT);
  });
}

function withoutToolOutput(incident: Incident): Incident {
  const copy = mapTexts(incident, (text, role) => (role === "output" ? text && LEFT_OUT_TEXT : text));
  const calls = copy.kind === "hermit" ? copy.evidence.tasks.flatMap((task) => task.calls) : [];
  for (const { action, input, change, comparison } of calls) {
    if (input && action.command) input.text = action.command;
    for (const diff of [change?.diff, comparison?.difference].filter(isPresent))
      diff.lines = [{ kind: "gap", text: LEFT_OUT_TEXT }];
  }
  return copy;
}

/**
 * Replaces consecutive unrecognised log lines with one "[N lines left out]" row, since they may quote a chat message or
 * a tool's output. A line that is pinned or cited (`referred` returns true) is replaced by a separate row.
 */
function collapseUnrecognisedLogLines(log: FrozenLog, referred: (offset: number) => boolean): FrozenLog {
  const lines: FrozenLog["lines"] = [];
  let run = 0;
  for (const line of log.lines) {
    if (line.kind === "other") {
      const first = run > 0 && !line.gap && !referred(line.offset) ? lines.pop() : undefined;
      const count = (first ? run : 0) + line.repeats;
      lines.push({ ...(first ?? line), text: omittedLinesPlaceholder(count), repeats: 1, kind: "known" });
      run = referred(line.offset) ? 0 : count;
      continue;
    }
    run = 0;
    lines.push(line);
  }
  return { ...log, lines };
}

/** Shortens a quotation of an unrecognised log line to the line's first word, which is the name of the logged event. */
function shortenLogQuoteToEventName({ kind, text, source = text }: QuotedValue): QuotedValue {
  const [event = ""] = source.split(" ", 1);
  return { kind, text: text === event ? text : text.startsWith(event) ? `${event} ${LEFT_OUT_TEXT}` : LEFT_OUT_TEXT };
}

export function withoutUnrecognisedLogLines(incident: HermitIncident): HermitIncident {
  const { evidence, pins } = incident;
  const rows = new Set([...pins, ...listCitedRowAnchors(evidence)]);
  const logs = evidence.logs.map((log, index) =>
    collapseUnrecognisedLogLines(log, (offset) => rows.has(anchors.line(index, offset))),
  );
  return mapQuotedValues({ ...incident, evidence: { ...evidence, logs } }, (value) =>
    value.kind === "line" ? shortenLogQuoteToEventName(value) : value,
  );
}

/**
 * Blanks the log lines that are attached to each task, since they may quote a chat message or a tool's output. If
 * `withoutMessages` is set, also blanks the message in each log line that records a received chat message.
 */
function blankLogLinesThatMayQuoteUsers(incident: HermitIncident, withoutMessages: boolean): HermitIncident {
  const tasks = incident.evidence.tasks.map(({ background, ...task }) => ({
    ...task,
    background: { ...background, log: background.log.map((line) => ({ ...line, text: LEFT_OUT_TEXT })) },
  }));
  // In a log line about a received message, keep only the part up to `text=`, which names the sender. If masking has
  // altered that part, keep nothing.
  const sender = (text: string): string => /^(?:\S+ ){1,6}?text=/.exec(text)?.[0] ?? "";
  const logs = incident.evidence.logs.map(({ lines, ...log }) => ({
    ...log,
    lines: lines.map((line) =>
      line.kind === "received" && withoutMessages ? { ...line, text: sender(line.text) + LEFT_OUT_TEXT } : line,
    ),
  }));
  return { ...incident, evidence: { ...incident.evidence, tasks, logs } };
}

export function withoutWithheldContent(incident: Incident, sharing: SharingSettings): Incident {
  let copy = incident;
  if (copy.kind === "hermit" && (sharing.withoutMessages || sharing.withoutOutput)) {
    copy = withoutUnrecognisedLogLines(blankLogLinesThatMayQuoteUsers(copy, sharing.withoutMessages));
  }
  if (sharing.withoutMessages) copy = withoutMessages(copy);
  return sharing.withoutOutput ? withoutToolOutput(copy) : copy;
}
