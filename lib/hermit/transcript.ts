import { asArray, asJsonObject, asString, parseJson } from "@/lib/base/json";

/**
 * Maps the text of each user request in a chat transcript to the bot's final answer. This is for the oldest ledgers,
 * which have no schema version. Their transcript rows have no task id, but a request's text includes its message id and
 * equals the task's goal, so the text identifies the task.
 */
export function answersByRequestText(transcript: { role: string; content: string }[]): Map<string, string> {
  const answers = new Map<string, string>();
  let request: string | null = null;
  for (const { role, content } of transcript) {
    const parsed = parseJson(content);
    const blocks = asArray(parsed).map(asJsonObject);
    const text = asString(parsed) ?? blocks.flatMap((block) => asString(block.text) ?? []).join("\n");
    if (role === "user" && text) request = text;
    const goesOn = blocks.some(({ type }) => type === "tool_use");
    if (role === "assistant" && request !== null && text && !goesOn) answers.set(request, text);
  }
  return answers;
}
