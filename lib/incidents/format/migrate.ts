// Converts a format 1 incident to format 2 as it is read. The input may be any JSON: unexpected values are passed
// through unchanged, for the schema to reject.
import { asArray, asJsonObject, asString, asStrings, isJsonObject, type JsonObject } from "@/lib/base/json";
import { awaitsPlanConfirmation } from "@/lib/diagnosis/outcomes/request";
import { isFault } from "@/lib/diagnosis/verdict";
import { consoleFolder, isInsideFolder } from "@/lib/hermit/console-folder";
import { isAnonymousApprover } from "@/lib/hermit/event-gist";
import { createTranslator } from "@/lib/i18n/translator";
import { KnownStringMatcher } from "@/lib/redaction/known";
import { mergeOverlappingRanges, type Range } from "@/lib/redaction/spans";
import type { IncidentHeading } from "../heading";
import { createCitedLineMatcher, createQuotedMessageFinder } from "../quotations";
import { problemReferenceForOutage } from "../tracking";
import { type Incident, mapPhrases } from "./incident";
import type { PhrasePiece, QuotedValue, StoredPhrase } from "./phrase";
import { taskOutcomeShape } from "./task";

/** The home's path, from a stored incident's `home` column. An imported incident has no path. */
export type StoredHomePath = string | null | undefined;

const JOB_OUTCOME_BY_FORMAT_1_NAME = new Map<unknown, string>([
  ["completed", "unconfirmed"],
  ["running", "working"],
  ["awaiting-approval", "waiting"],
  ...["undelivered", "no-chat", "not-posted"].map((word): [string, string] => [word, "lost"]),
]);

const migrateRunOutcome = (old: unknown): string =>
  JOB_OUTCOME_BY_FORMAT_1_NAME.get(old) ?? taskOutcomeShape.safeParse(old).data ?? "unknown";

const mapObjectsIfArray = (value: unknown, change: (item: JsonObject) => unknown): unknown =>
  Array.isArray(value) ? value.map((item) => (isJsonObject(item) ? change(item) : item)) : value;

/** Format 1 may lack a task's outcome, so it is inferred from the task's state and delivery. */
function inferOutcome({ state, stage, reason, answer, cutOffAt }: JsonObject): unknown {
  if (awaitsPlanConfirmation({ stage, reason })) return "waiting";
  if (state === "open") return cutOffAt === null ? "unknown" : "cut-off";
  if (state !== "completed") return state === "awaiting-approval" ? "waiting" : state;
  const delivery = asJsonObject(asJsonObject(answer).delivery);
  if (delivery.basis === "empty") return "empty";
  if (delivery.basis === "not-a-chat") return "finished";
  return delivery.state === "confirmed" ? "answered" : delivery.state === "undelivered" ? "lost" : "unconfirmed";
}

const EMPTY_TASK_BACKGROUND = {
  ...{ claimedAt: null, context: null, plan: null, linesLeftOut: 0 },
  ...{ relatives: [], subagents: [], polls: [], events: [], log: [] },
};

/**
 * Adds format 2's fields to the tool calls, actions, permission grants and events nested in a task. Each type of record
 * is recognised by a field that no other type has.
 */
function migrateNestedTaskRecords(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(migrateNestedTaskRecords);
  if (!isJsonObject(value)) return value;
  const record = Object.fromEntries(
    Object.entries(value).map(([name, item]) => [name, migrateNestedTaskRecords(item)]),
  );
  if ("chain" in record) return { otherInput: false, ...record };
  if ("approvalIds" in record)
    return { startedAt: null, returnedError: false, cutOff: false, eventAltered: false, ...record };
  if (record.kind === "grant") return { scope: [], expiresAt: null, ...record };
  if (!("entityId" in record)) return record;
  const namesNobody = isAnonymousApprover(asString(record.type) ?? "", asString(record.detail) ?? "");
  return { ...record, detail: namesNobody ? null : (record.detail ?? null) };
}

function migrateTask(task: JsonObject): unknown {
  const background = asJsonObject(task.background ?? EMPTY_TASK_BACKGROUND);
  const exchange: JsonObject = { cutOffAt: background.cutOffAt ?? null, ...asJsonObject(task.exchange) };
  return migrateNestedTaskRecords({
    ...task,
    background,
    exchange: { outcome: inferOutcome(exchange), secondAnswer: null, ...exchange },
  });
}

const isFaultVerdictCode = (code: unknown): boolean =>
  typeof code === "string" && isFault(code) && !["task", "cannot-verify"].includes(code);

