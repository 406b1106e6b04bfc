// Writes the evidence section of the Markdown report. Cited and pinned rows appear in full, and the rest in brief.
import { effectWords, flagLabels, resultLabel } from "@/lib/actions/labels";
import { present } from "@/lib/base/collections";
import { type Excerpt, oneLine } from "@/lib/base/text";
import type { Translator } from "@/lib/i18n/translator";
import type {
  CollieEvidence,
  FrozenLog,
  FrozenRecord,
  FrozenTask,
  WordedHermit,
  WordedIncident,
} from "./format/incident";
import type { Worded } from "./format/phrase";
import { type Block, bold, bullets, code, paragraph, section } from "./markdown-nodes";
import { anchors, describeRecord, withOriginalIndexes } from "./rows";
import { nameLog, sourceWords } from "./shared-sentences";

/** How many tasks and log lines are shown when neither cited nor pinned. Each further task gets one line. */
const IN_BRIEF = { tasks: 3, logLines: 8 };

type Statement = Pick<WordedHermit["verdict"], "certainty"> & { evidence: { label: string }[] };
type Call = FrozenTask["calls"][number];
/** Whether a row is given in full. */
type IsKey = (anchor: string) => boolean;

const joined = (...words: (string | null | undefined | false | 0)[]): string => words.filter(Boolean).join(" · ");

const labelled = (label: string, content: Excerpt | null | undefined, t: Translator): Block[] =>
  content?.text ? [bold(label), code(content.cut ? `${content.text} ${t("kit.cut")}` : content.text)] : [];

export const wordBasis = ({ certainty, evidence }: Statement, t: Translator): string =>
  evidence.length === 0 ? "" : t.sentences(t(`cite.basis.${certainty}`), evidence.map(({ label }) => label).join(", "));

const findingList = (findings: (Statement & { text: string })[], t: Translator): Block =>
  bullets(findings.map((finding) => t.sentences(finding.text, wordBasis(finding, t))));

const nameCall = ({ action }: Call, subject: string, t: Translator): string =>
  joined(
    t.time(action.at),
    subject,
    effectWords(action, t),
    ...flagLabels(action, t).map(({ text }) => text),
    resultLabel(action, t).text,
  );

function callBlocks(call: Call, t: Translator): Block[] {
  const { action, input, output, change } = call;
  const signs = { added: "+", removed: "-", same: " ", gap: "" };
  const diff = change && {
    ...change.diff,
    text: change.diff.lines.map(({ kind, text }) => signs[kind] + text).join("\n"),
  };
  const texts = [diff ?? input, output?.stdout, output?.stderr, output?.result].filter(present);
  return [
    bold(joined(nameCall(call, change?.path ?? action.tool, t), action.receiptId)),
    ...texts.map(({ text, cut }) => text !== "" && code(cut ? `${text} ${t("kit.cut")}` : text)),
  ];
}

function taskBlocks(task: FrozenTask, place: number, isKey: IsKey, t: Translator): Block[] {
  const { exchange, calls, earlierCalls, integrity } = task;
  const { stage, askedAt, request, followUps, answer, reason } = exchange;
  const said = [
    ...[{ at: askedAt, text: request }, ...followUps].map(({ at, text }) => ({ by: t("exchange.user"), at, text })),
    ...(answer?.text ? [{ by: t("exchange.bot"), at: answer.at, text: answer.text }] : []),
  ];
  const where = stage && t(`where.${stage === "blocked" && exchange.outcome === "waiting" ? "plan" : stage}`);
  const isWhole = isKey(anchors.task(place));
  const inFull = calls.filter((_, index) => isWhole || isKey(anchors.call(place, index)));
  const inBrief = [
    ...said.map(({ by, at, text }) => joined(t.dateTime(at), by, oneLine(text.text, 200))),
    ...calls.map((call) => nameCall(call, oneLine(call.action.subject, 200), t)),
  ];
  return [
    paragraph(t.sentences(where && t("exchange.where", { where }), !answer?.text && reason)),
    ...(isWhole
      ? said.flatMap(({ by, at, text }) => labelled(joined(by, t.dateTime(at)), text, t))
      : [bullets(inBrief)]),
    integrity.state !== "intact" && bold(t("integrity.title"), integrity.summary),
    bullets(integrity.problems.map(({ text }) => text)),
    earlierCalls > 0 && paragraph(t("incidents.earlierCalls", { count: earlierCalls })),
    ...inFull.flatMap((call) => callBlocks(call, t)),
  ];
}

const nameRecord = (record: FrozenRecord, t: Translator): string =>
  joined(t.dateTime(record.at), describeRecord(record), `PID ${record.pid ?? "?"}`, record.detail);

function lifecycleBlocks({ status, exits }: WordedHermit, isKey: IsKey, t: Translator): Block[] {
  const pinned = exits.records.filter((_, index) => isKey(anchors.exit(index)));
  const tracebacks = new Set([status.record, ...pinned].map((record) => record?.exception?.traceback || null));
  return section(3, t("incidents.lifecycle"), [
    bullets([
      joined(t("incidents.status"), status.record ? nameRecord(status.record, t) : sourceWords(status, t)),
      ...exits.records.filter(({ at }) => at !== status.record?.at).map((record) => nameRecord(record, t)),
    ]),
    ...[...tracebacks].filter(present).map(code),
  ]);
}

