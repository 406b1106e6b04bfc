// An incident for a bug report. Evidence stands in fences or has its punctuation escaped, so it stays text.

import { effectWords, flagsOf, resultOf } from "@/lib/actions/wording";
import { present } from "@/lib/base/collections";
import type { NextStep } from "@/lib/base/findings";
import { type Excerpt, plain } from "@/lib/base/text";
import { labelOf } from "@/lib/diagnosis/verdict";
import { createTranslator, type Translator } from "@/lib/i18n/translator";
import type { CollieEvidence, FrozenLog, FrozenRecord, FrozenTask, HermitEvidence, Incident } from "./format/incident";
import { titleOf, verdictName } from "./heading";
import { pinnedRows, recordWords, withPlaces } from "./rows";
import { provenance, sourceWords, withheldWords } from "./wording";

type Block = string | false | null | undefined;

/** A lone carriage return ends a line in Markdown too. */
const harmless = (text: string): string => plain(text.replace(/\r\n?/g, "\n"));

const ticksOver = (text: string, least: number): string =>
  "`".repeat((text.match(/`+/g) ?? []).reduce((longest, { length }) => Math.max(longest, length + 1), least));

/** GitHub makes a link or a mention of these, however they are escaped. */
const LINKS_ITSELF = /:\/\/|www\.|@|#\d/i;

export function inline(text: string): string {
  const words = harmless(text)
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const ticks = ticksOver(word, 1);
      return LINKS_ITSELF.test(word) ? `${ticks} ${word} ${ticks}` : word.replace(/[\\`*_[\]<>&|~$#]/g, "\\$&");
    });
  return words.join(" ").replace(/^[-+=]|(?<=^\d+)[.)]/, "\\$&");
}

export function fenced(text: string): string {
  const fence = ticksOver(text, 3);
  return `${fence}text\n${harmless(text).trimEnd()}\n${fence}`;
}

const bullets = (lines: string[]): Block => lines.length > 0 && lines.map((line) => `- ${inline(line)}`).join("\n");
const section = (title: string, blocks: Block[]): Block[] =>
  blocks.some(Boolean) ? [`## ${inline(title)}`, ...blocks] : [];

const labelled = (label: string, content: Excerpt | null | undefined, t: Translator): Block[] =>
  content?.text ? [`**${inline(label)}**`, fenced(content.cut ? `${content.text} ${t("kit.cut")}` : content.text)] : [];

const steps = (all: NextStep[]): Block[] =>
  all.flatMap(({ text, command }) => [inline(text), command && fenced(command)]);

type Statement = Pick<HermitEvidence["verdict"], "certainty"> & { evidence: { label: string }[] };

const basis = ({ certainty, evidence }: Statement, t: Translator): string =>
  `(${[t(`certainty.${certainty}`), ...evidence.map(({ label }) => label)].join("; ")})`;

const findingList = (findings: HermitEvidence["findings"] | CollieEvidence["findings"], t: Translator): Block =>
  bullets(findings.map((finding) => `${t(`severity.${finding.severity}`)}: ${finding.text} ${basis(finding, t)}`));

function callBlocks({ action, input, output, change }: FrozenTask["calls"][number], t: Translator): Block[] {
  const words = [effectWords(action, t), ...flagsOf(action, t).map(({ text }) => text), resultOf(action, t).text];
  const signs = { added: "+", removed: "-", same: " ", gap: "" };
  const diff = change && {
    ...change.diff,
    text: change.diff.lines.map(({ kind, text }) => signs[kind] + text).join("\n"),
  };
  return [
    `### ${inline([t.time(action.at), action.tool, ...words, action.receiptId].filter(present).join(" · "))}`,
    ...labelled(change?.path ?? t("actions.input"), diff ?? input, t),
    ...labelled("stdout", output?.stdout, t),
    ...labelled("stderr", output?.stderr, t),
    ...labelled(t("actions.output"), output?.result, t),
  ];
}

