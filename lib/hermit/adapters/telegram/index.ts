import type { Adapter } from "../adapter";

export const telegram: Adapter = {
  name: "telegram",
  idPrefix: "tg:",
  directChatUser: /^tg:(\d+)$/,
  tags: [],
  logLines: {
    "socket-up": /^Application started$/,
    "socket-retry": /^(?:Exception happened while polling for updates|Error while getting Updates(?:: (?<detail>.*))?)/,
    "receiver-died": /^(?:Network Retry Loop \(Polling Updates\): )?(?<detail>Invalid token)\b/,
    "handling-failed": /^Error handling Telegram message chat_id=(?<chat>\S+) message_id=(?<id>\S+)/,
  },
  // A formatting error is harmless: Hermit resends the answer as plain text, and logs another error if that fails too.
  harmless: /^(?:MarkdownV2 send failed, falling back|Rate limit hit after maximum)/,
  handledError: /^BadRequest: Can't parse entities/i,
  sendFrame: /\bin smart_reply\b|^telegram\.error\./m,
  refusals: {
    token: /\b(?:Unauthorized|Invalid ?Token)\b/i,
    removed: /bot was (?:kicked|blocked)|not a member|chat not found|user is deactivated|group chat was|ChatMigrated/i,
    muted: /not enough rights|have no rights|CHAT_WRITE_FORBIDDEN|CHAT_RESTRICTED|TOPIC_CLOSED/i,
    flood: /\bRetryAfter\b|Flood control/i,
    format: /message is too long|can't parse entities|text (?:is empty|must be non-empty)/i,
    recalled: /message (?:to be replied|to reply|thread) not found|replied message not found/i,
  },
  logsEachRetry: true,
  losesSlashCommands: true,
  sendsOnlyAtOnce: true,
  chargesApprover: true,
  handlesOneAtATime: true,
  dropsWaitingMessages: true,
  reloadEndsIt: true,
  stopError: /^This Application is still running/,
  // The lookahead excludes Feishu group conversation ids (`oc_…123456:ou_…`), which have the same shape as a token.
  token: /(?<!\d)\d{6,12}:(?!ou_)[\w-]{30,}/,
};
