// Converts a diagnosis to its stored form: in both languages, with citations that link to the incident's own rows.
import { uniq } from "es-toolkit";
import type { Citation } from "@/lib/base/findings";
import type { EvidenceRef } from "@/lib/diagnosis/cite";
import type { UntranslatedDiagnosis } from "@/lib/diagnosis/judge";
import type { Problem, ProblemSeverity } from "@/lib/diagnosis/problems/problem";
import { shouldSaveEvidenceFirst } from "@/lib/diagnosis/verdict";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { lifecycleFiles } from "@/lib/hermit/layout";
import { toChatId } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import { type PhraseTranslationContext, translatePhrase } from "@/lib/i18n/word";
import { createChatLabeller, createChatNameLookup } from "@/lib/queries/chat-names";
import { partitionProblems, wordProblem } from "@/lib/queries/diagnosis/problems";
import { formatCitation, wordDiagnosis } from "@/lib/queries/diagnosis/word-diagnosis";
import { nameAffectedChatsAndJobs } from "@/lib/queries/problems/problems";
import { buildBilingualPhrases } from "./capture-phrases";
import type { MainProblem } from "./capture-problem";
import type { HermitEvidence } from "./format/incident";
import { anchors } from "./rows";

const MAX_CAPTURED_PROBLEMS = 100;
const MAX_AFFECTED_SUBJECTS = 8;

type CitableEvidence = Pick<HermitEvidence, "adapter" | "tasks" | "jobs" | "logs">;

/** Returns the open problems and the note-level problems, except for the problem that the verdict describes. */
function listProblemsBesidesVerdict(judgement: UntranslatedDiagnosis): { open: Problem[]; notes: Problem[] } {
  const { open, notes } = partitionProblems(judgement);
  // The "not-watched" note is advice about the console, not evidence about Hermit, so it is dropped.
  const ofHermit = notes.filter(({ code }) => code !== "not-watched");
  return { open: open.slice(0, MAX_CAPTURED_PROBLEMS), notes: ofHermit.slice(0, MAX_CAPTURED_PROBLEMS) };
}

export function listCitations(judgement: UntranslatedDiagnosis): EvidenceRef[] {
  const { verdict, readings } = judgement;
  const { open, notes } = listProblemsBesidesVerdict(judgement);
  return [verdict, ...Object.values(readings ?? {}), ...open, ...notes].flatMap(({ evidence }) => evidence);
}

/** Returns the anchor of the incident's row that holds the cited evidence, or null if there is no such row. */
function findCitedRowAnchor(cited: EvidenceRef, { adapter, tasks, jobs, logs }: CitableEvidence): string | null {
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
        ({ file, period, lines }) =>
          file === cited.file && !period && lines.some(({ offset }) => offset === cited.offset),
      );
      return at(log, (index) => anchors.line(index, cited.offset));
    }
    default:
      return null;
  }
}

/**
 * Returns the display names of these conversations and of their group chats. A group member's conversation is included
 * only if it has been given a name.
 */
export function captureChatDisplayNames(
  conversations: string[],
  { home, t }: ServiceScope,
): HermitEvidence["chatNames"] {
  const lookUpChatName = createChatNameLookup(home);
  const ids = uniq(conversations.filter(adapterForConversation).flatMap((id) => [id, toChatId(id)]));
  return buildBilingualPhrases(t.zone, (inLanguage) => {
    const labelChat = createChatLabeller(home, inLanguage);
    return ids.flatMap((id) => {
      const name = id === toChatId(id) ? labelChat(id) : lookUpChatName(id);
      return name === null ? [] : { id, name };
    });
  });
}

type AttentionSeverity = Exclude<ProblemSeverity, "note">;

function translateMainProblem(
  { problem, occurrence }: MainProblem,
  { verdict }: UntranslatedDiagnosis,
  reader: PhraseTranslationContext,
) {
  const { since, mayBeShorter, affected, taskIds, adapter } = occurrence;
  return {
    ...{ since, mayBeShorter, adapter, affectedCount: affected.length, requests: taskIds.length },
    title: translatePhrase([problem.title], reader),
    isVerdict: problem.key === verdict.lead,
    severity: problem.severity as AttentionSeverity,
    affected: nameAffectedChatsAndJobs(affected.slice(0, MAX_AFFECTED_SUBJECTS), reader),
  };
}

export function captureDiagnosis(
  judgement: UntranslatedDiagnosis,
  main: MainProblem | null,
  held: CitableEvidence,
  scope: ServiceScope,
) {
  const { home } = scope;
  const { open, notes } = listProblemsBesidesVerdict(judgement);
  const chats = held.tasks.map(({ exchange }) => exchange.conversationId);
  const said = buildBilingualPhrases(scope.t.zone, (t, quote) => {
    const labelChat = createChatLabeller(home, t);
    function chatName(id: string): string {
      chats.push(id);
      return labelChat(id);
    }
    const reader = { t, now: judgement.now, chatName, quote };
    const rows = new Map(
      listCitations(judgement).map((cited) => [formatCitation(cited, reader).label, findCitedRowAnchor(cited, held)]),
    );
    const withRows = <T extends { evidence: Citation[] }>(statement: T) => ({
      ...statement,
      evidence: statement.evidence.map(({ label, name }) => ({ label, name, row: rows.get(label) ?? null })),
    });
    const { verdict, readings, nextSteps, findings, perspectives } = wordDiagnosis(
      { ...judgement, problems: notes },
      reader,
    );
    const attention = open.map((problem) => wordProblem({ ...problem, error: null }, home, reader));
    const places = new Map(attention.map(({ id }, index) => [id, index]));
    return {
      problem: main && translateMainProblem(main, judgement, reader),
      verdict: withRows(verdict),
      readings: readings && { dead: withRows(readings.dead), alive: withRows(readings.alive) },
      nextSteps: nextSteps.slice(shouldSaveEvidenceFirst(verdict) ? 1 : 0),
      findings: findings.map(withRows),
      perspectives,
      attention: attention.map((item, index) => ({
        ...withRows(item),
        text: item.detail,
        isMain: open[index] === main?.problem,
        severity: item.severity as AttentionSeverity,
        since: item.since === null ? null : Date.parse(item.since),
        under: places.get(item.under ?? "") ?? null,
      })),
    };
  });
  return { ...said, chats: uniq(chats), chatNames: captureChatDisplayNames(chats, scope) };
}
