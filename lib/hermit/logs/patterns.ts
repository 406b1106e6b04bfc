// Patterns for the log lines that Hermit itself writes, in English and Chinese. Each adapter defines further patterns
// for its own chat platform.
import { HOUR, MINUTE, SECOND } from "@/lib/base/durations";
import type { LogPatterns } from "./marks";

/** Matches the start of a structlog line, such as `14:03:22 [error] `. The time is in UTC, and there is no date. */
export const STRUCTLOG_PREFIX = /^(\d\d):(\d\d):(\d\d) \[(\w+) *\] /;

const parseTwoDigits = (text: string, at: number): number => Number(text[at]) * 10 + Number(text[at + 1]);

/** The time with which a structlog line begins, in milliseconds since midnight. */
export const parseTimeOfDay = (text: string): number =>
  parseTwoDigits(text, 0) * HOUR + parseTwoDigits(text, 3) * MINUTE + parseTwoDigits(text, 6) * SECOND;

/** Matches the `info`-level structlog events that the console uses. All other `info` lines are skipped. */
export const INFO_EVENTS = String.raw`(?:scheduler_disabled|loading_plugin|mcp_server_connected|\w+_proactive_delivery_success|\w+_server_started)\b`;

/** Combines regexes into one that matches if any of them does, so that one test can reject an irrelevant line. */
export const combineLineStartPatterns = (patterns: RegExp[]): RegExp =>
  new RegExp(`^(?:${patterns.map(({ source }) => source.replace(/\(\?<\w+>/g, "(?:")).join("|")})`);

const structlogEvent = (pattern: string): RegExp => new RegExp(String.raw`^(?:\d\d:\d\d:\d\d \[\w+ *\] )?${pattern}`);
/** Builds a pattern that captures the structlog field `name` as `group`, and still matches if the field is absent. */
const structlogFieldPattern = (name: string, group: string): string =>
  String.raw`(?=.*?\b${name}=(?<${group}>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\S+)|)`;

/**
 * Matches the log event for a call to an MCP server whose process or session has ended. An empty `error` matches too,
 * because the error for a closed stream has no text.
 */
const MCP_DISCONNECTED_EVENT = "mcp_call_error(?= +error=(?: |''|'Connection closed'|'Session terminated'))";

/**
 * Matches the log event for an exception in a startup hook, such as the hook that starts the scheduler. Hermit 0.3
 * keeps running after this failure.
 */
const START_HOOK_FAILED_EVENT = "hook_handler_failed(?=.*\\bhook_event=serve_start\\b)";

/** The log events for failures of background work, which no user waits for. The chat continues unaffected. */
const BACKGROUND_FAILURE_EVENTS = [
  "memory_(?:save|checkpoint|json_parse)_failed|session_state_update_failed|image_analysis_failed",
  "session_end_consolidation_failed|consolidation_pass_error|lesson_persist_failed|pitfall_inversion_\\w+",
  // After the failures on the next line, a task continues with a simpler memory search or plainer progress text.
  "hybrid_retrieval_fallback|cross_encoder_rerank_failed|(?:progress_summarizer|approval_copy_formatter)_init_failed",
  "reaction_(?:failed|error)|trust_feedback\\.log_failed",
  "(?:sweep|flush) close_session error|Error sweeping idle \\w+ sessions|webhook_close_session_error|mcp_close_error",
  "hook_handler_failed(?=.*\\bhook_event=session_end\\b)",
  // Failures of work that Hermit starts by itself.
  "trigger_followup_failed|signal_consume_failed|patrol_(?:check_failed|loop_error)",
  "(?:metaloop|signal_to_spec|spec_backlog)_\\w+_(?:error|failed|fallback)",
].join("|");

