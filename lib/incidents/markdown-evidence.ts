// Writes the evidence section of an incident's Markdown report. Rows that the diagnosis cites or the user has pinned
// appear in full, and the other rows are shortened.
import { actionFlagLabels, formatEffects, resultLabel } from "@/lib/actions/labels";
import { isPresent } from "@/lib/base/collections";
import { type Excerpt, oneLine } from "@/lib/base/text";
import { displayedStage } from "@/lib/diagnosis/outcomes/request";
import type { Translator } from "@/lib/i18n/translator";
import type {
  CollieEvidence,
  FrozenExitRecord,
  FrozenLog,
  TranslatedHermitEvidence,
  TranslatedIncident,
  TranslatedStoredTask,
} from "./format/incident";
import type { WithTranslatedPhrases } from "./format/phrase";
import { boldParagraph, bulletList, codeBlock, type OptionalMarkdownBlock, paragraph, section } from "./markdown-nodes";
import { anchors, describeExitRecord, withOriginalIndexes } from "./rows";
import { explainMissingFileContent, formatLogName } from "./shared-sentences";

/**
 * Limits on the evidence that is neither cited by the diagnosis nor pinned by the user. The first `tasks` tasks get a
 * section each, and the others one line each. Each log shows its last `logLines` lines.
 */
const UNCITED_EVIDENCE_LIMITS = { tasks: 3, logLines: 8 };

type CitedStatement = Pick<TranslatedHermitEvidence["verdict"], "certainty"> & { evidence: { label: string }[] };
type TranslatedToolCall = TranslatedStoredTask["calls"][number];
/** Tests whether the report prints an evidence row in full. `anchor` is the row's HTML id, such as "task-1". */
type IsRowGivenInFull = (anchor: string) => boolean;

const joinWithDots = (...words: (string | null | undefined | false | 0)[]): string => words.filter(Boolean).join(" · ");

const labelledCodeBlocks = (
  label: string,
  content: Excerpt | null | undefined,
  t: Translator,
): OptionalMarkdownBlock[] =>
  content?.text
    ? [boldParagraph(label), codeBlock(content.cut ? `${content.text} ${t("kit.cut")}` : content.text)]
    : [];

export const describeCertaintyAndSources = ({ certainty, evidence }: CitedStatement, t: Translator): string =>
  evidence.length === 0 ? "" : t.sentences(t(`cite.basis.${certainty}`), evidence.map(({ label }) => label).join(", "));

const findingsToBulletList = (findings: (CitedStatement & { text: string })[], t: Translator): OptionalMarkdownBlock =>
  bulletList(findings.map((finding) => t.sentences(finding.text, describeCertaintyAndSources(finding, t))));

const toolCallTitle = ({ action }: TranslatedToolCall, subject: string, t: Translator): string =>
  joinWithDots(
    t.time(action.at),
    subject,
    formatEffects(action, t),
    ...actionFlagLabels(action, t).map(({ text }) => text),
    resultLabel(action, t).text,
  );

function toolCallToMarkdown(call: TranslatedToolCall, t: Translator): OptionalMarkdownBlock[] {
  const { action, input, output, change } = call;
  const signs = { added: "+", removed: "-", same: " ", gap: "" };
  const diff = change && {
    ...change.diff,
    text: change.diff.lines.map(({ kind, text }) => signs[kind] + text).join("\n"),
  };
  const texts = [diff ?? input, output?.stdout, output?.stderr, output?.result].filter(isPresent);
  return [
    boldParagraph(joinWithDots(toolCallTitle(call, change?.path ?? action.tool, t), action.receiptId)),
    ...texts.map(({ text, cut }) => text !== "" && codeBlock(cut ? `${text} ${t("kit.cut")}` : text)),
  ];
}