function taskBlocks({ exchange, calls, earlierCalls, integrity }: FrozenTask, t: Translator): Block[] {
  const { taskId, stage, channel, conversationId, askedAt, request, followUps, answer, reason } = exchange;
  const replied = answer && `${t("exchange.bot")} · ${t.dateTime(answer.at)} `;
  return section(`${t("column.task")} ${taskId}`, [
    inline(
      t.sentences(
        `${t(`outcome.${exchange.outcome}`)} · ${channel} ${conversationId}.`,
        stage && t("exchange.where", { where: t(`where.${stage}`) }),
        !answer?.text && reason,
      ),
    ),
    ...[{ at: askedAt, text: request }, ...followUps].flatMap(({ at, text }) =>
      labelled(`${t("exchange.user")} · ${t.dateTime(at)}`, text, t),
    ),
    ...(replied ? labelled(replied, answer.text ?? { text: t("exchange.notKept"), cut: false }, t) : []),
    inline(`${t("integrity.title")}: ${integrity.summary}`),
    bullets(integrity.problems.map(({ text }) => text)),
    earlierCalls > 0 && inline(t("incidents.earlierCalls", { count: earlierCalls })),
    ...calls.flatMap((call) => callBlocks(call, t)),
  ]);
}

const recordBlocks = (record: FrozenRecord, t: Translator): Block[] => [
  inline(
    [t.dateTime(record.at), recordWords(record), `PID ${record.pid ?? "?"}`, record.detail].filter(present).join(" · "),
  ),
  record.exception && fenced(record.exception.traceback || record.exception.message),
];

function logBlocks(log: FrozenLog, t: Translator): Block[] {
  const lines = log.lines.map(
    ({ gap, text, repeats }) => `${gap ? "⋯\n" : ""}${text}${repeats > 1 ? ` (×${repeats})` : ""}`,
  );
  return section(`logs/${log.file}`, [lines.length > 0 ? fenced(lines.join("\n")) : inline(sourceWords(log, t))]);
}

function attentionBlocks(
  { subject, code, title: named, text, nextSteps }: HermitEvidence["attention"][number],
  { adapter, verdict }: HermitEvidence,
  t: Translator,
): Block[] {
  const title = `### ${inline(named ?? `${t(`attention.kind.${subject.kind}`)}: ${subject.name ?? subject.id}`)}`;
  // The verdict has already said this of its own service.
  const isTold = subject.kind === "service" && subject.id === adapter && code === verdict.code;
  return isTold ? [] : [title, inline(text), ...steps(nextSteps)];
}

const jobBlocks = ({ name, runs }: HermitEvidence["jobs"][number], t: Translator): Block[] =>
  section(`${t("incidents.row.job")} · ${name}`, [
    runs.length === 0 && inline(t("incidents.job.noRuns")),
    bullets(
      runs.map(({ at, outcome, taskId, error, result }) =>
        [t.dateTime(at), t(`outcome.${outcome}`), taskId, error ?? result].filter(Boolean).join(" · "),
      ),
    ),
  ]);

function hermitBlocks(evidence: HermitEvidence, t: Translator): Block[] {
  const { verdict, readings, nextSteps, perspectives, findings, tasks, status, exits, logs } = evidence;
  const taskSections = withPlaces(tasks).flatMap(([task, place]) => {
    const added = evidence.addedTasks.find(({ index }) => index === place);
    return taskBlocks(task, t).toSpliced(1, 0, added && inline(t("incidents.added", { time: t.dateTime(added.at) })));
  });
  if (evidence.tasksOnly) return taskSections;
  return [
    ...section(`${t("nav.verdict")}: ${verdictName({ kind: "hermit", code: labelOf(verdict) }, t)}`, [
      inline(t.sentences(verdict.headline, verdict.detail, basis(verdict, t))),
      readings &&
        bullets(
          (["dead", "alive"] as const).map((state) =>
            t.sentences(t(`incidents.if.${state}`), readings[state].headline),
          ),
        ),
      bullets(
        (["process", "lifecycle", "work"] as const).map(
          (name) => `${t(`perspective.${name}`)}: ${perspectives[name].map(({ text }) => text).join(" · ")}`,
        ),
      ),
    ]),
    ...section(t("incidents.next"), steps(nextSteps)),
    ...section(
      t("attention.title"),
      evidence.attention.flatMap((item) => attentionBlocks(item, evidence, t)),
    ),
    ...section(t("incidents.findings"), [findingList(findings, t)]),
    ...evidence.jobs.flatMap((job) => jobBlocks(job, t)),
    ...taskSections,
    ...section(
      t("incidents.status"),
      status.record ? recordBlocks(status.record, t) : [inline(sourceWords(status, t))],
    ),
    ...section(
      t("incidents.exits"),
      exits.records.flatMap((record) => recordBlocks(record, t)),
    ),
    ...logs.flatMap((log) => logBlocks(log, t)),
  ];
}

