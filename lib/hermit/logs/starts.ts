// Parses the settings that `hermit serve` prints to its log each time that it starts or reloads.
import { combineLineStartPatterns, HERMIT_LINES } from "./patterns";

const MAX_STARTS_KEPT = 200;

export interface LoggedServiceStart {
  /**
   * Whether serve started or reloaded. `logged` means that the log does not say, as in a file with only standard error.
   */
  kind: "start" | "reload" | "logged";
  /** True if this start found a stale PID file, left by a serve process that did not exit cleanly. */
  followsKill: boolean;
  /** The time on this start's first timed log line, in milliseconds since midnight UTC. */
  timeOfDay: number | null;
  /** The values in the startup banner, such as the provider and model. A reload prints no banner. */
  banner: Partial<Record<keyof typeof BANNER_LINE_PATTERNS, string>>;
  plugins: string[];
  mcpServers: string[];
  /** True if startup reached the step that starts the adapter, by which time all plugins and MCP servers are listed. */
  isComplete: boolean;
}

const bannerLinePattern = (label: string): RegExp => new RegExp(String.raw`^ {2}\[\S{2,8}\] (?:${label}): (.{1,200})`);

const BANNER_LINE_PATTERNS = {
  profile: bannerLinePattern("Profile|配置档"),
  provider: bannerLinePattern("Provider|提供方"),
  model: bannerLinePattern("Model|模型"),
  credentials: bannerLinePattern("(?:LLM|Codex|Codex OAuth) ?(?:auth|鉴权)"),
};

const PLUGIN_OR_MCP_LOADED_LINE =
  /^\S{8} \[info *\] (?:loading_plugin .*\bname=(\S{1,80})|mcp_server_connected .*?\bserver=(\S{1,80}))/;

const STARTUP_MARK_KINDS = ["preflight", "stale-pid", "reload", "cycle-start", "adapter-start"] as const;

const createLoggedStart = (kind: LoggedServiceStart["kind"], followsKill = false): LoggedServiceStart => ({
  ...{ kind, followsKill, timeOfDay: null, banner: {} },
  ...{ plugins: [], mcpServers: [], isComplete: false },
});

const ANY_STARTUP_LINE = combineLineStartPatterns([
  ...STARTUP_MARK_KINDS.map((step) => HERMIT_LINES[step] as RegExp),
  ...Object.values(BANNER_LINE_PATTERNS),
  PLUGIN_OR_MCP_LOADED_LINE,
]);

/** Returns `starts` (oldest first) updated with the information in one more log line. The input is not modified. */
export function applyStartupLine(
  starts: LoggedServiceStart[],
  text: string,
  timeOfDay: number | null,
): LoggedServiceStart[] {
  if (!ANY_STARTUP_LINE.test(text)) return starts;
  const last = starts.at(-1);
  const begin = (start: LoggedServiceStart): LoggedServiceStart[] => [...starts.slice(1 - MAX_STARTS_KEPT), start];
  const amend = (more: Partial<LoggedServiceStart>): LoggedServiceStart[] =>
    last ? starts.with(-1, { ...last, ...more }) : starts;
  const step = STARTUP_MARK_KINDS.find((one) => HERMIT_LINES[one]?.test(text));
  const isBlank = last && !last.isComplete && last.timeOfDay === null && Object.keys(last.banner).length === 0;
  if (step === "stale-pid") return begin(createLoggedStart("start", true));
  if (step === "preflight") return isBlank ? amend({ kind: "start" }) : begin(createLoggedStart("start"));
  if (step === "reload") return isBlank ? starts : begin(createLoggedStart("reload"));
  if (step) return amend({ isComplete: true });

  const [, plugin, server] = PLUGIN_OR_MCP_LOADED_LINE.exec(text) ?? [];
  if (server) return amend({ mcpServers: [...(last?.mcpServers ?? []), server].slice(0, MAX_STARTS_KEPT) });
  if (plugin && (!last || last.isComplete || last.plugins[0] === plugin))
    return begin({ ...createLoggedStart("logged"), timeOfDay, plugins: [plugin] });
  if (plugin)
    return amend({
      timeOfDay: last?.timeOfDay ?? timeOfDay,
      plugins: [...(last?.plugins ?? []), plugin].slice(0, MAX_STARTS_KEPT),
    });
  const said = Object.entries(BANNER_LINE_PATTERNS).flatMap(
    ([name, line]) =>
      line
        .exec(text)
        ?.slice(1)
        .map((value) => [name, value]) ?? [],
  );
  return last?.isComplete ? starts : amend({ banner: { ...last?.banner, ...Object.fromEntries(said) } });
}
