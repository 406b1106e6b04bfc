// Detects unusable answers: error messages, tool calls written out as text, and empty text. The ledger does not flag
// these, because Hermit sends whatever text the model's endpoint returns and marks the task completed.

/**
 * Why an answer is unusable. `error`: it is an error from the model provider or an API proxy. `markup`: it is a tool
 * call written out as text, which never ran. `nothing`: it is empty.
 */
export type AnswerFlaw = "error" | "markup" | "nothing";

/**
 * Limits, in characters, for recognising an answer as an error message. An answer whose text, without any JSON or HTML,
 * is longer than `words` is not an error. Only the first `body` characters are searched for an error.
 */
const ERROR_ANSWER_LENGTH_LIMITS = { words: 800, body: 2000 };
const regexFromAlternatives = (flags: string, ...patterns: string[]): RegExp => new RegExp(patterns.join("|"), flags);

const PROVIDER_ERROR_TERMS =
  "upstream|api key|invalid token|quota|rate.?limit|overloaded|model.{0,40}not (?:found|exist)|上游|可用渠道|令牌|额度";
const ERROR_ANSWER_PATTERN = regexFromAlternatives(
  "i",
  String.raw`^\W{0,4}(?:api|stream|proxy|upstream|provider|gateway) ?(?:error|failed)\]?(?: ?[:：(]| with status| ?\d{3}\b)`,
  String.raw`^\W{0,4}(?:error|request failed|错误|请求失败|请求错误)\]?(?: with status)?(?: code)?[:： (]+(?:HTTP )?(?:[45]\d\d\b|\{)`,
  String.raw`^(?:\W{0,4}(?:error|错误)\]?[:： ]|\{\s*"error":).{0,120}(?:${PROVIDER_ERROR_TERMS})`,
  // Match an HTTP status only when it is the whole answer. With more text, the bot may be reporting a check it ran.
  String.raw`^(?:HTTP )?[45]\d\d\W{1,3}(?:unauthorized|forbidden|too many requests|internal server error|bad gateway|service (?:temporarily )?unavailable|gateway time-?out)\W*(?:nginx\S*|cloudflare)?$`,
  String.raw`^(?:litellm|openai|anthropic)\.[\w.]*(?:Error|Exception|Timeout):|^upstream connect error|^failed to authenticate\W+API`,
  String.raw`^(?:data: )?\{\s*(?:"type":\s*"error"|"error":\s*\{[^]*"message":)`,
  String.raw`^<(?:!doctype html|html)[^]*<title>[^<]*(?:\b[45]\d\d\b|just a moment|attention required|access denied)`,
  // Error messages from model providers' CLIs and websites. An API proxy built on those returns them as model output.
  String.raw`^(?:(?:your )?credit balance is too low|(?:claude(?: ai)? usage|\d+-hour) limit reached|weekly limit reached\W+resets|you['’]ve (?:hit|reached) your (?:usage )?limit\b(?! of| for))`,
  String.raw`^(?:the usage limit has been reached|you exceeded your current quota|invalid api key\W+(?:please run|fix)|oauth token (?:has expired|revoked))`,
  "(?:please run /login|^prompt is too long|^服务器繁忙，请稍后再试)[.。]?$",
  // API proxies that are common in China end an error with a request id, which often begins with the date and time.
  String.raw`(?:${PROVIDER_ERROR_TERMS}).{0,120}[(（]request[ _]id[:：] ?[\w-]{8,}[)）]$`,
  String.raw`[(（]request[ _]id[:：] ?\d{14}\w*[)）]$|^\W{0,4}(?:当前分组.{0,60}(?:负载|渠道)|该?令牌(?:已过期|额度已|状态不|无权)|用户额度不足|预扣费额度失败|无可用渠道)`,
);
/** Matches explanatory wording. An answer that explains an error is a real answer, not an error itself. */
const EXPLANATORY_WORDING_PATTERN =
  /\n\n[^\s<{}"]|\b(?:means|indicates|happens when|tells you|usually(?! temporary)|is what|is returned|you (?:can|should|need))\b|意思|表示|说明|意味|通常|建议/i;
/**
 * Matches signs that a program produced an error text: an HTTP status followed by JSON, or a request id. An answer with
 * these signs counts as an error unless the user's message contains the whole answer.
 */
const RAW_API_ERROR_PATTERN = /\b[45]\d\d\W{0,4}\{|request[ _]id/i;

/** Removes an embedded JSON object or HTML page from the text, leaving only the words around it. */
function withoutJsonOrHtml(text: string): string {
  const start = text.search(/\{|<(?:!doctype html|html)/i);
  const end = text.lastIndexOf(text[start] === "{" ? "}" : ">");
  return start === -1 || end < start ? text : text.slice(0, start) + text.slice(end + 1);
}

function isErrorAnswer(text: string, request: string): boolean {
  const error = ERROR_ANSWER_PATTERN.exec(text.slice(0, ERROR_ANSWER_LENGTH_LIMITS.body))?.[0];
  if (
    !error ||
    withoutJsonOrHtml(text).length > ERROR_ANSWER_LENGTH_LIMITS.words ||
    EXPLANATORY_WORDING_PATTERN.test(withoutJsonOrHtml(text))
  )
    return false;
  const bare = (words: string): string => words.toLowerCase().replace(/\s+/g, "");
  if (RAW_API_ERROR_PATTERN.test(text)) return !bare(request).includes(bare(text));
  const status = /\b[45]\d\d\b/.exec(error)?.[0];
  return !bare(request).includes(bare(error)) && !(status && new RegExp(`\\b${status}\\b`).test(request));
}

/**
 * Matches the markup in which various models write a tool call, such as `<tool_call>`. It ends up in the answer when
 * the model's provider fails to parse it.
 */
const TOOL_CALL_MARKUP = regexFromAlternatives(
  "i",
  String.raw`<(?:\w+:)?(?:tool_calls?|function_calls?|tool_use|tool_code)\b[^<>]*>|<(?:\w+:)?invoke name=|<function=`,
  String.raw`<[|｜] ?(?:tool[_▁ ]?call|DSML|python_tag|channel[|｜]>commentary)|\[TOOL_CALLS?\]|\bto=functions\.`,
);
/** Matches a tool call written as bare JSON. It must name one of Hermit's tools, so that JSON examples do not match. */
const JSON_TOOL_CALL =
  /^(?:```(?:json)?\s*)?\{\s*"(?:name|tool)":\s*"(?:bash|(?:read|write|list|web|schedule|feishu|image|mcp)_\w+)",\s*"(?:arguments|parameters|input)":.*\}\s*(?:```)?$/s;
const MARKDOWN_CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;
const THINKING_BLOCK = /^<think(?:ing)?>.*?(?:<\/think(?:ing)?>|$)/s;
const EMPTY_ANSWER_PATTERN = /^(?:[([](?:no content|empty(?: response)?|no response)[)\]])?$/i;
/** Matches a tool result in an answer. A model whose tool call never ran may go on to invent the result. */
const INVENTED_TOOL_RESULT_PATTERN = /^<(?:function_results?|tool_(?:result|response))>/m;

function isToolCallWrittenAsText(text: string): boolean {
  const prose = text.replace(MARKDOWN_CODE, "").trimEnd();
  const start = TOOL_CALL_MARKUP.exec(prose)?.index;
  if (start === undefined) return JSON_TOOL_CALL.test(text);
  const call = prose.slice(start);
  // Tell a real tool call from an answer that only discusses the markup. A real call begins a line or sentence, and
  // also ends the answer, opens it, is cut off, or is followed by an invented result.
  const beginsLine = /(?:^|[\n.:!。：！])[ \t]*$/.test(prose.slice(Math.max(0, start - 20), start));
  const opensAnswer = start === 0 && /^<[^<>]*>\s*[{<]/.test(call);
  const isCut = !/<\/(?:\w+:)?(?:tool_|function|invoke)|[}\]]\s*\n/.test(call) && /[{=]/.test(call);
  return beginsLine && (/[>\]}]$/.test(call) || opensAnswer || isCut || INVENTED_TOOL_RESULT_PATTERN.test(call));
}

/**
 * Why an answer is unusable, or null if it is usable. An error or markup that the request itself quotes does not count.
 */
export function answerFlaw(answer: string, request = ""): AnswerFlaw | null {
  const text = answer
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(THINKING_BLOCK, "")
    .trim();
  if (EMPTY_ANSWER_PATTERN.test(text)) return "nothing";
  if (isErrorAnswer(text, request)) return "error";
  return isToolCallWrittenAsText(text) && !TOOL_CALL_MARKUP.test(request) ? "markup" : null;
}
