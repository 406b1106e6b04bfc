// Whether Collie's running server (the bridge) has loaded an agent's settings, judged from its startup log.
import type { CollieServerLog, LogLine, ServerLogLineKind } from "./log";
import { listConnectionSettingFaults, type Transport } from "./transport";

export interface AgentSettingsLoadState {
  /**
   * `changed` means that the agent's settings were edited after Collie's server loaded them. `down` means that the
   * server is not running.
   */
  state: "loaded" | "changed" | "not-loaded" | "down" | "unknown";
  line: LogLine | null;
}

export const findLastLine = (log: CollieServerLog, mark: ServerLogLineKind): LogLine | null =>
  log.lines.findLast((line) => line.mark === mark) ?? null;

const isCollieServerDown = (log: CollieServerLog): boolean =>
  log.deadPid !== null || log.lines.some(({ mark }) => mark === "fatal" || mark === "stop");

/**
 * Whether an agent's current settings (`transport`) differ from those that Collie's server logged in `line` when it
 * started.
 */
function haveSettingsChangedSinceStart(line: string, transport: Transport): boolean {
  const socket = / private socket (.+)$/.exec(line)?.[1];
  const [, base, bytes] = / (https?:\/\/\S+) with a bearer token \((\d+) bytes\)/.exec(line) ?? [];
  if (socket) return transport.kind !== "socket" || transport.path.replace(/\s+/g, " ") !== socket;
  if (base) return transport.kind !== "url" || transport.base !== base || transport.tokenBytes !== Number(bytes);
  return /not started: |COLLIE_DURABLE_/.test(line) && listConnectionSettingFaults(transport).length === 0;
}

export function getAgentSettingsLoadState(
  log: CollieServerLog,
  agent: { name: string; durableOnly: boolean; transport: Transport },
): AgentSettingsLoadState {
  const boot = findLastLine(log, "boot");
  if (isCollieServerDown(log)) return { state: "down", line: findLastLine(log, "fatal") ?? findLastLine(log, "stop") };
  const line = agent.durableOnly
    ? /^durable\b/.test(boot?.subject ?? "") && boot
    : log.lines.find(({ mark, subject }) => mark === "entry" && subject === agent.name);
  if (line) return { state: haveSettingsChangedSinceStart(line.text, agent.transport) ? "changed" : "loaded", line };
  return { state: boot ? "not-loaded" : "unknown", line: boot };
}
