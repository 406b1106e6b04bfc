// Anchors and URLs within the /collie page. Every citation in a Collie finding links to one of them.
import { links, withQuery } from "@/lib/base/links";

export const colliePageAnchors = {
  agent: (name: string): string => `agent-${name}`,
  check: (check: string): string => `check-${check.replace(":", "--")}`,
  chat: (name: string): string => `chat-${name}`,
  tap: (requestId: string): string => `tap-${requestId.replace(/\W/g, "-")}`,
  line: (index: number): string => `line-${index}`,
};

export const collieLinks = {
  at: (anchor: string): string => `${links.collie}#${anchor}`,
  conversation: (agent: string, conversation: string): string =>
    withQuery(`${links.collie}#${colliePageAnchors.chat(agent)}`, { agent, conversation }),
};
