// Converts a home's state into the input of the policy that decides which notices to send.
import { currentRun, findRunEnd } from "@/lib/diagnosis/deaths";
import { isChatJobOrWebhook, SEVERITIES } from "@/lib/diagnosis/problems/problem";
import { problemId } from "@/lib/queries/diagnosis/problems";
import type { HomeState, ServiceState } from "./home";
import type { NoticePolicyInput, NoticePolicyService, OpenProblem } from "./policy/state";
import { FAULT_NOTICE_GRACE_PERIODS } from "./policy/timing";
import type { UnresolvedProblemItem } from "./reading";
import { findRecoveryTime } from "./recovery";

const serviceProblemKey = (adapter: string): string => `service:${adapter}`;

function toNoticePolicyService({ home, adapter, label, found }: ServiceState): NoticePolicyService {
  const c = found?.present.cases[0];
  const key = serviceProblemKey(adapter);
  return {
    ...{ adapter, key, id: problemId(home, key) },
    verdict: ["starting", "stuck-stopping"].includes(label) ? null : label,
    run: c ? currentRun(c) : null,
    findEnd: (run) => (c ? findRunEnd(c, run) : "running"),
    findRecovery: (problem) => (c ? findRecoveryTime(c, problem) : null),
  };
}

/**
 * Returns the key under which the notice policy tracks an attention item, which is normally its problem's key. A
 * pending stop uses the service's key, like the outage that follows it. `cannot-verify` gets a key of its own.
 */
function problemKeyFor({ problem, code, adapter }: UnresolvedProblemItem): string {
  if (!problem || code === "stop-pending") return serviceProblemKey(adapter);
  return code === "cannot-verify" ? `${problem.key}:${code}` : problem.key;
}

function findCauseProblemKey(
  { problem, code, adapter, under }: UnresolvedProblemItem,
  items: UnresolvedProblemItem[],
): string | null {
  const cause = items.find(({ id }) => id === under);
  // A problem gets no notice of its own if its cause gets one. But a cause of severity `risk` may be held for the daily
  // report, so ignore it here, or it would silence the notice about an unanswered request.
  if (cause) return cause.severity === "risk" ? null : problemKeyFor(cause);
  // If a request was cut off when `hermit serve` exited, its cause is the service's outage, even after a restart.
  return problem && code.endsWith("-cut-off") ? serviceProblemKey(adapter) : null;
}

function toOpenProblem(
  item: UnresolvedProblemItem,
  { found }: ServiceState,
  { items, readAt }: HomeState,
): OpenProblem {
  const { id, code, subject, adapter, severity, dismissed, revision, problem } = item;
  const key = problemKeyFor(item);
  const isNotRunning = key === serviceProblemKey(adapter) && (found?.present.cases[0].state ?? "down") === "down";
  // The console can never verify a process that runs in a container, so send no `cannot-verify` notice about one.
  const isStanding = code === "cannot-verify" && found?.evidence.process.basis === "container";
  const needsConnection =
    key === serviceProblemKey(adapter) && problem && !["ledger-unreadable", "wal-deleted"].includes(code);
  return {
    ...{ id, code, subject, adapter, severity, dismissed, revision, key },
    topic: problem && isChatJobOrWebhook(subject) ? problem.fingerprint : key,
    grace: isStanding ? null : isNotRunning ? FAULT_NOTICE_GRACE_PERIODS.notRunning : FAULT_NOTICE_GRACE_PERIODS.other,
    cause: findCauseProblemKey(item, items),
    closes: needsConnection ? "connected" : (problem?.closes ?? "unseen"),
    since: problem?.since ?? null,
    seenAt: (subject.kind === "chat" && problem?.lastAt) || readAt,
    cost: problem?.impact.length ?? 0,
  };
}

/**
 * Whether a "stopped" item is probably a restart in progress. A new `hermit serve` takes a while to load, and until it
 * records its start, the status file still says that the service stopped.
 */
const isRestarting = ({ code, problem }: UnresolvedProblemItem, { found }: ServiceState, now: number): boolean =>
  code === "stopped" &&
  !!found?.evidence.process.unlistedPids.length &&
  now - (problem?.since ?? 0) < FAULT_NOTICE_GRACE_PERIODS.other;

export function buildNoticePolicyInput(state: HomeState, now: number, muted: boolean): NoticePolicyInput {
  const problems = state.services.flatMap((service) =>
    service.items
      .filter((item) => !isRestarting(item, service, now))
      .map((item) => toOpenProblem(item, service, state)),
  );
  problems.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  return { now, muted, services: state.services.map(toNoticePolicyService), problems };
}
