import { asArray, asJsonObject, asString, parseJson } from "@/lib/base/json";

/**
 * Maps each request in an unversioned ledger's transcript to the answer that it got. The transcript's rows name
 * no task, but a request is stored word for word as the task's goal, with its message id inside.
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
