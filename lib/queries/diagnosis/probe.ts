import { MINUTE } from "@/lib/base/durations";
import type { Finding } from "@/lib/base/findings";
import { valueOr } from "@/lib/base/source";
import type { Case } from "@/lib/diagnosis/case";
import { SENT_TIME_MARGIN, type SentMessageTrace, traceSentMessage } from "@/lib/diagnosis/probe";
import { adapterForConversation } from "@/lib/hermit/adapters";
import { buildExchangeLogContext, readExchanges } from "@/lib/hermit/exchanges";
import type { Home } from "@/lib/hermit/homes";
import { getIncomingMessagesInPeriod } from "@/lib/hermit/ledger/conversations";
import { readLedger } from "@/lib/hermit/ledger/open";
import { getFirstTaskTime, getTaskPage } from "@/lib/hermit/ledger/tasks";
import type { Translator } from "@/lib/i18n/translator";
import { createWordingContextForHome } from "../chat-names";
import { formatSentMessageFinding } from "./word-diagnosis";
import { listMessages } from "./work";

const MAX_ROWS_READ_NEAR_SENT_TIME = 200;

type ServiceMessageTrace = Omit<SentMessageTrace, "findings"> & { adapter: string; findings: Finding[] };

/**
 * Says how far a chat message that was sent at a given time got through the selected service. `others` gives the same
 * result for each of the home's other services.
 */
export type HomeMessageTrace = ServiceMessageTrace & { others: ServiceMessageTrace[] };

/**
 * Works out how far a chat message that was sent at the time `at` got through one service, from the evidence near then.
 */
function traceMessageInService(home: Home, c: Case, at: number, t: Translator): ServiceMessageTrace {
  const surroundings = readLedger(home, (ledger) => {
    const channel = c.adapter;
    // A message's log line has no time, so it is placed between the tasks around it. That needs the first task that
    // began after the message was sent, too.
    const to = (getFirstTaskTime(ledger, { channel, from: at + SENT_TIME_MARGIN }) ?? c.now) + SENT_TIME_MARGIN;
    const { rows } = getTaskPage(ledger, { channel, askedFor: true, to }, MAX_ROWS_READ_NEAR_SENT_TIME);
    const exchanges = readExchanges(ledger, rows, buildExchangeLogContext(c.now, c.logs));
    const chats = new Set(exchanges.map(({ conversationId }) => conversationId));
    return {
      exchanges,
      messages: listMessages(
        exchanges,
        getIncomingMessagesInPeriod(ledger, { to }, MAX_ROWS_READ_NEAR_SENT_TIME),
      ).filter(
        ({ conversationId }) => chats.has(conversationId) || adapterForConversation(conversationId)?.name === channel,
      ),
    };
  });
  const reader = createWordingContextForHome(home, { t, now: c.now });
  const result = traceSentMessage(c, at, valueOr(surroundings, null));
  return {
    ...result,
    adapter: c.adapter,
    findings: result.findings.map((found) => formatSentMessageFinding(found, reader)),
  };
}

export function traceMessageInHome(
  home: Home,
  [own, ...others]: [Case, ...Case[]],
  at: number,
  t: Translator,
): HomeMessageTrace {
  const isPast = at <= own.now + MINUTE;
  return {
    ...traceMessageInService(home, own, at, t),
    others: isPast ? others.map((c) => traceMessageInService(home, c, at, t)) : [],
  };
}
