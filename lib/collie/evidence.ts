// Reads Collie's files and sends requests to its agents. The result contains no agent's bearer token.

import { groupBy, isPresent } from "@/lib/base/collections";
import { statOrNull } from "@/lib/base/files";
import { asArray, asJsonObject } from "@/lib/base/json";
import { Failure } from "@/lib/i18n/failure";
import { type CachedConversation, readCachedConversations } from "./cache";
import { createClient } from "./client";
import { type AgentConversations, readConversations } from "./conversations";
import type { FileDamage } from "./damage";
import {
  agentEntryFromSettings,
  agentSettingsFile,
  findIgnoredAgentSetting,
  type IgnoredAgentSetting,
  isDurableOnly,
} from "./durable-only";
import type { CollieFolders } from "./folders";
import { type AgentSettingsLoadState, getAgentSettingsLoadState } from "./loaded";
import { type CollieServerLog, readCollieServerLog } from "./log";
import { AgentResponseStore, deleteExpiredSavedReplies } from "./memory";
import type { Fault } from "./reasons";
import type { RequestKind } from "./request";
import { createTokenMasker, findBearerTokens, maskNestedStrings } from "./secrets";
import { MAX_CONFIG_FILE_BYTES, readConfigFile, readSettings } from "./settings";
import { checkSocketPath, collieUid, type PathCheck } from "./socket-path";
import { type SourcesFile, sourcesPath, validateSourcesFile } from "./sources";
import { StateFolderReader } from "./state-files";
import { type AgentConversationTranscript, buildTapsFromRecords, type PhoneTap, readTapRecords } from "./taps";
import { chooseTransport, type Transport } from "./transport";
import { type AgentStatus, parseAgentStatus, parseSingleLineText, parseWireTime } from "./wire";

const MAX_CONFIGURED_AGENTS = 200;

export interface CollieOptions {
  /** The path of the folder where the console saves agents' responses and the time of each request to a URL. */
  memory: string;
  /**
   * The kind of request to send to agents reached by URL: to all of them, or only to `agent`. If this is absent, no
   * request is sent to any URL.
   */
  send?: { subject: RequestKind; agent?: string };
  /** Send only the status request (hello), as `collie doctor` does. */
  helloOnly?: boolean;
  /** The conversation to show in full. */
  chosen?: { agent: string; conversation: string };
}

export interface AgentEvidence extends Omit<AgentConversations, "read"> {
  name: string;
  /** True if the agent is configured by the `COLLIE_DURABLE_*` settings, and not by an entry of `sources.json`. */
  durableOnly: boolean;
  /** The path of the file to edit to change this agent's settings. */
  file: string;
  transport: Transport;
  pathCheck: PathCheck | null;
  /** The agent's response to the status request (hello). Null if no request was sent. */
  answer: ({ at: number } & ({ hello: AgentStatus } | { fault: Fault })) | null;
  /** True if a request was sent to the agent's URL while this evidence was being read. */
  sent: boolean;
  /** The earliest time at which another request may be sent to the agent's URL. Null if one may be sent now. */
  closedUntil: number | null;
  notReadySince: number | null;
  loaded: AgentSettingsLoadState;
  /**
   * The questions to the user that were cancelled when the agent restarted, and that the agent then asked again under a
   * new id.
   */
  returned: { conversation: string; title: string }[];
  /** True if the agent has restarted since Collie wrote its newest cached conversation. */
  restartedUnread: boolean;
}

export interface CollieEvidence {
  folders: CollieFolders;
  now: number;
  sources: SourcesFile;
  agents: AgentEvidence[];
  log: CollieServerLog;
  taps: PhoneTap[];
  /**
   * This Collie's place in its crew, which is a group of linked Collie servers. `mode` is `lead` for the server that
   * the user's phone connects to, and `peer` for the others.
   */
  crew: { mode: string | null; leadRelease: string | null; build: string | null };
  /** Agents whose push notifications Collie has paused, and since when. */
  pausedPushes: { agent: string; at: number }[];
  damage: FileDamage[];
  unusedSetting: IgnoredAgentSetting | null;
}

const findQuestionsAskedAgain = (copies: CachedConversation[]): AgentEvidence["returned"] =>
  copies.flatMap(({ id, transcript }) =>
    [...groupBy(transcript?.questions ?? [], ({ toolCallId, id }) => toolCallId ?? ` ${id}`).values()].flatMap(
      (group) => {
        const again = group.at(-1);
        const reset = group.slice(0, -1).some(({ closed }) => closed?.by === "reset");
        return again && reset ? { conversation: id, title: again.title } : [];
      },
    ),
  );

