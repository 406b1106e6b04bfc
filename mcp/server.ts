import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { explainError } from "@/lib/i18n/failure";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import { name, version } from "../package.json";
import { toRedactedToolResult, UNTRUSTED_DATA_WARNING } from "./result";
import { ArgumentError, type Session, type Tool } from "./tool";
import * as review from "./tools/review";
import * as search from "./tools/search";
import * as service from "./tools/service";
import * as work from "./tools/work";

const TOOLS: Record<string, Tool> = { ...service.tools, ...work.tools, ...search.tools, ...review.tools };

const INSTRUCTIONS = `Read-only evidence about Hermit chat bots. Begin with \`status\`, or with \`diagnose\` for a silent bot. Each \`href\` is a page of the console that shows the evidence. A suggested command is for the operator to run. ${UNTRUSTED_DATA_WARNING}`;

async function callTool(tool: Tool, input: { limit?: number }, session: Session): Promise<CallToolResult> {
  const { homes, t } = session;
  try {
    // If the result is too long, run the tool again with half the row limit. Simply cutting rows from the result would
    // make its `next` paging cursor skip them.
    for (let { limit } = input; ; limit = Math.ceil((limit ?? 0) / 2)) {
      const result = await toRedactedToolResult(
        await tool.run({ ...input, limit } as never, session),
        homes,
        (limit ?? 0) > 1,
      );
      if (result) return result;
    }
  } catch (error) {
    const text =
      error instanceof ArgumentError ? `${error.argument}: ${explainError(error.failure, t)}` : explainError(error, t);
    return { isError: true, content: [{ type: "text", text: await redactOutgoingValue(text, homes) }] };
  }
}

export async function serveOnStdio(homes: Session["homes"], t: Session["t"]): Promise<void> {
  const server = new McpServer({ name, version }, { instructions: INSTRUCTIONS });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  for (const [toolName, tool] of Object.entries(TOOLS)) {
    const config = { description: tool.description, inputSchema: tool.input, annotations };
    server.registerTool(toolName, config, (input) => callTool(tool, input, { homes, t }));
  }
  await server.connect(new StdioServerTransport());
}
