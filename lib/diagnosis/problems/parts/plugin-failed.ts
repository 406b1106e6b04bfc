import { loggedError, quoted, readableError, restart, say } from "../rule";
import { partRule } from "./part";

/** A plugin or an MCP server did not load, or an MCP server has closed its connection. */
export const pluginFailed = partRule("part-failed", (c, mark) => {
  const kind = /\bmcp_/.test(mark.text) ? "mcp" : "plugin";
  const what = mark.text.includes("mcp_call_error") ? "mcp-gone" : (`${kind}-failed` as const);
  const error = mark.detail ?? loggedError(mark);
  return [
    `${kind} ${mark.id ?? "servers"}`,
    {
      code: `${kind}-failed`,
      title: say(`${what}.title`, { name: mark.id ?? "none" }),
      detail: [say(`${kind}-failed.detail`), say("problem.error", { error: readableError(error) })],
      error: quoted(error, 2000),
      steps: [{ text: say("step.part") }, restart(c)],
    },
  ];
});
