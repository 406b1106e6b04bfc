// Lists what needs attention in all homes. The `status` command and `/api/status` return this as JSON.

import { links, withQuery } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { judge } from "@/lib/diagnosis/judge";
import { needsAttention, type Problem } from "@/lib/diagnosis/problems/problem";
import type { VerdictCode } from "@/lib/diagnosis/verdict";
import type { Home } from "@/lib/hermit/homes";
import { chooseAdapter, type ServiceScope } from "@/lib/hermit/scope";
import { explainError, Failure } from "@/lib/i18n/failure";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { setDismissal } from "@/lib/store/dismissals";
import { createWordingContextForHome } from "./chat-names";
import { problemId, shortDigest, type WordedProblem, wordProblem } from "./diagnosis/problems";
import { operatorStatedProcessState, readEvidence } from "./diagnosis/read-evidence";
import { formatVerdict } from "./diagnosis/word-diagnosis";

export interface StatusSummary {
  ok: boolean;
  services: { home: string; adapter: string; verdict: { code: VerdictCode; summary: string; troubled: boolean } }[];
  attention: WordedProblem[];
  dismissed: WordedProblem[];
  /** Notes about evidence that is missing or unreadable. Some faults cannot be detected without that evidence. */
  blindSpots: WordedProblem[];
}

const MISSING_EVIDENCE_CODES = [
  "no-log",
  "source-unreadable",
  "source-absent",
  "wal-missing",
  "window-cut",
  "schema-newer",
];

/** Formats the problems that need attention (all but notes), split by whether they are dismissed. */
function wordAttentionItems(
  problems: Problem[],
  home: Home,
  reader: PhraseTranslationContext,
): Pick<StatusSummary, "attention" | "dismissed"> {
  const worded = (dismissed: boolean): WordedProblem[] =>
    problems
      .filter((one) => needsAttention(one) && one.dismissed === dismissed)
      .map((one) => wordProblem(one, home, reader));
  return { attention: worded(false), dismissed: worded(true) };
}

type StatusQueryContext = Pick<ServiceScope, "now" | "stated" | "t">;

function judgeHome(home: Home, question: StatusQueryContext): ReturnType<typeof judge> {
  const adapter = chooseAdapter(home, undefined);
  return judge(
    readEvidence({ ...question, home, adapter, stated: operatorStatedProcessState({ ...question, home }, adapter) }),
  );
}

/** Builds the attention item for a home that cannot be read, so that the other homes can still be reported. */
export function unreadableHomeProblem(
  home: Home,
  adapter: string,
  error: unknown,
  t: StatusQueryContext["t"],
): WordedProblem {
  const code = error instanceof Failure && error.kind === "gone" ? "home-gone" : "home-unread";
  const text = oneLine(explainError(error, t), 590);
  return {
    id: problemId(home, `service:${adapter}`),
    code,
    home: home.path,
    adapter: null,
    ...{ severity: "down", certainty: "recorded", since: null, until: null, error: null, detail: text, text },
    title: t(`${code}.title`),
    subject: { kind: "service", id: adapter, name: home.name },
    nextSteps: [{ text: t("step.checkHome") }],
    evidence: [{ label: home.path, href: withQuery(links.verdict, { home: home.name }) }],
    under: null,
    revision: code,
  };
}

function readHomeStatus(home: Home, question: StatusQueryContext): Omit<StatusSummary, "ok"> {
  try {
    const { adapter, verdict, others, problems } = judgeHome(home, question);
    const reader = createWordingContextForHome(home, question);
    const services = [{ adapter, verdict }, ...others].map((service) => {
      const { code, summary, troubled = false } = formatVerdict(service.verdict, reader);
      return { home: home.path, adapter: service.adapter, verdict: { code, summary, troubled } };
    });
    const blindSpots = problems
      .filter(({ code }) => MISSING_EVIDENCE_CODES.includes(code))
      .map((one) => wordProblem(one, home, reader));
    return { services, blindSpots, ...wordAttentionItems(problems, home, reader) };
  } catch (error) {
    return {
      services: [],
      attention: [unreadableHomeProblem(home, chooseAdapter(home, undefined), error, question.t)],
      dismissed: [],
      blindSpots: [],
    };
  }
}

export function readStatus(homes: Home[], question: StatusQueryContext): StatusSummary {
  const each = homes.map((home) => readHomeStatus(home, question));
  const attention = each.flatMap((status) => status.attention);
  return {
    ok: attention.length === 0,
    services: each.flatMap(({ services }) => services),
    attention,
    dismissed: each.flatMap(({ dismissed }) => dismissed),
    blindSpots: each.flatMap(({ blindSpots }) => blindSpots),
  };
}

/**
 * Dismisses a problem and the problems that it caused, or undoes the dismissal if `revision` is null. `revision`
 * identifies the version of the problem that the operator saw. If the problem has changed since, nothing is dismissed.
 */
export function dismissAttentionItem(scope: ServiceScope, id: string, revision: string | null): void {
  const { problems: attention } = judge(readEvidence(scope));
  const item = attention.find(({ key }) => problemId(scope.home, key) === id);
  if (!item || (revision !== null && revision !== shortDigest(item.revision))) return;
  for (const one of attention.filter(({ key, cause }) => key === item.key || cause === item.key))
    setDismissal(scope.home, one.key, revision && one.revision);
}
