import { SECOND } from "@/lib/base/durations";
import type { Adapter } from "../adapter";

export const slack: Adapter = {
  name: "slack",
  idPrefix: "slack:",
  ids: { chat: /[CDG]0[A-Z0-9]{7,11}\b/, user: /[UW]0[A-Z0-9]{7,11}\b/ },
  tags: [],
  logLines: {
    "socket-up": /^(?:A new session \(\S+\) has been established|\S* ?Bolt app is running)/,
    "socket-down": /^(?:Received CLOSE event|The session \(\S+\) seems to be (?:already closed|stale))/,
    "socket-retry":
      /^Failed to (?:retrieve WSS URL|connect|check the current session|receive or enqueue a message|run message listeners)[: ]+(?<detail>.*)/,
    // `detail` captures the Slack event's type if there is one, otherwise the slash command or the request's type.
    "unhandled-event": /^Unhandled request \(\{(?:.*?'event': \{'type': |.*?'command': |'type': )'?(?<detail>[^',}]*)/,
    "handling-failed": /^Error handling Slack message channel=(?<chat>\S+) ts=(?<id>\S+)/,
  },
  // These errors are harmless, because Slack's SDK reconnects after them.
  harmless: /^(?:Failed to send a ping message|Failed to close the old session)/,
  refusals: {
    token: /\b(?:invalid_auth|not_authed|token_revoked|token_expired|account_inactive|not_allowed_token_type)\b/,
    scope: /\b(?:missing_scope|no_permission)\b/,
    removed: /\b(?:not_in_channel|channel_not_found|is_archived)\b/,
    muted: /\b(?:restricted_action\w*|messages_tab_disabled|ekm_access_denied)\b/,
    flood: /\b(?:rate_?limited|message_limit_exceeded)\b/,
    format: /\b(?:msg_too_long|msg_blocks_too_long|invalid_blocks\w*|no_text)\b/,
    recalled: /\b(?:thread_not_found|cannot_reply_to_message)\b/,
  },
  losesSlashCommands: true,
  sendsOnlyAtOnce: true,
  chargesApprover: true,
  reasonLine: /^The server responded with: .*?'error': '([^']+)'/,
  sendFrame: /\bin smart_reply\b|^slack_sdk\.errors\./m,
  token: /\bx(?:ox[abep]|app)-[\w-]{10,}/,
  sentAt: (ts) => Number(ts) * SECOND,
};
