// Reads the response body from a webhook or heartbeat service. Many of them report errors there with HTTP status 200.
import { asString, parseJsonObject } from "@/lib/base/json";
import { oneLine } from "@/lib/base/text";

const MAX_RESPONSE_BODY_BYTES = 8000;

/** Reads a response body as text, up to `MAX_RESPONSE_BODY_BYTES` bytes. If the connection fails, returns what had arrived. */
export async function readResponseBody(body: AsyncIterable<Uint8Array> | Uint8Array[]): Promise<string> {
  let bytes = Buffer.alloc(0);
  try {
    for await (const chunk of body) {
      bytes = Buffer.concat([bytes, chunk]);
      if (bytes.length > MAX_RESPONSE_BODY_BYTES) break;
    }
  } catch {
    // The HTTP status has already arrived, so a partial body is good enough.
  }
  return bytes.toString("utf8", 0, MAX_RESPONSE_BODY_BYTES).trim();
}

export interface ResponseBodyError {
  code: number | null;
  reason: string;
}

/**
 * Extracts the error from a JSON response body, in the style of Feishu (`code`), DingTalk and WeCom (`errcode`), or
 * Slack and Telegram (`ok`). The path of the URL `address` is secret, so it is removed from the returned reason.
 */
export function parseErrorFromBody(body: string, address: URL): ResponseBodyError | null {
  const said = parseJsonObject(body);
  const text = [said.msg, said.errmsg, said.error, said.description, said.message].map(asString).find(Boolean) ?? "";
  const number = Number(said.errcode ?? said.code ?? 0);
  // Some services report success with a 2xx `code`, or with any code and a message such as "ok".
  const isErrorCode = number && (number < 200 || number > 299) && text && !/^(ok\b|succe)|成功/i.test(text);
  if (!isErrorCode && said.ok !== false && said.success !== false && !asString(said.error)) return null;
  const secrets = address.pathname.split("/").filter((part) => part.length >= 12);
  const reason = secrets.reduce((rest, secret) => rest.replaceAll(secret, "…"), text || body);
  return { code: isErrorCode ? number : null, reason: oneLine(isErrorCode ? `${number} ${reason}` : reason, 200) };
}