type CollieItem = NonNullable<CollieEvidence["agents"][number]["conversations"]["shown"]>["items"][number];

function itemBlocks(item: CollieItem, t: Translator): Block[] {
  const label = (...words: (string | null)[]): string =>
    [...words, item.at && t.dateTime(item.at)].filter(Boolean).join(" · ");
  if (item.kind === "unanswered") return [`**${inline(label(item.kind, item.reason))}**`];
  if (item.kind !== "tool") return labelled(label(item.kind), item.text, t);
  const call = label(item.name, item.summary, item.status);
  return item.output.text ? labelled(call, item.output, t) : [`**${inline(call)}**`];
}

function collieBlocks({ verdict, findings, rows, agents, taps, log }: CollieEvidence, t: Translator): Block[] {
  const conversation = ({ name, conversations: { list, shown } }: CollieEvidence["agents"][number]): Block[] =>
    section(name, [
      bullets(
        list.flatMap(({ title, state, questions }) =>
          [title, state, ...questions.map((question) => question.title)].filter(present).join(" · "),
        ),
      ),
      ...(shown?.items ?? []).flatMap((item) => itemBlocks(item, t)),
    ]);
  return [
    ...section(t("nav.verdict"), [inline(`${verdict.text} ${basis(verdict, t)}`)]),
    ...section(t("incidents.next"), steps(verdict.steps)),
    ...section(
      t("incidents.findings"),
      findings.flatMap((finding) => [findingList([finding], t), ...steps(finding.steps)]),
    ),
    ...section(t("incidents.row.check"), [
      bullets(
        rows.map(
          ({ check, status, detail, remedy }) => `${status} · ${check}: ${detail}${remedy ? ` → ${remedy}` : ""}`,
        ),
      ),
    ]),
    ...agents.flatMap(conversation),
    ...section(t("incidents.row.tap"), [
      bullets(
        taps.map(({ at, agent, act, what, outcome }) =>
          [at && t.dateTime(at), agent, act, what, outcome].filter(Boolean).join(" · "),
        ),
      ),
    ]),
    ...section(t("incidents.row.line"), [log.lines.length > 0 && fenced(log.lines.map(({ text }) => text).join("\n"))]),
  ];
}

export function toMarkdown(incident: Incident): string {
  const t = createTranslator(incident.locale, incident.zone);
  const blocks = [
    `# ${inline(titleOf(incident, t))}`,
    incident.demo && `**${inline(t("incidents.demo"))}**`,
    bullets([...provenance(incident, t), withheldWords(incident, t)]),
    // An import's notes are no more trusted than its evidence.
    ...section(t("incidents.notes"), incident.notes.split(/\n+/).map(inline)),
    ...section(t("incidents.keyEvidence"), [
      bullets(
        pinnedRows(incident, t).map(
          ({ kind, at, text }) => `${t(`incidents.row.${kind}`)}${at ? ` ${t.dateTime(at)}` : ""}: ${text}`,
        ),
      ),
    ]),
    ...(incident.kind === "hermit" ? hermitBlocks(incident.evidence, t) : collieBlocks(incident.evidence, t)),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