function taskToMarkdown(
  task: TranslatedStoredTask,
  place: number,
  isKey: IsRowGivenInFull,
  t: Translator,
): OptionalMarkdownBlock[] {
  const { exchange, calls, earlierCalls, integrity } = task;
  const { askedAt, request, followUps, answer, reason } = exchange;
  const said = [
    ...[{ at: askedAt, text: request }, ...followUps].map(({ at, text }) => ({ by: t("exchange.user"), at, text })),
    ...(answer?.text ? [{ by: t("exchange.bot"), at: answer.at, text: answer.text }] : []),
  ];
  const stage = displayedStage(exchange);
  const isWhole = isKey(anchors.task(place));
  const inFull = calls.filter((_, index) => isWhole || isKey(anchors.call(place, index)));
  const inBrief = [
    ...said.map(({ by, at, text }) => joinWithDots(t.dateTime(at), by, oneLine(text.text, 200))),
    ...calls.map((call) => toolCallTitle(call, oneLine(call.action.subject, 200), t)),
  ];
  return [
    paragraph(t.sentences(stage && t("exchange.where", { where: t(`where.${stage}`) }), !answer?.text && reason)),
    ...(isWhole
      ? said.flatMap(({ by, at, text }) => labelledCodeBlocks(joinWithDots(by, t.dateTime(at)), text, t))
      : [bulletList(inBrief)]),
    integrity.state !== "intact" && boldParagraph(t("integrity.title"), integrity.summary),
    bulletList(integrity.problems.map(({ text }) => text)),
    earlierCalls > 0 && paragraph(t("incidents.earlierCalls", { count: earlierCalls })),
    ...inFull.flatMap((call) => toolCallToMarkdown(call, t)),
  ];
}

const exitRecordTitle = (record: FrozenExitRecord, t: Translator): string =>
  joinWithDots(t.dateTime(record.at), describeExitRecord(record), `PID ${record.pid ?? "?"}`, record.detail);

function statusAndExitsToMarkdown(
  { status, exits }: TranslatedHermitEvidence,
  isKey: IsRowGivenInFull,
  t: Translator,
): OptionalMarkdownBlock[] {
  const pinned = exits.records.filter((_, index) => isKey(anchors.exit(index)));
  const tracebacks = new Set([status.record, ...pinned].map((record) => record?.exception?.traceback || null));
  return section(3, t("incidents.lifecycle"), [
    bulletList([
      joinWithDots(
        t("incidents.status"),
        status.record ? exitRecordTitle(status.record, t) : explainMissingFileContent(status, t),
      ),
      ...exits.records.filter(({ at }) => at !== status.record?.at).map((record) => exitRecordTitle(record, t)),
    ]),
    ...[...tracebacks].filter(isPresent).map(codeBlock),
  ]);
}

function logToMarkdown(log: FrozenLog, place: number, isKey: IsRowGivenInFull, t: Translator): OptionalMarkdownBlock[] {
  const isShown = log.lines.map(
    ({ offset }, index) =>
      index >= log.lines.length - UNCITED_EVIDENCE_LIMITS.logLines || isKey(anchors.line(place, offset)),
  );
  const lines = log.lines.flatMap(({ gap, text, repeats }, index) =>
    isShown[index]
      ? `${gap || isShown[index - 1] === false ? "⋯\n" : ""}${text}${repeats > 1 ? ` (×${repeats})` : ""}`
      : [],
  );
  return section(3, formatLogName(log, t), [
    lines.length > 0 ? codeBlock(lines.join("\n")) : paragraph(explainMissingFileContent(log, t)),
  ]);
}

const jobToMarkdown = (
  { name, runs }: TranslatedHermitEvidence["jobs"][number],
  t: Translator,
): OptionalMarkdownBlock[] =>
  section(3, joinWithDots(t("incidents.row.job"), name), [
    runs.length === 0 && paragraph(t("incidents.job.noRuns")),
    bulletList(
      runs.map(({ at, outcome, taskId, error, result }) =>
        joinWithDots(t.dateTime(at), t(`outcome.${outcome}`), taskId, oneLine(error ?? result ?? "", 200)),
      ),
    ),
  ]);

