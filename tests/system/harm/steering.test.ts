// The pages, files and the CSV are in tests/browser/steering.spec.ts.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { expect, onTestFinished, test } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { postNotice, WEBHOOK_FORMATS } from "@/lib/monitor/notices/webhook";
import { receiver } from "../../lib/monitor/support";
import { MAIN } from "../../support/cli";
import { scratch } from "../../support/scratch";
import { homeFullOfSteering, RAW, SPELLED, STEERING } from "../../support/steering";

const allText = (value) => (value && typeof value === "object" ? Object.values(value).map(allText).join() : `${value}`);

function expectSpelledOut(value) {
  expect(allText(value)).not.toMatch(RAW);
  expect(allText(value)).toContain(SPELLED);
}

test.each(WEBHOOK_FORMATS)(
  "a notice in the %s format spells control characters out, in every field",
  async (format) => {
    const { url, bodies } = await receiver();
    const notice = { id: "1", event: "fault", at: "", text: STEERING, item: { subject: { name: STEERING } } };
    await postNotice({ webhook: new URL(url), webhookFormat: format }, notice, createTranslator("en", "UTC"));
    expectSpelledOut(bodies);
  },
);

test("so does a result over MCP", async () => {
  const client = new Client({ name: "test", version: "1" });
  const args = [MAIN, "mcp", "--home", homeFullOfSteering().path];
  const env = { HOME: scratch(), HERMIT_CONSOLE_DIR: scratch() };
  await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
  onTestFinished(() => client.close());
  for (const name of ["status", "diagnose"]) {
    expectSpelledOut((await client.callTool({ name, arguments: {} })).structuredContent);
  }
});