function logBlocks(log: FrozenLog, place: number, isKey: IsKey, t: Translator): Block[] {
  const isShown = log.lines.map(
    ({ offset }, index) => index >= log.lines.length - IN_BRIEF.logLines || isKey(anchors.line(place, offset)),
  );
  const lines = log.lines.flatMap(({ gap, text, repeats }, index) =>
    isShown[index]
      ? `${gap || isShown[index - 1] === false ? "⋯\n" : ""}${text}${repeats > 1 ? ` (×${repeats})` : ""}`
      : [],
  );
  return section(3, nameLog(log, t), [lines.length > 0 ? code(lines.join("\n")) : paragraph(sourceWords(log, t))]);
}

const jobBlocks = ({ name, runs }: WordedHermit["jobs"][number], t: Translator): Block[] =>
  section(3, joined(t("incidents.row.job"), name), [
    runs.length === 0 && paragraph(t("incidents.job.noRuns")),
    bullets(
      runs.map(({ at, outcome, taskId, error, result }) =>
        joined(t.dateTime(at), t(`outcome.${outcome}`), taskId, oneLine(error ?? result ?? "", 200)),
      ),
    ),
  ]);

function hermitBlocks(evidence: WordedHermit, isKey: IsKey, t: Translator): Block[] {
  const { verdict, problem, readings, perspectives, findings, attention, tasks, jobs, logs } = evidence;
  const isLong = ([{ calls }, place]: [FrozenTask, number], index: number): boolean =>
    evidence.tasksOnly ||
    index < IN_BRIEF.tasks ||
    evidence.addedTasks.some((added) => added.index === place) ||
    [anchors.task(place), ...calls.map((_, call) => anchors.call(place, call))].some(isKey);
  const otherTasks = withOriginalIndexes(tasks)
    .filter((one, index) => !isLong(one, index))
    .map(([{ exchange }]) =>
      joined(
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
      return section(3, joined(`${t("column.task")} ${taskId}`, t(`outcome.${outcome}`)), [
        added && paragraph(t("incidents.added", { time: t.dateTime(added.at) })),
        ...taskBlocks(task, place, added || evidence.tasksOnly ? () => true : isKey, t),
      ]);
    });
  if (evidence.tasksOnly) return taskSections;
  const ifs = (["dead", "alive"] as const).flatMap((state) =>
    readings ? t.sentences(t(`incidents.if.${state}`), readings[state].headline) : [],
  );
  const statements = (["process", "lifecycle", "work"] as const).map((name) =>
    t("incidents.fact", {
      label: t(`perspective.${name}`),
      value: joined(...perspectives[name].map(({ text }) => text)),
    }),
  );
  return [
    ...section(3, t("incidents.diagnosis"), [
      problem?.isVerdict === false && paragraph(t.sentences(verdict.headline, verdict.detail, wordBasis(verdict, t))),
      bullets([...ifs, ...statements]),
    ]),
    ...section(3, t("incidents.otherProblems"), [
      bullets(
        attention.flatMap(({ title, text, isMain }) =>
          isMain ? [] : t.sentences(t("problem.sentence", { title }), text),
        ),
      ),
    ]),
    ...section(3, t("incidents.findings"), [findingList(findings, t)]),
    ...jobs.flatMap((job) => jobBlocks(job, t)),
    ...taskSections,
    ...section(3, t("incidents.otherTasks"), [bullets(otherTasks)]),
    ...lifecycleBlocks(evidence, isKey, t),
    ...logs.flatMap((log, place) => logBlocks(log, place, isKey, t)),
  ];
}

type Collie = Worded<CollieEvidence>;
type CollieItem = NonNullable<Collie["agents"][number]["conversations"]["shown"]>["items"][number];

function itemBlocks(item: CollieItem, t: Translator): Block[] {
  const label = (...words: (string | null)[]): string => joined(...words, item.at && t.dateTime(item.at));
  if (item.kind === "unanswered") return [bold(label(item.kind, item.reason))];
  if (item.kind !== "tool") return labelled(label(item.kind), item.text, t);
  const call = label(item.name, item.summary, item.status);
  return item.output.text ? labelled(call, item.output, t) : [bold(call)];
}

function collieBlocks({ findings, rows, agents, taps, log }: Collie, t: Translator): Block[] {
  const conversation = ({ name, conversations: { list, shown } }: Collie["agents"][number]): Block[] =>
    section(3, name, [
      bullets(list.map(({ title, state, questions }) => joined(title, state, ...questions.map((one) => one.title)))),
      ...(shown?.items ?? []).flatMap((item) => itemBlocks(item, t)),
    ]);
  return [
    ...section(3, t("incidents.findings"), [findingList(findings, t)]),
    ...section(3, t("incidents.row.check"), [
      bullets(rows.flatMap(({ check, status, detail }) => (status === "skipped" ? [] : joined(status, check, detail)))),
    ]),
    ...agents.flatMap(conversation),
    ...section(3, t("incidents.row.tap"), [
      bullets(taps.map(({ at, agent, act, what, outcome }) => joined(at && t.dateTime(at), agent, act, what, outcome))),
    ]),
    ...section(3, t("incidents.row.line"), [
      log.lines.length > 0 && code(log.lines.map(({ text }) => text).join("\n")),
    ]),
  ];
}

export function evidenceBlocks(incident: WordedIncident, cited: { row: string | null }[], t: Translator): Block[] {
  if (incident.kind === "collie") return collieBlocks(incident.evidence, t);
  const key = new Set([...incident.pins, ...cited.map(({ row }) => row)]);
  return hermitBlocks(incident.evidence, (anchor) => key.has(anchor), t);
}
