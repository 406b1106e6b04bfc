import * as z from "zod";
import {
  arrayShape,
  blankedHrefShape,
  booleanShape,
  certaintyShape,
  countShape,
  findingSeverityShape,
  type TextShapes,
  timestampShape,
} from "./parts";

const nullableTimestampShape = timestampShape.nullable();
const agentOrCacheOriginShape = z.object({ from: z.enum(["agent", "cache"]), at: timestampShape });

const faultReasonShape = z.enum([
  ...["socket-unset", "socket-relative", "socket-too-long", "socket-unsupported", "socket-missing"],
  ...["socket-unreadable", "socket-not-private", "transport-conflict", "transport-incomplete", "url-too-long"],
  ...["url-invalid", "url-scheme", "url-cleartext", "url-no-port", "url-userinfo", "url-query", "url-prefix"],
  ...["token-chars", "token-short", "token-long", "token-refused", "connection-refused", "connection-failed"],
  ...["timeout", "tls-refused", "dns-failed", "too-large", "incompatible", "unreadable", "unexpected-status"],
  "starting",
] as const);

const socketPathFaultShape = z.enum([
  ...["missing", "unreadable", "symlink", "not-a-directory", "ancestor-open-mode", "parent-wrong-owner"],
  ...["parent-open-mode", "not-a-socket", "wrong-owner", "open-mode"],
] as const);

function conversationsShape({ text, maybe, message, excerpt }: TextShapes) {
  const question = z.object({
    id: text,
    kind: text,
    toolCallId: maybe,
    revision: z.number(),
    title: message,
    reason: message.nullable(),
    tool: maybe,
    options: arrayShape(z.object({ id: text, label: message })),
    raisedAt: nullableTimestampShape,
    expiresAt: nullableTimestampShape,
    closed: z.object({ by: text, at: nullableTimestampShape }).nullable(),
  });
  const anyItem = z.object({ id: text, at: nullableTimestampShape });
  const item = z.discriminatedUnion("kind", [
    anyItem.extend({
      kind: z.enum(["user", "reply", "thinking", "notice", "markdown", "code", "link"]),
      text: excerpt("message"),
      partial: booleanShape,
    }),
    anyItem.extend({ kind: z.literal("tool"), name: text, summary: maybe, output: excerpt("output"), status: text }),
    anyItem.extend({ kind: z.literal("unanswered"), reason: maybe }),
  ]);
  return z.object({
    list: arrayShape(
      z.object({
        id: text,
        paneId: maybe,
        title: message,
        state: maybe,
        activeAt: nullableTimestampShape,
        questions: arrayShape(question),
        origin: agentOrCacheOriginShape,
      }),
    ),
    more: booleanShape,
    listed: booleanShape,
    chosen: maybe,
    shown: z
      .object({
        id: text,
        origin: agentOrCacheOriginShape,
        items: arrayShape(item),
        earlier: countShape,
        missing: z.enum(["earlier", "later"]).nullable(),
        whole: booleanShape,
        lastReply: item.nullable(),
        closedQuestions: arrayShape(question),
      })
      .nullable(),
  });
}

export function createCollieEvidenceShape(parts: TextShapes) {
  const { text, maybe, message, phrase, steps } = parts;
  const evidence = arrayShape(z.object({ label: phrase, href: blankedHrefShape }));
  const finding = z.object({
    code: parts.code,
    severity: findingSeverityShape,
    certainty: certaintyShape,
    text: phrase,
    evidence,
    steps,
  });
  const line = z.object({
    index: countShape,
    mark: z.enum(["fatal", "boot", "entry", "off", "stop", "poll", "hidden", "version", "lead", "dropped", "other"]),
    subject: text,
    text,
    at: nullableTimestampShape,
  });
  const agent = z.object({
    name: text,
    checks: arrayShape(text),
    state: z.enum(["ready", "starting", "unreachable", "not-asked"]),
    reason: faultReasonShape.nullable(),
    askable: booleanShape,
    closedUntil: nullableTimestampShape,
    history: booleanShape,
    path: arrayShape(
      z.object({
        name: text,
        path: text,
        mode: maybe,
        owner: z.number().nullable(),
        fault: socketPathFaultShape.nullable(),
      }),
    ),
    loaded: z.object({ state: z.enum(["loaded", "changed", "not-loaded", "down", "unknown"]), line: line.nullable() }),
    conversations: conversationsShape(parts),
  });
  const tap = z.object({
    requestId: text,
    at: nullableTimestampShape,
    act: text,
    agent: maybe,
    paneId: maybe,
    askId: maybe,
    what: message.nullable(),
    state: text,
    reason: maybe,
    decidedBy: maybe,
    outcome: z.enum(["landed", "not-landed", "unknown", "on-its-way"]),
    proof: z.enum(["message-seen", "question-answered", "earlier-try"]).nullable(),
    question: message.nullable(),
    tries: countShape,
    files: arrayShape(text),
  });
  const logSource = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("file"), file: text }),
    z.object({ kind: z.literal("journal"), unit: text }),
  ]);
  const status = z.enum(["ok", "warn", "error", "skipped"]);
  return z.object({
    folders: z.object({ config: text, state: text, unit: text }),
    now: timestampShape,
    verdict: finding,
    findings: arrayShape(finding),
    rows: arrayShape(
      z.object({ check: text, status, detail: phrase, remedy: phrase.nullable(), code: text.optional() }),
    ),
    agents: arrayShape(agent),
    taps: arrayShape(tap),
    tapCount: countShape,
    log: z.object({ source: logSource.nullable(), lines: arrayShape(line) }),
  });
}
