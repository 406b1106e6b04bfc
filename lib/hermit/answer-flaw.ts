// Hermit sends whatever text comes back from the model's address, and calls the task completed. Some of it is no answer.

/** `error`: a provider's or a relay's error. `markup`: a tool call that was written out, and never ran. */
export type AnswerFlaw = "error" | "markup" | "nothing";

const LONGEST_ERROR = 800;
const any = (flags: string, ...patterns: string[]): RegExp => new RegExp(patterns.join("|"), flags);

const ERROR = any(
  "i",
  String.raw`^\W{0,4}(?:api|stream|proxy|upstream|provider|gateway|model|request) ?(?:error|failed)\]?(?: ?[:：(]| with status| ?\d{3}\b)`,
  String.raw`^\W{0,4}(?:error|错误|请求失败|请求错误)\]?(?: code)?[:： (]+(?:HTTP )?(?:[45]\d\d\b|\{)`,
  String.raw`^\W{0,4}(?:error|错误)\]?[:： ].{0,120}(?:upstream|provider|api key|token|quota|rate.?limit|overloaded|model|上游|渠道|令牌|额度)`,
  String.raw`^(?:HTTP\S* )?[45]\d\d\W{1,3}(?:unauthorized|forbidden|too many requests|internal server|bad gateway|service (?:temporarily )?unavailable|gateway time)`,
  String.raw`^(?:litellm|openai|anthropic)\.\w+|^upstream connect error|^failed to authenticate`,
  String.raw`^\{\s*(?:"type":\s*"error"|"error":\s*\{[^]*"message":)`,
  String.raw`^<(?:!doctype html|html)[^]*<title>[^<]*(?:\b[45]\d\d\b|just a moment|attention required|access denied)`,
  // What the providers' own command-line tools print, which a relay built on one passes on as the model's text.
  String.raw`^(?:(?:your )?credit balance is too low|claude(?: ai)? usage limit reached|you['’]ve (?:hit|reached) your (?:usage )?limit\b(?! of| for))`,
  String.raw`^(?:the usage limit has been reached|invalid api key\W+(?:please run|fix)|oauth token (?:has expired|revoked))|please run /login\W*$`,
  // The relays that are common in China add their request's id.
  String.raw`[(（]request[ _]id[:：] ?[\w-]{8,}[)）]$|^\W{0,4}(?:当前分组|该令牌|令牌(?:已过期|额度)|用户额度不足|预扣费额度失败|无可用渠道)`,
);
/** An answer about an error goes on to say what it means, or what to do. */
const EXPLAINS =
  /\n\n[^\s<{}"]|\b(?:means|indicates|happens when|tells you|usually|is what|is returned|you (?:can|should|need))\b|意思|表示|说明|意味|通常|建议/i;

/** How models of each family write a tool call. A provider that does not parse it returns it as text. */
const MARKUP = any(
  "i",
  String.raw`<(?:\w+:)?(?:tool_calls?|function_calls?|tool_use|tool_code)\b[^<>]*>|<(?:\w+:)?invoke name=|<function=`,
  String.raw`<[|｜] ?(?:tool[_▁ ]?call|DSML|python_tag|channel[|｜]>commentary)|\[TOOL_CALLS?\]|\bto=functions\.`,
  String.raw`^\{\s*"(?:name|tool)":\s*"[\w.-]+",\s*"(?:arguments|parameters|input)":`,
);
const CODE = /```.*?(?:```|$)|`[^`\n]*`/gs;
const THINKING = /^<think(?:ing)?>.*?(?:<\/think(?:ing)?>|$)/s;
const NOTHING = /^(?:[([](?:no content|empty(?: response)?|no response)[)\]]|null|undefined)?$/i;

function isToolCall(text: string): boolean {
  const prose = text.replace(CODE, "").trimEnd();
  const start = MARKUP.exec(prose)?.index;
  if (start === undefined) return false;
  // In an answer about markup, it stands inside a sentence, or words follow it. A cut call has no end.
  const beginsLine = /(?:^|[\n.:!。：！])[ \t]*$/.test(prose.slice(Math.max(0, start - 20), start));
  return (
    beginsLine &&
    (/[>\]}]$/.test(prose) || (!/<\/|[}\]]\s*\n/.test(prose.slice(start)) && /[{=]/.test(prose.slice(start))))
  );
}

/** Null for a usable answer. What the request itself quotes is never a flaw. */
export function answerFlaw(answer: string, request = ""): AnswerFlaw | null {
  const text = answer
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(THINKING, "")
    .trim();
  if (NOTHING.test(text)) return "nothing";
  const error = text.length <= LONGEST_ERROR && !EXPLAINS.test(text) && ERROR.exec(text)?.[0];
  const status = /\b[45]\d\d\b/.exec(text)?.[0];
  if (
    error &&
    !request.toLowerCase().includes(error.toLowerCase()) &&
    !(status && new RegExp(`\\b${status}\\b`).test(request))
  )
    return "error";
  return isToolCall(text) && !MARKUP.test(request) ? "markup" : null;
}
