import { type CollieOptions, readCollieEvidence } from "@/lib/collie/evidence";
import type { CollieFolders } from "@/lib/collie/folders";
import { judgeCollie, type UntranslatedCollieReport } from "@/lib/collie/report";
import { translateCollieReport } from "@/lib/collie/word-report";
import { ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";

/**
 * Selects a Collie agent, and optionally one of its conversations to show in full. An agent that is reached by URL is
 * contacted only if `send` allows it.
 */
export type CollieQuery = { agent?: string; conversation?: string } & Pick<CollieOptions, "send" | "helloOnly">;

/** Reads the Collie agents. `sent` in the result is true if a request was sent to the named agent's URL. */
export async function getCollieReport(
  folders: CollieFolders,
  { agent, conversation, ...options }: CollieQuery,
  t: Translator,
): Promise<ReturnType<typeof translateCollieReport> & { judged: UntranslatedCollieReport; sent: boolean }> {
  const chosen = agent && conversation ? { agent, conversation } : undefined;
  const evidence = await readCollieEvidence(folders, { ...options, memory: ensureConsoleSubfolder("collie"), chosen });
  const named = evidence.agents.find(({ name }) => name === agent);
  if (agent !== undefined && !named) throw new Failure("not-found", "error.notFound", { id: agent });
  // Report a conversation as not found only if the agent has just listed all of its conversations.
  const isListed = named?.conversations.listed && named.transport.kind === "socket";
  if (conversation && isListed && !named.conversations.chosen) {
    throw new Failure("not-found", "error.notFound", { id: conversation });
  }
  const judged = judgeCollie(evidence);
  return { ...translateCollieReport(judged, t), judged, sent: named?.sent ?? false };
}
