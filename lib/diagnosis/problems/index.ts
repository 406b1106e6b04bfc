import { modelGivesBadAnswers } from "./model/bad-answers";
import { modelFailing } from "./model/failing";
import { dispatcherStuck } from "./parts/dispatcher";
import { pluginFailed } from "./parts/plugin-failed";
import { portTaken } from "./parts/port-taken";
import { threadDied } from "./parts/thread-died";
import type { Rule } from "./problem";
import { taskRepeatsToolCall } from "./requests/call-loop";
import { jobsOverdue } from "./requests/job-overdue";
import { chatErrorLogProblems, messagesWithoutTask } from "./requests/no-task";
import { requestRanTwice } from "./requests/ran-twice";
import { chatRequestProblems, jobRunProblems } from "./requests/requests";
import { chatInBotLoop } from "./requests/runaway";
import { unsupportedMessagesSkipped } from "./requests/skipped";
import { answerCutByTokenLimit } from "./requests/token-limit";
import { webhookCallProblems } from "./requests/webhooks";
import { cannotVerifyProcess } from "./service/cannot-verify";
import { connectionLost, platformPollsFailed, socketReconnected, socketReconnecting } from "./service/connection-lost";
import { serviceCrashed } from "./service/crashed";
import { diskFull } from "./service/disk-full";
import { messagesDroppedWhileDown } from "./service/dropped-backlog";
import { earlierCrashesRule, earlierKillsRule } from "./service/earlier-exits";
import { killNotObservedRule, serviceKilled } from "./service/killed";
import { ledgerUnreadable } from "./service/ledger-unreadable";
import { remainingLoggedErrorsRule, unexplainedError } from "./service/logged-errors";
import { serviceNeverStarted } from "./service/never-started";
import { backgroundWorkFailuresRule, unhandledPlatformEventsRule } from "./service/noise";
import { processSuspended, stopOrReloadPending } from "./service/not-listening";
import { botStoppedOwnServiceRule } from "./service/own-signal";
import { unexpectedProcesses } from "./service/processes";
import { secretPostedInGroupChat } from "./service/secret-in-group";
import { platformRejectsBot, sendRefused } from "./service/sends-refused";
import { diedDuringStartup } from "./service/start-died";
import { startRefused } from "./service/start-refused";
import { serviceStarting } from "./service/starting";
import { repeatedStopsRule } from "./service/stop-loop";
import { downForUnknownReasonRule, serviceStopped } from "./service/stopped";
import { chatInTwoHomes } from "./service/two-homes";
import { incompleteEvidenceRule } from "./service/unread-evidence";

/** All diagnosis rules, in priority order. If two would report the same log line or task, the earlier one wins. */
export const RULES: Rule[] = [
  // The state of the service. Only one of these can apply.
  ...[
    cannotVerifyProcess,
    serviceNeverStarted,
    startRefused,
    serviceCrashed,
    serviceStopped,
    serviceKilled,
    downForUnknownReasonRule,
  ],
  ...[serviceStarting, ledgerUnreadable, connectionLost],
  // Faults that can make many requests fail.
  ...[
    processSuspended,
    stopOrReloadPending,
    diedDuringStartup,
    diskFull,
    platformRejectsBot,
    modelFailing,
    modelGivesBadAnswers,
    repeatedStopsRule,
  ],
  ...[dispatcherStuck, threadDied, portTaken, pluginFailed],
  // Single chats, jobs and webhooks that did not get their answer.
  ...[
    chatErrorLogProblems,
    chatRequestProblems,
    messagesWithoutTask,
    unsupportedMessagesSkipped,
    requestRanTwice,
    chatInBotLoop,
    jobsOverdue,
    jobRunProblems,
    webhookCallProblems,
  ],
  secretPostedInGroupChat,
  // Rules that report past events and background information.
  ...[
    botStoppedOwnServiceRule,
    unexpectedProcesses,
    killNotObservedRule,
    earlierKillsRule,
    earlierCrashesRule,
    socketReconnecting,
    socketReconnected,
    platformPollsFailed,
    messagesDroppedWhileDown,
    answerCutByTokenLimit,
    taskRepeatsToolCall,
    chatInTwoHomes,
    incompleteEvidenceRule,
  ],
  // Rules for the log lines that no earlier rule has explained.
  ...[
    unhandledPlatformEventsRule,
    backgroundWorkFailuresRule,
    sendRefused,
    unexplainedError,
    remainingLoggedErrorsRule,
  ],
];
