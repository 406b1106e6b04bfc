import { formatErrorForDisplay, formatLoggedError, quotedText, restartStep, say } from "../rule";
import { createSubsystemRule } from "./part";

/** Reports a plugin or MCP server that failed to load, or an MCP server that closed its connection. */
export const pluginFailed = createSubsystemRule("part-failed", (c, mark) => {
  const kind = /\bmcp_/.test(mark.text) ? "mcp" : "plugin";
  const what = mark.text.includes("mcp_call_error") ? "mcp-gone" : (`${kind}-failed` as const);
  const error = mark.detail ?? formatLoggedError(mark);
  // Check whether the plugin failed only because it was never configured: the built-in GitHub plugin tries to connect
  // even without an access token. If the failure's log line has no server id, look for the server's name in the error
  // text, which includes the server's URL.
  const unset = c.allMarks.find(
    ({ kind, id }) => kind === "part-unset" && id !== null && (mark.id === null ? error.includes(id) : mark.id === id),
  );
  if (unset?.id) {
    const [title, detail] = [
      say("plugin-unset.title", { name: unset.id }),
      say("plugin-unset.detail", { name: unset.id }),
    ];
    return [
      `plugin ${unset.id}`,
      { code: "plugin-unset", severity: "note", title, detail, error: quotedText(error, 2000) },
    ];
  }
  return [
    `${kind} ${mark.id ?? "servers"}`,
    {
      code: `${kind}-failed`,
      title: say(`${what}.title`, { name: mark.id ?? "none" }),
      detail: [say(`${kind}-failed.detail`), say("problem.error", { error: formatErrorForDisplay(error) })],
      error: quotedText(error, 2000),
      steps: [{ text: say("step.part") }, restartStep(c)],
    },
  ];
});
