import { uniq } from "es-toolkit";
import { canonicalId } from "@/lib/base/ids";
import { valueOr } from "@/lib/base/source";
import { buildHomeCases, type Case } from "@/lib/diagnosis/case";
import { formatSendRefusal } from "@/lib/diagnosis/errors";
import type { HomeEvidence } from "@/lib/diagnosis/evidence";
import { judge, type UntranslatedDiagnosis } from "@/lib/diagnosis/judge";
import { getEventsBySeq, getLedgerEventSeqRange } from "@/lib/hermit/ledger/events";
import { getSchemaVersion, type Ledger, readLedger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { readEvidence } from "@/lib/queries/diagnosis/read-evidence";
import { createOutcomeJudge } from "@/lib/queries/outcomes";
import type { TextToScan } from "@/lib/redaction/redact";
import { captureChatDisplayNames, captureDiagnosis, listCitations } from "./capture-diagnosis";
import { captureLog, toReadState } from "./capture-logs";
import { captureEnvironment, findMainProblem, type MainProblem } from "./capture-problem";
import { captureTasks, withoutOtherChats } from "./capture-tasks";
import { withoutUnmentionedChats } from "./copied-fix";
import type { HermitEvidence, Incident, StoredTask } from "./format/incident";
import { freezeIncident } from "./freeze";
import { TASKS_ONLY_VERDICT_CODE } from "./heading";
import { problemReferenceForOccurrence } from "./tracking";

export const MAX_TASKS_PER_INCIDENT = 100;
const MAX_CAPTURED_EXIT_RECORDS = 10;
/**
 * The log quotes the start of recent requests, which may cut a secret in two. Redaction reads `length` characters of
 * the newest `count` requests to find the whole secret.
 */
const REQUEST_SECRET_SCAN_LIMITS = { count: 100, length: 4000 };

type LedgerCapture = Pick<HermitEvidence["ledger"], "schema" | "position"> & { tasks: StoredTask[] };

export function readLedgerEventPosition(
  ledger: Ledger,
  seq = getLedgerEventSeqRange(ledger).last,
): LedgerCapture["position"] {
  const event = getEventsBySeq(ledger, [seq]).get(seq);
  return event ? { seq, eventId: event.id } : null;
}

/** Converts the scheduled jobs with these ids, and their recent runs, to the form that an incident stores. */
const captureJobs = ({ jobs }: Case, ids: string[]): HermitEvidence["jobs"] =>
  jobs
    .filter(({ id }) => ids.includes(id))
    .map((job) => ({
      ...job,
      runs: job.runs.map(({ askedAt, outcome, hasTask, taskId, reason, answer }) => {
        const { refusal } = answer?.delivery ?? {};
        const result = outcome === "failed" ? null : (answer?.text?.text ?? null);
        return {
          at: askedAt,
          outcome,
          taskId: hasTask ? taskId : null,
          result,
          error: refusal ? formatSendRefusal(refusal) : reason,
        };
      }),
    }));

function captureLedger(
  ledger: Ledger,
  ids: string[],
  scope: ServiceScope,
  c: Case,
  context: TextToScan[],
): LedgerCapture {
  const judge = createOutcomeJudge(
    scope,
    c.services,
    c.services.flatMap(({ logs }) => logs),
  );
  const tasks = captureTasks(ledger, judge.tasks(ledger, getTasksById(ledger, ids)), {
    zone: scope.t.zone,
    judge,
    context,
  });
  return { schema: getSchemaVersion(ledger), position: readLedgerEventPosition(ledger), tasks };
}

/**
 * The evidence that a restart of serve would overwrite: status, process and logs. It can be sent to a child process.
 */
export interface VolatileEvidence {
  evidence: HomeEvidence;
  logs: HermitEvidence["logs"];
  /** Text that is not stored, but is searched for secrets. See `redactIncident`. */
  context: string[];
  /** The names of the faults that triggered an automatic capture. */
  faults?: string[];
}

export function readVolatileEvidence(scope: ServiceScope, evidence = readEvidence(scope)): VolatileEvidence {
  const cases = buildHomeCases(evidence);
  const [c] = cases;
  const lines = listCitations(judge(evidence, cases)).filter((one) => one.kind === "line");
  const citedIn = (log: string): number[] => lines.filter(({ file }) => file === log).map(({ offset }) => offset);
  const context = c.tasks
    .slice(0, REQUEST_SECRET_SCAN_LIMITS.count)
    .map(({ request }) => request.text.slice(0, REQUEST_SECRET_SCAN_LIMITS.length));
  // Also capture another adapter's log if the diagnosis cites a line of that log.
  const otherLogs = evidence.others.flatMap(({ logs }) => logs.filter(({ file }) => citedIn(file).length > 0));
  const logs = [...c.logs, ...otherLogs].map((log) => captureLog(log, citedIn(log.file), context));
  return { evidence, logs, context };
}

type CapturedEvidence = Omit<HermitEvidence, "home" | "copiedFrom" | "adapter" | "now" | "addedTasks" | "environment">;

/** Captures only the given tasks. The diagnosis, logs and tracebacks are omitted, as they could quote other chats. */
function captureTasksOnly(scope: ServiceScope, c: Case, ids: string[], context: TextToScan[]): CapturedEvidence {
  function read(ledger: Ledger): LedgerCapture {
    const work = captureLedger(ledger, ids, scope, c, context);
    return { ...work, tasks: work.tasks.map((task) => withoutOtherChats(ledger, task)) };
  }
  const work = readLedgerOrThrow(scope.home, read, null);
  if (work?.tasks.length !== ids.length) throw new Failure("not-found", "error.notFound", { id: ids.join(", ") });
  const { tasks, ...ledger } = work;
  const chats = uniq(tasks.map(({ exchange }) => exchange.conversationId));
  const notKept = { state: "ok", cause: null } as const;
  return {
    tasksOnly: true,
    ledger: { state: "ok", cause: null, ...ledger },
    ...{ tasks, chats, chatNames: captureChatDisplayNames(chats, scope) },
    verdict: { code: TASKS_ONLY_VERDICT_CODE, certainty: "recorded", headline: "", detail: "", evidence: [] },
    ...{ problem: null, readings: null, nextSteps: [], findings: [], attention: [] },
    perspectives: { process: [], lifecycle: [], work: [] },
    process: { state: "unverifiable", stated: false, pid: null },
    ...{ status: { ...notKept, record: null }, exits: { ...notKept, records: [], earlier: 0 }, logs: [], jobs: [] },
  };
}

/** Captures the diagnosis, the service's files, the last task, the last answered task, and every cited task and job. */
function captureService(
  scope: ServiceScope,
  c: Case,
  judgement: UntranslatedDiagnosis,
  main: MainProblem | null,
  logs: VolatileEvidence["logs"],
  context: TextToScan[],
): CapturedEvidence {
  const citations = listCitations(judgement);
  const citedIds = (kind: "task" | "job"): string[] => citations.flatMap((one) => (one.kind === kind ? one.id : []));
  const jobs = captureJobs(c, citedIds("job"));
  const cited = [...citedIds("task"), ...jobs.flatMap(({ runs }) => runs[0]?.taskId ?? [])];
  const usual = [c.lastTask, c.lastReply, c.lastDelivered].flatMap((exchange) => exchange?.taskId ?? []);
  const ids = uniq([...usual, ...cited]).slice(0, MAX_TASKS_PER_INCIDENT);
  // An unreadable ledger does not fail the capture: that state is evidence too.
  const work = readLedger(scope.home, (opened) => captureLedger(opened, ids, scope, c, context));
  const { tasks, ...ledger } = valueOr(work, { tasks: [], schema: null, position: null });

  const { process } = judgement;
  const exits = valueOr(c.history, null)?.records.toReversed() ?? [];
  return {
    tasksOnly: false,
    ledger: { ...toReadState(work), ...ledger },
    process: {
      state: process.state,
      stated: process.basis === "stated",
      pid: process.serve?.pid ?? process.recordedPid,
    },
    status: { ...toReadState(c.status), record: valueOr(c.status, null) },
    exits: {
      ...toReadState(c.history),
      records: exits.slice(0, MAX_CAPTURED_EXIT_RECORDS),
      earlier: Math.max(0, exits.length - MAX_CAPTURED_EXIT_RECORDS),
    },
    logs,
    tasks,
    jobs,
    ...captureDiagnosis(judgement, main, { adapter: c.adapter, tasks, jobs, logs }, scope),
  };
}

function assertTasksExist({ home }: ServiceScope, ids: string[]): void {
  const found: string[] = readLedgerOrThrow(home, (ledger) => getTasksById(ledger, ids).map(({ id }) => id), []);
  const missing = ids.find((id) => !found.includes(id));
  if (missing !== undefined) throw new Failure("not-found", "error.notFound", { id: missing });
}

/** Captures an incident of the given tasks or, if `taskIds` is empty, of the service's current state. */
export async function captureIncident(
  scope: ServiceScope,
  taskIds: string[],
  perishable?: VolatileEvidence,
): Promise<Incident> {
  const asked = uniq(taskIds.map(canonicalId));
  if (asked.length > MAX_TASKS_PER_INCIDENT)
    throw new Failure("too-large", "incidents.error.tasks", { limit: MAX_TASKS_PER_INCIDENT });
  // Refuse an unknown task first, because reading the evidence can write to the store: it records leaked secrets.
  if (asked.length > 0) assertTasksExist(scope, asked);
  const read = perishable ?? readVolatileEvidence(scope);
  const context: TextToScan[] = [...read.context];
  const cases = buildHomeCases(read.evidence);
  const [c] = cases;
  const judgement = asked.length > 0 ? null : judge(read.evidence, cases);
  const main = judgement && findMainProblem(scope.home, cases, judgement, read.faults);
  const captured = judgement
    ? captureService(scope, c, judgement, main, read.logs, context)
    : captureTasksOnly(scope, c, asked, context);
  const { home, copiedFrom, adapter, now } = c;
  const evidence = { home, copiedFrom, adapter, now, addedTasks: [], environment: captureEnvironment(c), ...captured };
  const beside = {
    demo: scope.home.invented,
    fix: main?.fix,
    tracking: main && problemReferenceForOccurrence(main.occurrence, now),
  };
  const incident = await freezeIncident("hermit", evidence, scope.t, { context, homes: [scope.home], ...beside });
  return { ...incident, fix: withoutUnmentionedChats(incident.fix, incident) };
}