export async function readCollieEvidence(folders: CollieFolders, options: CollieOptions): Promise<CollieEvidence> {
  const settings = readSettings(folders.config);
  const file = sourcesPath(folders.config);
  const sourcesFile = readConfigFile(file);
  const { sources, entries } = validateSourcesFile(file, sourcesFile, settings);
  if (
    entries.length > MAX_CONFIGURED_AGENTS ||
    (!sources.off && (statOrNull(file)?.size ?? 0) > MAX_CONFIG_FILE_BYTES)
  ) {
    throw new Failure("too-large", "collie.error.tooMany", { file, limit: MAX_CONFIGURED_AGENTS });
  }
  const mask = createTokenMasker([
    ...findBearerTokens(sourcesFile.text),
    ...entries.map(({ token }) => token).filter(isPresent),
    ...settings.tokens,
  ]);
  const settingsFile = agentSettingsFile(settings, folders.config);
  const configured = [
    ...(isDurableOnly(settings)
      ? [{ entry: agentEntryFromSettings(settings), durableOnly: true, file: settingsFile }]
      : []),
    ...entries.map((entry) => ({ entry, durableOnly: false, file })),
  ];
  deleteExpiredSavedReplies(options.memory);
  const uid = collieUid(folders);
  const state = new StateFolderReader(folders.state);

  // Finish every agent's status request before parsing any large file. Parsing blocks the event loop, which could make
  // a request time out.
  const [log, greeted] = await Promise.all([
    readCollieServerLog(folders),
    Promise.all(
      configured.map(async ({ entry, ...origin }) => {
        const transport = chooseTransport(entry);
        const pathCheck = transport.kind === "socket" && !transport.fault ? checkSocketPath(transport.path, uid) : null;
        const memory = new AgentResponseStore(options.memory, entry);
        const subject = (options.send?.agent ?? entry.name) === entry.name ? options.send?.subject : undefined;
        const client = pathCheck?.fault ? null : createClient(transport, entry.token, { uid, memory, subject, mask });
        const reply = await client?.ask("hello", "/hello");
        const answer = reply ? { at: reply.at, ...parseAgentStatus(reply) } : null;
        return { agent: { name: entry.name, ...origin, transport, pathCheck, answer }, client, memory };
      }),
    ),
  ]);
  const now = Date.now();
  const chosenConversation = (name: string) =>
    options.chosen?.agent === name ? options.chosen.conversation : undefined;
  const withCopies = greeted.map((one) => ({
    ...one,
    copies: readCachedConversations(state, one.agent, chosenConversation(one.agent.name)),
  }));

  const transcripts: AgentConversationTranscript[] = [];
  const agents = await Promise.all(
    withCopies.map(async ({ agent, client, memory, copies }): Promise<AgentEvidence> => {
      const hello = agent.answer && "hello" in agent.answer ? agent.answer.hello : null;
      const live = client && hello?.ready && !options.helloOnly ? { ask: client.ask, hello } : null;
      const { read, ...reading } = await readConversations(live, copies, chosenConversation(agent.name), now);
      const { list, shown } = reading.conversations;
      for (const { id, transcript } of copies) {
        if (transcript) transcripts.push({ agent: agent.name, paneId: id, transcript });
      }
      for (const { id, paneId, questions } of list) {
        const transcript = (id === shown?.id && read) || { questions, requestIds: new Set<string>() };
        transcripts.push({ agent: agent.name, paneId: paneId ?? id, transcript });
      }
      const epoch = copies[0]?.epoch;
      return {
        ...agent,
        sent: client?.sent ?? false,
        closedUntil: memory.closedUntil(),
        notReadySince: hello && memory.notReadySince(hello),
        loaded: getAgentSettingsLoadState(log, agent),
        ...reading,
        returned: findQuestionsAskedAgain(copies),
        restartedUnread: Boolean(hello && epoch && epoch !== hello.epoch),
      };
    }),
  );

  const names = agents.map(({ name }) => name);
  const crew = state.document("crew-runtime.json");
  const breakers = asArray(state.document("durable-asks.json").breakers).map(asJsonObject);
  const evidence: CollieEvidence = {
    folders,
    now,
    sources,
    agents,
    log,
    taps: buildTapsFromRecords(readTapRecords(state), transcripts, names, now),
    crew: {
      mode: parseSingleLineText(crew.mode),
      leadRelease: parseSingleLineText(crew.leadRelease),
      build: parseSingleLineText(crew.build),
    },
    pausedPushes: breakers.map(({ session, host, trippedAt }) => ({
      agent: parseSingleLineText(session) ?? parseSingleLineText(host) ?? "?",
      at: parseWireTime(trippedAt) ?? 0,
    })),
    damage: [...settings.damage, ...log.damage, ...state.damage],
    unusedSetting: findIgnoredAgentSetting(settings),
  };
  return maskNestedStrings(evidence, mask);
}
