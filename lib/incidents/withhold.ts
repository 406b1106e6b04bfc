// Leaves message text and tool output out of the copy, wherever they are quoted.
import { present } from "@/lib/base/collections";
import type { Translator } from "@/lib/i18n/translator";
import { KnownTexts } from "@/lib/redaction/known";
import { replaceRanges, withBlankPlaceholders } from "@/lib/redaction/spans";
import {
  type FrozenLog,
  type HermitEvidence,
  type HermitIncident,
  type Incident,
  mapTexts,
  textsOf,
} from "./format/incident";
import type { Rewrite } from "./format/parts";
import { anchors } from "./rows";
import type { Sharing } from "./sharing";

/** A shorter message, such as "failed", or one line of a message, is recognised only between quotation marks. */
const isDistinct = (message: string): boolean => Buffer.byteLength(message) >= 12;
/** As Python's errors quote a message, and as the sentences of an incident that has no `rewordings` do. */
const IN_QUOTES = /(?<=“)[^“”]{1,500}(?=”)|(?<=')[^'\n]{1,500}(?=')/g;
/** Hermit stores a provider's error where the answer would be. It is the diagnosis, and nobody's message. */
export const PROVIDER_ERROR = "[API Error]";
/** How a line of structlog begins, whatever part of that the owner has masked. */
const TIME_AND_LEVEL = /^\S+ \[[^\]]*\] /;

/** Gives a function that takes these messages out of a text. */
export function createMessageRemover(
  messages: string[],
  rewordings: HermitEvidence["rewordings"],
  gone: string,
): Rewrite {
  const quoted = new KnownTexts();
  // The quotations come last in an incident, and must not be crowded out by messages that begin alike.
  for (const text of messages.filter(isDistinct).reverse()) {
    for (const spelling of [text, text.replace(/\s+/g, " "), JSON.stringify(text).slice(1, -1)]) quoted.add(spelling);
  }
  const exact = new Set(messages);
  const lines = new Set(messages.flatMap((text) => text.split("\n").map((line) => line.trim())).filter(isDistinct));
  const reworded = new Map(rewordings.map(({ text, withoutMessages }) => [text, withoutMessages]));
  return (text, role) => {
    if ((role === "message" || role === "label") && exact.has(text)) return gone;
    const unquoted = (reworded.get(text) ?? text).replace(IN_QUOTES, (inner) =>
      exact.has(inner) || lines.has(inner) ? gone : inner,
    );
    return quoted.replace(unquoted, gone);
  };
}

function withoutMessages(incident: Incident, gone: string): Incident {
  const messages = textsOf(incident).flatMap(({ text, role }) =>
    role === "message" && text && text !== gone && !text.startsWith(PROVIDER_ERROR) ? [text] : [],
  );
  const remove = createMessageRemover(messages, incident.kind === "hermit" ? incident.evidence.rewordings : [], gone);
  return mapTexts(incident, (text, role) => {
    if (role === "note") return text;
    return role === "message" ? text && gone : remove(text, role);
  });
}

function withoutOutput(incident: Incident, gone: string): Incident {
  const copy = mapTexts(incident, (text, role) => (role === "output" ? text && gone : text));
  for (const { action, input, change, comparison } of copy.kind === "hermit"
    ? copy.evidence.tasks.flatMap(({ calls }) => calls)
    : []) {
    if (input && action.command) input.text = action.command;
    for (const diff of [change?.diff, comparison?.difference].filter(present))
      diff.lines = [{ kind: "gap", text: gone }];
  }
  return copy;
}

/**
 * A line of unknown meaning may be the rest of a message, or quote a tool. Each run of them becomes one line that says
 * so. A line that is `referred` to, by a pin or a citation, stays a row of its own.
 */
function knownLines(log: FrozenLog, referred: (offset: number) => boolean, t: Translator): FrozenLog {
  const lines: FrozenLog["lines"] = [];
  let run = 0;
  for (const line of log.lines) {
    if (line.kind === "other") {
      const first = run > 0 && !line.gap && !referred(line.offset) ? lines.pop() : undefined;
      const count = (first ? run : 0) + line.repeats;
      lines.push({ ...(first ?? line), text: t("incidents.linesLeftOut", { count }), repeats: 1, kind: "known" });
      run = referred(line.offset) ? 0 : count;
      continue;
    }
    run = 0;
    lines.push(line);
  }
  return { ...log, lines };
}

/** A sentence that cites a line of unknown meaning also quotes it. Only the name of the line's event stays there. */
function withoutQuoted(incident: HermitIncident, lines: FrozenLog["lines"], gone: string): HermitIncident {
  const quoted = new KnownTexts();
  for (const { kind, text } of lines) {
    const lead = kind === "other" && TIME_AND_LEVEL.exec(withBlankPlaceholders(text));
    if (lead) quoted.add(text.slice(lead[0].length).replace(/\s+/g, " "));
  }
  return mapTexts(incident, (text, role) =>
    role === "note"
      ? text
      : replaceRanges(text, quoted.find(text), ({ start, end }) => text.slice(start, end).replace(/ .*/, ` ${gone}`)),
  );
}

export function withoutUnknownLines(incident: HermitIncident, t: Translator): HermitIncident {
  const { evidence, pins } = incident;
  const statements = [evidence.verdict, ...evidence.findings, ...evidence.attention];
  const rows = new Set([...pins, ...statements.flatMap((statement) => statement.evidence.map(({ row }) => row))]);
  const isReferred = (log: number, offset: number): boolean => rows.has(anchors.line(log, offset));
  const logs = evidence.logs.map((log, index) => knownLines(log, (offset) => isReferred(index, offset), t));
  const cited = evidence.logs.flatMap(({ lines }, index) => lines.filter(({ offset }) => isReferred(index, offset)));
  return withoutQuoted({ ...incident, evidence: { ...evidence, logs } }, cited, t("incidents.leftOut"));
}

/** An error in a task's own lines may quote a message or a tool, and a line that logs a message quotes that. */
function withoutQuotingLines(incident: HermitIncident, withoutMessages: boolean, gone: string): HermitIncident {
  const tasks = incident.evidence.tasks.map(({ background, ...task }) => ({
    ...task,
    background: background && { ...background, log: background.log.map((line) => ({ ...line, text: gone })) },
  }));
  // The owner may have masked any part of the line, so what stays is what is known to be safe.
  const sender = (text: string): string => /^(?:\S+ ){1,6}?text=/.exec(text)?.[0] ?? "";
  const logs = incident.evidence.logs.map(({ lines, ...log }) => ({
    ...log,
    lines: lines.map((line) =>
      line.kind === "received" && withoutMessages ? { ...line, text: sender(line.text) + gone } : line,
    ),
  }));
  return { ...incident, evidence: { ...incident.evidence, tasks, logs } };
}

export function withoutContent(incident: Incident, sharing: Sharing, t: Translator): Incident {
  const gone = t("incidents.leftOut");
  let copy = incident;
  if (copy.kind === "hermit" && (sharing.withoutMessages || sharing.withoutOutput)) {
    copy = withoutUnknownLines(withoutQuotingLines(copy, sharing.withoutMessages, gone), t);
  }
  if (sharing.withoutMessages) copy = withoutMessages(copy, gone);
  return sharing.withoutOutput ? withoutOutput(copy, gone) : copy;
}
