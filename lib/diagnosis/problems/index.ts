import { badAnswers } from "./model/bad-answers";
import { modelFailing } from "./model/failing";
import { dispatcherStuck } from "./parts/dispatcher";
import { pluginFailed } from "./parts/plugin-failed";
import { portTaken } from "./parts/port-taken";
import { threadDied } from "./parts/thread-died";
import type { Rule } from "./problem";
import { callLoop } from "./requests/call-loop";
import { jobsOverdue } from "./requests/job-overdue";
import { chatErrors, messagesWithoutTask } from "./requests/no-task";
import { requestRanTwice } from "./requests/ran-twice";
import { chatRequestProblems, jobRunProblems } from "./requests/requests";
import { chatInBotLoop } from "./requests/runaway";
import { skippedMessages } from "./requests/skipped";
import { answerCutByTokenLimit } from "./requests/token-limit";
import { webhookCallProblems } from "./requests/webhooks";
import { cannotVerifyProcess } from "./service/cannot-verify";
import { connectionLost, failedPolls, socketReconnected, socketReconnecting } from "./service/connection-lost";
import { serviceCrashed } from "./service/crashed";
import { diskFull } from "./service/disk-full";
import { messagesDroppedWhileDown } from "./service/dropped-backlog";
import { earlierCrashes, earlierKills } from "./service/earlier-exits";
import { deathNotObserved, serviceKilled } from "./service/killed";
import { ledgerUnreadable } from "./service/ledger-unreadable";
import { otherErrors, unexplainedError } from "./service/logged-errors";
import { neverStarted } from "./service/never-started";
import { backgroundFailures, unhandledEvents } from "./service/noise";
import { processSuspended, stopOrReloadPending } from "./service/not-listening";
import { signalledByBotToolCall } from "./service/own-signal";
import { unexpectedProcesses } from "./service/processes";
import { secretPostedInGroupChat } from "./service/secret-in-group";
import { platformRejectsBot, sendRefused } from "./service/sends-refused";
import { diedDuringStartup } from "./service/start-died";
import { startRefused } from "./service/start-refused";
import { serviceStarting } from "./service/starting";
import { stopLoop } from "./service/stop-loop";
import { exitUnknown, serviceStopped } from "./service/stopped";
import { chatInTwoHomes } from "./service/two-homes";
import { unreadEvidence } from "./service/unread-evidence";

/** All diagnosis rules, in priority order. If two would report the same log line or task, the earlier one wins. */
export const RULES: Rule[] = [
  // The state of the service. Only one of these can apply.
  ...[cannotVerifyProcess, neverStarted, startRefused, serviceCrashed, serviceStopped, serviceKilled, exitUnknown],
  ...[serviceStarting, ledgerUnreadable, connectionLost],
  // Faults that can make many requests fail.
  ...[
    processSuspended,
    stopOrReloadPending,
    diedDuringStartup,
    diskFull,
    platformRejectsBot,
    modelFailing,
    badAnswers,
    stopLoop,
  ],
  ...[dispatcherStuck, threadDied, portTaken, pluginFailed],
  // Single chats, jobs and webhooks that did not get their answer.
  ...[
    chatErrors,
    chatRequestProblems,
    messagesWithoutTask,
    skippedMessages,
    requestRanTwice,
    chatInBotLoop,
    jobsOverdue,
    jobRunProblems,
    webhookCallProblems,
  ],
  secretPostedInGroupChat,
  // Rules that report past events and background information.
  ...[
    signalledByBotToolCall,
    unexpectedProcesses,
    deathNotObserved,
    earlierKills,
    earlierCrashes,
    socketReconnecting,
    socketReconnected,
    failedPolls,
    messagesDroppedWhileDown,
    answerCutByTokenLimit,
    callLoop,
    chatInTwoHomes,
    unreadEvidence,
  ],
  // Rules for the log lines that no earlier rule has explained.
  ...[unhandledEvents, backgroundFailures, sendRefused, unexplainedError, otherErrors],
];
