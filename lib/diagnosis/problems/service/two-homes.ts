import { cite, type Rule, say, timePhraseValue } from "../rule";

export const chatInTwoHomes: Rule = (c) =>
  c.sharedChats.map(({ home, conversationId, taskId, at }) => ({
    ...{ code: "chat-in-two-homes", severity: "note", certainty: "inferred", about: home },
    title: say("chat-in-two-homes.title", { home }),
    detail: say("chat-in-two-homes.detail", { time: timePhraseValue(at) }),
    evidence: [cite.chat(conversationId), cite.task({ taskId })],
  }));