export const HERMIT_LINES: LogPatterns = {
  preflight: /^Hermit (?:pre-start environment check|启动前环境自检)/,
  "preflight-failed": /^(?:Pre-start checks failed:|启动前检查未通过：)/,
  "usage-error": /^Usage: .*hermit/,
  "already-running":
    /^(?:Hermit serve is already running for '[^']*' \(|.{0,200}的 Hermit serve 已在运行（)PID (?<id>\d+)/,
  "stale-pid": /^(?:Found stale PID file for '[^']*' \(|.{0,200}的过期 PID 文件（)PID (?<id>\d+)/,
  "cycle-start": /^(?:Starting Hermit with|正在使用) '(?<id>[^']+)' adapter/,
  "adapter-start": /^Starting \w+ adapter \(/,
  reload: /^(?:Reloading Hermit|正在重新加载 Hermit|SIGHUP received)/,
  "stop-signal": /^SIGTERM received/,
  "session-closed": /^Closing idle \w+ session/,
  "model-error": structlogEvent(`(?:provider_call_error|stream_error) ${structlogFieldPattern("error", "detail")}`),
  "turn-limit": structlogEvent(`max_turns_exceeded ${structlogFieldPattern("max_turns", "id")}`),
  "job-failed": structlogEvent(
    String.raw`(?:scheduler_execute_error|\w+_proactive_delivery_(?:failure|exception)) (?=.*\bjob_id=(?<id>\w+))`,
  ),
  "scheduler-off": structlogEvent("scheduler_disabled\\b"),
  "push-failed": structlogEvent(
    String.raw`(?:\w+_proactive_delivery_(?:failure|exception)\b|\w+ adapter not active, skipping|Invalid telegram_chat_id)${structlogFieldPattern("error", "detail")}`,
  ),
  "push-sent": structlogEvent(String.raw`\w+_proactive_delivery_success\b(?!.*\bjob_id=\w)`),
  "webhook-failed": structlogEvent(`webhook_(?:dispatch_error|no_runner) ${structlogFieldPattern("route", "id")}`),
  "part-unset": structlogEvent(
    `(?:github_mcp_missing_token|plugin_variable_(?:required_)?missing|plugin_skipped_missing_required_vars) ${structlogFieldPattern("plugin", "id")}` +
      String.raw`(?=.*\b(?:variable=|missing=\[')(?<detail>\w+)|)`,
  ),
  "part-failed": structlogEvent(
    String.raw`(?:mcp_(?:(?:connect|startup|lifecycle|reload|config)_error|missing_(?:command|url)|unknown_transport)|plugin_entry_error|${MCP_DISCONNECTED_EVENT}|${START_HOOK_FAILED_EVENT})\b${structlogFieldPattern("(?:server|plugin|handler)", "id")}${structlogFieldPattern("error", "detail")}`,
  ),
  "tool-error": structlogEvent(
    String.raw`(?:mcp_call_error|tool_execution_error|final_summary_failed|image_store_from_feishu_failed|feishu_\w+ failed$)`,
  ),
  listening: structlogEvent(String.raw`(?<detail>\w+?)_server_started .*\bport=(?<id>\d+)`),
  "port-taken":
    /^(?:ERROR: +)?(?<detail>(?:\[Errno \d+\] error while attempting to bind on address |could not bind on any address out of \[)\('[^']*', (?<id>\d+).*)/,
  "thread-died": /^Exception in thread (?<id>[^\s:]+)/,
  "disk-full": /^[^│ ].*(?:No space left on device|database or disk is full)/,
  "background-failed": structlogEvent(
    String.raw`(?<id>${BACKGROUND_FAILURE_EVENTS})\b${structlogFieldPattern("(?:error|err)", "detail")}`,
  ),
  raised: /^[\w.]*(?:Error|Exception)(?::|$)/,
};

/** Matches two errors that a healthy Hermit 0.3 logs: a warning at each start, and a harmless bug after each job. */
export const HARMLESS_ERROR_PATTERN = structlogEvent(
  "(?:webhook_control_api_unauthenticated |hook_handler_failed .*CompetitionService\\.on_dispatch_result)",
);

/**
 * Finds which MCP server was being connected when an error ended all MCP connections. The error names no server, but
 * Rich (Hermit's traceback printer) lists the local variables. If `ready` is still unset, `spec` holds that server.
 */
export const CONNECTING_MCP_SERVER_PATTERN =
  /\bready = <threading\.Event at \w+: unset>.{0,600}?\bspec = McpServerSpec\([\s│]*name='([^']+)'/s;

/**
 * Patterns that recognise an error by its wording. They are needed for lines from Python's standard `logging` module,
 * which Hermit prints without a level.
 */
const UNSTRUCTURED_ERROR_PATTERNS = [
  /^(?:\[[^\]]{1,40}\] |[\d:,.TZ+-]{8,32} (?:- )?|[\w.]{1,60} - ){0,3}\[?(?:ERROR|CRITICAL|FATAL)\b/,
  /^[\d:,.TZ +-]{0,32}\[(?:error|critical|fatal) *\]/i,
  /^(?:fatal|failed|error|exception|unhandled|uncaught|cannot|could not|unable to|segmentation fault|panic)\b/i,
  /^\w[\w .-]{0,80}[ _](?:failed|failure|error|exception|crashed)\b/,
  /^\S+: .{0,200}(?:command not found|No such file or directory|No module named|Permission denied)/,
];

export function looksLikeError(text: string): boolean {
  const level = STRUCTLOG_PREFIX.exec(text)?.[4];
  return level
    ? ["error", "critical", "exception"].includes(level)
    : UNSTRUCTURED_ERROR_PATTERNS.some((error) => error.test(text));
}