function migrateHermitEvidence(evidence: JsonObject, locale: unknown): JsonObject {
  const t = createTranslator(locale === "zh-CN" ? locale : "en", "UTC");
  const verdict = asJsonObject(evidence.verdict);
  // In format 1, attention items had no titles, and included the problem that the verdict describes.
  const items = asArray(evidence.attention).map(asJsonObject);
  const others = items.filter(
    ({ subject, code }) => asJsonObject(subject).id !== evidence.adapter || code !== verdict.code,
  );
  const places = new Map<unknown, number>(others.map((item, place) => [item, place]));
  const attention = others.map((item) => {
    const { kind, name, id } = asJsonObject(item.subject);
    const title = asStrings([t.word("attention.kind", asStrings([kind]).join()), name ?? id]).join(": ");
    const cause = typeof item.under === "number" ? items[item.under] : null;
    return { title, severity: "owed", isMain: false, ...item, under: places.get(cause) ?? null };
  });
  const problem = { title: verdict.headline, isVerdict: true, severity: null, since: null, mayBeShorter: false };
  return {
    ...{ tasksOnly: false, addedTasks: [], chatNames: [], environment: { system: null, provider: null, model: null } },
    ...evidence,
    attention,
    problem:
      verdict.troubled || isFaultVerdictCode(verdict.code)
        ? { ...problem, adapter: null, affected: [], affectedCount: 0, requests: 0 }
        : null,
    tasks: mapObjectsIfArray(evidence.tasks, migrateTask),
    jobs: mapObjectsIfArray(evidence.jobs ?? [], (job) => ({
      ...job,
      runs: mapObjectsIfArray(job.runs, (run) => ({ ...run, outcome: migrateRunOutcome(run.outcome) })),
    })),
  };
}

/** Whether a path is that of a demo home. No real home is inside the console's own folder. */
const isDemoHomePath = (home: StoredHomePath): boolean =>
  !!home && /\/demo-\d+\//.test(home) && isInsideFolder(home, consoleFolder());

/**
 * Compares `text` with `withoutMessages`, a copy in which some passages were replaced by "[left out]". Returns the
 * positions of those passages in `text`.
 */
function findLeftOutRanges(text: string, withoutMessages: string): Range[] {
  const [first = "", ...rest] = withoutMessages.split(/\[left out\]|\[已略去\]/);
  let start = first.length;
  return rest.flatMap((words, index) => {
    const end = index === rest.length - 1 ? text.length - words.length : text.indexOf(words, start + 1);
    const range = { start, end };
    start = end < start ? text.length : end + words.length;
    return range.end > range.start ? range : [];
  });
}

/** Returns a function that splits a format 1 sentence into fixed words and quoted values, so quotes can be withheld. */
function createQuotationExtractor(incident: Incident, old: JsonObject): (phrase: StoredPhrase) => StoredPhrase {
  const { kind, evidence, locale } = incident;
  const conversations = kind === "collie" ? evidence.agents.flatMap(({ conversations }) => conversations.list) : [];
  const titles = conversations.flatMap((one) => [one, ...one.questions].map(({ title }) => title));
  const messages = new Set([...asStrings(old.quotes), ...titles]);
  const findMessages = createQuotedMessageFinder([...messages]);
  const findLines = kind === "hermit" ? createCitedLineMatcher(evidence) : new KnownStringMatcher();
  const reworded = new Map(
    asArray(old.rewordings).map((one) => [asJsonObject(one).text, asJsonObject(one).withoutMessages]),
  );
  const as = (kind: QuotedValue["kind"], ranges: Range[]) => ranges.map((range) => ({ ...range, kind }));
  return (text) => {
    if (typeof text !== "string") return text;
    const values = mergeOverlappingRanges([
      ...as("line", findLines.find(text)),
      ...as("message", text && messages.has(text) ? [{ start: 0, end: text.length }] : findMessages(text)),
      ...as("message", findLeftOutRanges(text, asStrings([reworded.get(text)]).join())),
    ]);
    const pieces = values.flatMap(({ start, end, kind }, index): PhrasePiece[] => [
      text.slice(values[index - 1]?.end ?? 0, start),
      { kind, text: text.slice(start, end) },
    ]);
    return values.length === 0 ? text : { words: { [locale]: [...pieces, text.slice(values.at(-1)?.end)] } };
  };
}

/** Converts the format 1 incident `old` to format 2. `parse` validates a value against the format 2 schema. */
export function migrateIncident(old: JsonObject, home: StoredHomePath, parse: (value: unknown) => Incident): Incident {
  const isHermit = old.kind === "hermit";
  const incident = parse({
    ...old,
    ...{ version: 2, fix: "", ending: null, tracking: null },
    withheld: { ...asJsonObject(old.withheld), withoutPersonal: false, leftOut: false },
    demo: old.demo || isDemoHomePath(home),
    imported: isHermit && home === null ? "" : null,
    evidence: isHermit && isJsonObject(old.evidence) ? migrateHermitEvidence(old.evidence, old.locale) : old.evidence,
  });
  const { kind, evidence, capturedAt } = incident;
  const tracking =
    home && kind === "hermit" ? problemReferenceForOutage(evidence.verdict.code, evidence.adapter, capturedAt) : null;
  return { ...mapPhrases(incident, createQuotationExtractor(incident, asJsonObject(old.evidence))), tracking };
}

/** Parses the summary that is stored for the list of incidents. A summary in format 1 is upgraded to format 2. */
export function migrateHeading(json: string, home: string | null): IncidentHeading {
  const heading: IncidentHeading = JSON.parse(json);
  if ("state" in asJsonObject(heading)) return heading;
  const { kind, code, source, capturedAt, demo } = heading;
  const isHermit = kind === "hermit";
  return {
    ...heading,
    ...{ problem: null, outcome: null, since: null, until: null, mayBeShorter: false },
    state: (isHermit ? isFaultVerdictCode(code) : ["error", "warning"].includes(code)) ? "unknown" : null,
    demo: demo || isDemoHomePath(home),
    imported: isHermit && home === null ? "" : null,
    tracking: home ? problemReferenceForOutage(code, source.split(" · ").at(-1) ?? "", capturedAt) : null,
  };
}
