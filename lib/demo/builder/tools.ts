// Simulates Hermit's three most used tools, and the decision that Hermit's policy makes on each call.
import path from "node:path";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import type { JsonObject } from "@/lib/base/json";
import { DEMO_WORKSPACE_PATH } from "./kernel";

export interface ToolInvocation {
  name: string;
  actionClass: string;
  input: JsonObject;
  /** The facts that Hermit derives from the tool's input, such as the file paths that the call affects. */
  derived: JsonObject;
  /** A Markdown preview of the call, for the person who is asked to approve it. */
  preview: string;
  output: unknown;
  prestate?: JsonObject;
}

export interface CommandResult {
  stdout?: string;
  stderr?: string;
  exitCode?: number;
  timedOut?: boolean;
}

/**
 * The patterns by which Hermit detects risky shell commands. They are plain substrings, so they miss some: for example,
 * `find -delete` matches none, and is treated as read-only.
 */
const RISKY_COMMAND_PATTERNS = {
  sudo: /sudo /,
  curl_pipe_sh: /curl.*\| sh/s,
  git_push: /git push/,
  deletes_files: /rm |trash /,
  writes_disk: />|tee |mv |cp |touch |mkdir /,
  network_access: /curl |wget |https?:\/\//,
};

export function buildBashInvocation(command: string, result: CommandResult): ToolInvocation {
  const { stdout = "", stderr = "", exitCode = 0, timedOut = false } = result;
  const flags = Object.fromEntries(
    Object.entries(RISKY_COMMAND_PATTERNS).map(([flag, sign]) => [flag, sign.test(command)]),
  );
  return {
    name: "bash",
    actionClass: "execute_command",
    input: { command },
    derived: { command_preview: command, command_flags: flags, target_paths: [], network_hosts: [] },
    preview: `# Command Preview\n\n\`\`\`bash\n${command}\n\`\`\``,
    output: { returncode: exitCode, stdout, stderr, timed_out: timedOut },
  };
}

export function buildReadFileInvocation(file: string): ToolInvocation {
  const derived = { target_paths: [path.posix.resolve(DEMO_WORKSPACE_PATH, file)] };
  return { name: "read_file", actionClass: "read_local", input: { path: file }, derived, preview: "", output: null };
}

export function buildWriteFileInvocation(file: string, before: string | null, after: string): ToolInvocation {
  const target = path.posix.resolve(DEMO_WORKSPACE_PATH, file);
  const [from, to] = [`${file} (current)`, `${file} (proposed)`];
  const format = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  const diff = createTwoFilesPatch(from, to, before ?? "", after, undefined, undefined, format);
  return {
    name: "write_file",
    actionClass: "write_local",
    input: { path: file, content: after },
    derived: { target_paths: [target] },
    preview: `# Write Preview\n\nPath: \`${file}\`\n\n\`\`\`diff\n${diff}\`\`\``,
    output: "ok",
    prestate: { tool_name: "write_file", path: target, existed: before !== null, content: before ?? "" },
  };
}

const POLICY_DECISIONS_BY_RULE = {
  readonly_tool: ["allow", "low", "The tool only reads."],
  readonly_shell: ["allow_with_receipt", "medium", "Nothing in the command looks like a change."],
  autonomous_auto_approve: ["allow_with_receipt", "high", "The profile runs this without asking."],
  workspace_mutation: ["preview_required", "high", "The write stays inside the workspace."],
  mutable_shell: ["approval_required", "critical", "The call changes things, so a person must approve it."],
  dangerous_shell: ["deny", "critical", "Policy forbids this kind of command."],
} as const;

export interface PolicyDecision extends JsonObject {
  verdict: string;
  risk_level: string;
  reason: string;
}

function choosePolicyRule(tool: ToolInvocation, asks: boolean, denies: boolean): keyof typeof POLICY_DECISIONS_BY_RULE {
  if (denies) return "dangerous_shell";
  if (asks) return "mutable_shell";
  if (tool.actionClass === "read_local") return "readonly_tool";
  if (tool.name !== "bash") return tool.prestate ? "workspace_mutation" : "autonomous_auto_approve";
  const flagged = Object.values(RISKY_COMMAND_PATTERNS).some((sign) => sign.test(String(tool.input.command)));
  return flagged ? "autonomous_auto_approve" : "readonly_shell";
}

export function policyDecisionFor(tool: ToolInvocation, asks: boolean, denies: boolean): PolicyDecision {
  const code = choosePolicyRule(tool, asks, denies);
  const [verdict, risk, reason] = POLICY_DECISIONS_BY_RULE[code];
  return {
    decision: verdict,
    verdict,
    action_class: tool.actionClass,
    risk_level: risk,
    reason,
    reasons: [{ code, message: reason, severity: denies ? "error" : asks ? "warning" : "info" }],
    obligations: { require_approval: asks, require_receipt: verdict !== "allow" && !denies },
    normalized_constraints: code === "readonly_shell" ? { shell_mode: "readonly" } : {},
  };
}
