import { badAnswers } from "./model/bad-answers";
import { modelFailing } from "./model/failing";
import { dispatcher } from "./parts/dispatcher";
import { pluginFailed } from "./parts/plugin-failed";
import { portTaken } from "./parts/port-taken";
import { threadDied } from "./parts/thread-died";
import type { Rule } from "./problem";
import { callLoop } from "./requests/call-loop";
import { jobsOverdue } from "./requests/job-overdue";
import { chatErrors, messagesWithoutTask } from "./requests/no-task";
import { ranTwice } from "./requests/ran-twice";
import { chatRequests, jobRuns } from "./requests/requests";
import { runaway } from "./requests/runaway";
import { skippedMessages } from "./requests/skipped";
import { tokenLimit } from "./requests/token-limit";
import { webhookCalls } from "./requests/webhooks";
import { cannotVerify } from "./service/cannot-verify";
import { connectionLost, failedPolls, reconnected, reconnecting } from "./service/connection-lost";
import { crashed } from "./service/crashed";
import { diskFull } from "./service/disk-full";
import { droppedBacklog } from "./service/dropped-backlog";
import { earlierCrashes, earlierKills } from "./service/earlier-exits";
import { killed, notWatched } from "./service/killed";
import { ledgerUnreadable } from "./service/ledger-unreadable";
import { otherErrors, unexplainedError } from "./service/logged-errors";
import { neverStarted } from "./service/never-started";
import { backgroundFailures, unhandledEvents } from "./service/noise";
import { signalPending, suspended } from "./service/not-listening";
import { ownSignal } from "./service/own-signal";
import { otherProcesses } from "./service/processes";
import { secretInGroup } from "./service/secret-in-group";
import { botRefused, sendRefused } from "./service/sends-refused";
import { startDied } from "./service/start-died";
import { startRefused } from "./service/start-refused";
import { starting } from "./service/starting";
import { stopLoop } from "./service/stop-loop";
import { exitUnknown, stopped } from "./service/stopped";
import { chatInTwoHomes } from "./service/two-homes";
import { unreadEvidence } from "./service/unread-evidence";

/** All diagnosis rules, in priority order. If two would report the same log line or task, the earlier one wins. */
export const RULES: Rule[] = [
  // The state of the service. Only one of these can apply.
  ...[cannotVerify, neverStarted, startRefused, crashed, stopped, killed, exitUnknown],
  ...[starting, ledgerUnreadable, connectionLost],
  // Faults that can make many requests fail.
  ...[suspended, signalPending, startDied, diskFull, botRefused, modelFailing, badAnswers, stopLoop],
  ...[dispatcher, threadDied, portTaken, pluginFailed],
  // Single chats, jobs and webhooks that did not get their answer.
  ...[
    chatErrors,
    chatRequests,
    messagesWithoutTask,
    skippedMessages,
    ranTwice,
    runaway,
    jobsOverdue,
    jobRuns,
    webhookCalls,
  ],
  secretInGroup,
  // History and context.
  ...[
    ownSignal,
    otherProcesses,
    notWatched,
    earlierKills,
    earlierCrashes,
    reconnecting,
    reconnected,
    failedPolls,
    droppedBacklog,
    tokenLimit,
    callLoop,
    chatInTwoHomes,
    unreadEvidence,
  ],
  // Whatever is left in the log.
  ...[unhandledEvents, backgroundFailures, sendRefused, unexplainedError, otherErrors],
];
