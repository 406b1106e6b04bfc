// A judgement as an incident keeps it: worded, with citations that lead to the incident's own rows.
import { unique } from "@/lib/base/collections";
import type { Citation } from "@/lib/base/findings";
import type { Cited } from "@/lib/diagnosis/cite";
import type { Judgement } from "@/lib/diagnosis/judge";
import type { Problem, ProblemSeverity } from "@/lib/diagnosis/problems/problem";
import { keepsEvidenceFirst } from "@/lib/diagnosis/verdict";
import { adapterOf } from "@/lib/hermit/adapters";
import { lifecycleFiles } from "@/lib/hermit/layout";
import { chatOf } from "@/lib/hermit/markup";
import type { Scope } from "@/lib/hermit/scope";
import type { Quotation } from "@/lib/i18n/phrase";
import { chatLabels, chatNames } from "@/lib/queries/chat-names";
import { listProblems, wordProblem } from "@/lib/queries/diagnosis/problems";
import { wordCitation, wordDiagnosis } from "@/lib/queries/diagnosis/wording";
import type { HermitEvidence } from "./format/incident";
import { anchors } from "./rows";

const ITEMS_KEPT = 100;
/** How much of an error the rules read to find what to quote. */
const SOURCE_LENGTH = 2000;

type Held = Pick<HermitEvidence, "adapter" | "tasks" | "jobs" | "logs">;

/** The problems that the verdict does not tell. */
function otherProblems(judgement: Judgement): { open: Problem[]; notes: Problem[] } {
  const { open, notes } = listProblems(judgement);
  return { open: open.slice(0, ITEMS_KEPT), notes: notes.slice(0, ITEMS_KEPT) };
}

export function citationsOf(judgement: Judgement): Cited[] {
  const { verdict, readings } = judgement;
  const { open, notes } = otherProblems(judgement);
  return [verdict, ...Object.values(readings ?? {}), ...open, ...notes].flatMap(({ evidence }) => evidence);
}

/** The row that holds what is cited, if the incident has one. */
function rowOf(cited: Cited, { adapter, tasks, jobs, logs }: Held): string | null {
  const at = (index: number, anchor: (index: number) => string): string | null => (index === -1 ? null : anchor(index));
  switch (cited.kind) {
    case "process":
      return anchors.process;
    case "status":
    case "exits":
      return Object.values(lifecycleFiles(adapter)).includes(cited.file) ? anchors[cited.kind] : null;
    case "task":
      return at(
        tasks.findIndex(({ exchange }) => exchange.taskId === cited.id),
        anchors.task,
      );
    case "job":
      return at(
        jobs.findIndex(({ id }) => id === cited.id),
        anchors.job,
      );
    case "line": {
      const log = logs.findIndex(
        ({ file, lines }) => file === cited.file && lines.some(({ offset }) => offset === cited.offset),
      );
      return at(log, (index) => anchors.line(index, cited.offset));
    }
    default:
      return null;
  }
}

/** What these conversations are called, and the groups that they are in. A member has an entry only if given a name. */
export function chatLabelsFor(conversations: string[], { home, t }: Scope): HermitEvidence["chatNames"] {
  const [nameOf, labelOf] = [chatNames(home), chatLabels(home, t)];
  return unique(conversations.filter(adapterOf).flatMap((id) => [id, chatOf(id)])).flatMap((id) => {
    const name = id === chatOf(id) ? labelOf(id) : nameOf(id);
    return name === null ? [] : { id, name };
  });
}

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

export function captureDiagnosis(judgement: Judgement, held: Held, scope: Scope) {
  const { home, t } = scope;
  const { open, notes } = otherProblems(judgement);
  const [quotes, chats]: [string[], string[]] = [[], held.tasks.map(({ exchange }) => exchange.conversationId)];
  const commands: string[] = [];
  const excerpts = new Map<string, HermitEvidence["excerpts"][number]>();
  const nameOf = chatLabels(home, t);
  function chatName(id: string): string {
    chats.push(id);
    return nameOf(id);
  }
  const reader = { t, now: judgement.now, chatName };
  const rows = new Map(citationsOf(judgement).map((cited) => [wordCitation(cited, reader).label, rowOf(cited, held)]));
  const withRows = <T extends { evidence: Citation[] }>(statement: T) => ({
    ...statement,
    summary: undefined,
    evidence: statement.evidence.map(({ label }) => ({ label, row: rows.get(label) ?? null })),
  });

  /** `standIn` takes the place of each quoted message. */
  function worded(standIn?: string) {
    function quote({ quote, isMessage, isCommand, source }: Quotation): string {
      if (isMessage) quotes.push(quote);
      if (isCommand) commands.push(quote);
      if (source) {
        const excerpt = { text: quote, source: source.slice(0, SOURCE_LENGTH) };
        excerpts.set(JSON.stringify(excerpt), excerpt);
      }
      return (isMessage && standIn) || quote;
    }
    const { verdict, readings, nextSteps, findings, perspectives } = wordDiagnosis(
      { ...judgement, problems: notes },
      { ...reader, quote },
    );
    const attention = open.map((problem) => wordProblem({ ...problem, error: null }, home, { ...reader, quote }));
    const places = new Map(attention.map(({ id }, index) => [id, index]));
    return {
      verdict: withRows(verdict),
      readings: readings && { dead: withRows(readings.dead), alive: withRows(readings.alive) },
      nextSteps: nextSteps.slice(keepsEvidenceFirst(verdict) ? 1 : 0),
      findings: findings.map(withRows),
      perspectives,
      attention: attention.map(({ title, detail, severity, code, subject, nextSteps, evidence, ...item }) => ({
        ...withRows({ title, text: detail, code, subject, nextSteps, evidence }),
        severity: severity as Exclude<ProblemSeverity, "note">,
        since: item.since === null ? null : Date.parse(item.since),
        under: places.get(item.under ?? "") ?? null,
      })),
    };
  }
  const whole = worded();
  const shortened = stringsIn(worded(t("incidents.leftOut")));
  const rewordings = stringsIn(whole)
    .map((text, index) => ({ text, withoutMessages: shortened[index] ?? "" }))
    .filter(({ text, withoutMessages }) => text !== withoutMessages);
  return {
    ...whole,
    rewordings,
    quotes: unique(quotes),
    quotedCommands: unique(commands),
    excerpts: [...excerpts.values()],
    chats: unique(chats),
    chatNames: chatLabelsFor(chats, scope),
  };
}