function hermitEvidenceToMarkdown(
  evidence: TranslatedHermitEvidence,
  isKey: IsRowGivenInFull,
  t: Translator,
): OptionalMarkdownBlock[] {
  const { verdict, problem, readings, perspectives, findings, attention, tasks, jobs, logs } = evidence;
  const isLong = ([{ calls }, place]: [TranslatedStoredTask, number], index: number): boolean =>
    evidence.tasksOnly ||
    index < UNCITED_EVIDENCE_LIMITS.tasks ||
    evidence.addedTasks.some((added) => added.index === place) ||
    [anchors.task(place), ...calls.map((_, call) => anchors.call(place, call))].some(isKey);
  const otherTasks = withOriginalIndexes(tasks)
    .filter((one, index) => !isLong(one, index))
    .map(([{ exchange }]) =>
      joinWithDots(
        t.dateTime(exchange.askedAt),
        exchange.taskId,
        oneLine(exchange.request.text, 100),
        t(`outcome.${exchange.outcome}`),
      ),
    );
  const taskSections = withOriginalIndexes(tasks)
    .filter(isLong)
    .flatMap(([task, place]) => {
      const { taskId, outcome } = task.exchange;
      const added = evidence.addedTasks.find(({ index }) => index === place);
      return section(3, joinWithDots(`${t("column.task")} ${taskId}`, t(`outcome.${outcome}`)), [
        added && paragraph(t("incidents.added", { time: t.dateTime(added.at) })),
        ...taskToMarkdown(task, place, added || evidence.tasksOnly ? () => true : isKey, t),
      ]);
    });
  if (evidence.tasksOnly) return taskSections;
  const ifs = (["dead", "alive"] as const).flatMap((state) =>
    readings ? t.sentences(t(`incidents.if.${state}`), readings[state].headline) : [],
  );
  const statements = (["process", "lifecycle", "work"] as const).map((name) =>
    t("incidents.fact", {
      label: t(`perspective.${name}`),
      value: joinWithDots(...perspectives[name].map(({ text }) => text)),
    }),
  );
  return [
    ...section(3, t("incidents.diagnosis"), [
      problem?.isVerdict === false &&
        paragraph(t.sentences(verdict.headline, verdict.detail, describeCertaintyAndSources(verdict, t))),
      bulletList([...ifs, ...statements]),
    ]),
    ...section(3, t("incidents.otherProblems"), [
      bulletList(
        attention.flatMap(({ title, text, isMain }) =>
          isMain ? [] : t.sentences(t("problem.sentence", { title }), text),
        ),
      ),
    ]),
    ...section(3, t("incidents.findings"), [findingsToBulletList(findings, t)]),
    ...jobs.flatMap((job) => jobToMarkdown(job, t)),
    ...taskSections,
    ...section(3, t("incidents.otherTasks"), [bulletList(otherTasks)]),
    ...statusAndExitsToMarkdown(evidence, isKey, t),
    ...logs.flatMap((log, place) => logToMarkdown(log, place, isKey, t)),
  ];
}

type WordedCollieEvidence = WithTranslatedPhrases<CollieEvidence>;
type CollieConversationItem = NonNullable<
  WordedCollieEvidence["agents"][number]["conversations"]["shown"]
>["items"][number];

function collieItemToMarkdown(item: CollieConversationItem, t: Translator): OptionalMarkdownBlock[] {
  const label = (...words: (string | null)[]): string => joinWithDots(...words, item.at && t.dateTime(item.at));
  if (item.kind === "unanswered") return [boldParagraph(label(item.kind, item.reason))];
  if (item.kind !== "tool") return labelledCodeBlocks(label(item.kind), item.text, t);
  const call = label(item.name, item.summary, item.status);
  return item.output.text ? labelledCodeBlocks(call, item.output, t) : [boldParagraph(call)];
}

function collieEvidenceToMarkdown(
  { findings, rows, agents, taps, log }: WordedCollieEvidence,
  t: Translator,
): OptionalMarkdownBlock[] {
  const conversation = ({
    name,
    conversations: { list, shown },
  }: WordedCollieEvidence["agents"][number]): OptionalMarkdownBlock[] =>
    section(3, name, [
      bulletList(
        list.map(({ title, state, questions }) => joinWithDots(title, state, ...questions.map((one) => one.title))),
      ),
      ...(shown?.items ?? []).flatMap((item) => collieItemToMarkdown(item, t)),
    ]);
  return [
    ...section(3, t("incidents.findings"), [findingsToBulletList(findings, t)]),
    ...section(3, t("incidents.row.check"), [
      bulletList(
        rows.flatMap(({ check, status, detail }) => (status === "skipped" ? [] : joinWithDots(status, check, detail))),
      ),
    ]),
    ...agents.flatMap(conversation),
    ...section(3, t("incidents.row.tap"), [
      bulletList(
        taps.map(({ at, agent, act, what, outcome }) => joinWithDots(at && t.dateTime(at), agent, act, what, outcome)),
      ),
    ]),
    ...section(3, t("incidents.row.line"), [
      log.lines.length > 0 && codeBlock(log.lines.map(({ text }) => text).join("\n")),
    ]),
  ];
}

export function incidentEvidenceToMarkdown(
  incident: TranslatedIncident,
  cited: { row: string | null }[],
  t: Translator,
): OptionalMarkdownBlock[] {
  if (incident.kind === "collie") return collieEvidenceToMarkdown(incident.evidence, t);
  const key = new Set([...incident.pins, ...cited.map(({ row }) => row)]);
  return hermitEvidenceToMarkdown(incident.evidence, (anchor) => key.has(anchor), t);
}
