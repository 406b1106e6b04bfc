import { asString } from "@/lib/base/json";
import type { Adapter } from "../adapter";

const SDK_LOG_PREFIX = String.raw`^\[Lark\] \[(?<clock>[\d-]{10} [\d:]{8})[,.]\d+\] \[\w+\] `;

export const feishu: Adapter = {
  name: "feishu",
  idPrefix: "oc_",
  ids: { chat: /oc_\w{4,}/, user: /ou_\w{4,}|on_[0-9a-f]{16,}/, message: /om_\w{4,}/ },
  conversationId: /oc_[0-9a-f]{32}(?::ou_[0-9a-f]{32})?/,
  tags: ["feishu_msg_id", "feishu_chat_id"],
  logLines: {
    received:
      /^Received msg_id=(?<id>\S+) chat=(?<chat>\S+) (?:.*?\bsender=(?<sender>\S+) )?.*?\btext=(?<detail>.*?)(?: images=\d+)?$/,
    "unhandled-event": new RegExp(
      String.raw`(?:${SDK_LOG_PREFIX}|^)handle message failed, .*\berr: (?:callback )?processor not found, type: (?<detail>\S+)`,
    ),
    "socket-up": new RegExp(`${SDK_LOG_PREFIX}connected to `),
    "socket-down": new RegExp(
      `${SDK_LOG_PREFIX}(?:disconnected to |(?:receive message loop exit|ping failed), err: *(?<detail>.*))`,
    ),
    "socket-retry": new RegExp(
      `${SDK_LOG_PREFIX}(?:connect failed, err: *(?<detail>.*)|trying to reconnect|unable to connect to)`,
    ),
    "receiver-died":
      /^(?:Unhandled exception in Feishu WebSocket receive task|Feishu WebSocket loop exited unexpectedly)/,
    "send-failed": /^(?:(?:thread )?reply|send|send card|patch card) failed: code=(?<id>\w+)(?: msg=(?<detail>.*))?/,
    "send-trouble": /^(?:reply_card_return_id failed|patch card request failed|card reply failed)/,
    "message-dropped":
      /^Skipping unsupported Feishu message(?: msg_id=(?<id>\S+) chat=(?<chat>\S+) message_type=(?<detail>\S+))?/,
    "handling-failed": /^(?:Agent error for|Failed to enqueue Feishu ingress) chat_id=(?<chat>\S+)/,
  },
  harmless: /^(?:connect failed|ping failed|receive message loop exit), err:|^unable to connect to/,
  sdkPrefix: new RegExp(SDK_LOG_PREFIX),
  tokenRefused: /^ObtainAccessTokenException: .*?\bcode: (?<id>\w+), msg: ?(?<detail>.*)/,
  // The SDK reconnects after `ConnectionClosed`, so the real cause of a failure is the next exception in the traceback.
  handledError: /^ConnectionClosed/,
  refusals: {
    quota: /\b99991403\b/,
    token: /\b(?:9999166[13458]|99991671|1000[35]|1001[45])\b|app[_ ]?(?:id|secret).{0,20}invalid/i,
    scope: /\b(?:99991672|99991679|230006|230027)\b/,
    removed: /\b(?:230002|230013|230029|230034|232009|232011)\b/,
    muted: /\b(?:230018|230035|230053)\b/,
    flood: /\b(?:230020|99991400|11232|11233)\b/,
    audit: /\b(?:230022|230028)\b/,
    format: /\b(?:230001|230025|230099)\b/,
    recalled: /\b(?:230011|230019|230110|231003)\b/,
  },
  topics: {
    key: "feishu_task_topics",
    sentField: "completion_reply_sent",
    cardField: "root_message_id",
    read(topic) {
      const cardPosted = asString(topic.root_message_id) !== null;
      return {
        answerSent: typeof topic.completion_reply_sent === "boolean" ? topic.completion_reply_sent : null,
        cardPosted,
        approvalCardPosted: cardPosted && topic.card_mode === "approval",
        messageId: asString(topic.reply_to_message_id),
      };
    },
  },
};
