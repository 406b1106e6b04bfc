// Parses JSON and prints it again exactly as Python would, because Hermit's hashes are computed over Python's output.
// `JSON.parse` cannot be used: it loses the difference between 1 and 1.0, big integers, NaN, and the order of keys that
// look like integers. This parser keeps numbers as text.

export const MAX_JSON_DEPTH = 200;

/** A number, `true`, `false` or `null`, as Python would print it. */
type JsonLiteral = { literal: string };
export type PythonValue = string | JsonLiteral | PythonValue[] | Map<string, PythonValue>;

const SCALAR_PATTERN = /true|false|null|NaN|-?Infinity|-?(?:0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?/y;
const WHITESPACE_PATTERN = /[ \t\n\r]*/y;

/** Formats a number as Python's `repr` formats a float. For example, 1 gives `1.0`. */
export function formatPythonFloat(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size >= 1e16 || size < 1e-4) return value.toExponential().replace(/e([+-])(\d)$/, "e$10$2");
  return Number.isInteger(value) ? `${value}.0` : String(value);
}

class JsonParser {
  private at = 0;
  constructor(private readonly text: string) {}

  document(): PythonValue {
    const value = this.value(0);
    if (this.peek() !== undefined) throw new SyntaxError("text after the value");
    return value;
  }

  private peek(): string | undefined {
    WHITESPACE_PATTERN.lastIndex = this.at;
    WHITESPACE_PATTERN.test(this.text);
    this.at = WHITESPACE_PATTERN.lastIndex;
    return this.text[this.at];
  }

  private take(character: string): boolean {
    if (this.peek() !== character) return false;
    this.at++;
    return true;
  }

  private value(depth: number): PythonValue {
    if (depth > MAX_JSON_DEPTH) throw new RangeError("nested too deeply");
    if (this.take("[")) {
      const items: PythonValue[] = [];
      this.members("]", () => items.push(this.value(depth + 1)));
      return items;
    }
    if (this.take("{")) {
      const entries = new Map<string, PythonValue>();
      this.members("}", () => {
        const key = this.string();
        if (!this.take(":")) throw new SyntaxError("expected a colon");
        entries.set(key, this.value(depth + 1));
      });
      return entries;
    }
    return this.peek() === '"' ? this.string() : this.literal();
  }

  private members(close: string, member: () => void): void {
    if (this.take(close)) return;
    do member();
    while (this.take(","));
    if (!this.take(close)) throw new SyntaxError(`expected ${close}`);
  }

  private string(): string {
    if (this.peek() !== '"') throw new SyntaxError("expected a string");
    const start = this.at++;
    while (this.at < this.text.length && this.text[this.at] !== '"') this.at += this.text[this.at] === "\\" ? 2 : 1;
    return JSON.parse(this.text.slice(start, ++this.at));
  }

  private literal(): JsonLiteral {
    SCALAR_PATTERN.lastIndex = this.at;
    const match = SCALAR_PATTERN.exec(this.text);
    if (!match) throw new SyntaxError("expected a value");
    this.at = SCALAR_PATTERN.lastIndex;
    const [word, fraction, exponent] = match;
    return { literal: fraction || exponent ? formatPythonFloat(Number(word)) : word === "-0" ? "0" : word };
  }
}

/** Parses JSON, keeping numbers as text. Returns undefined if it is invalid or nests deeper than `MAX_JSON_DEPTH`. */
export function parsePythonJson(text: string): PythonValue | undefined {
  try {
    return new JsonParser(text).document();
  } catch {
    return undefined;
  }
}

/**
 * Compares object entries by key in Python's order, which is by code point. Comparing UTF-8 bytes gives that order,
 * whereas JavaScript's string comparison differs for characters above U+FFFF.
 */
const byCodePoint = ([a]: [string, unknown], [b]: [string, unknown]): number =>
  Buffer.compare(Buffer.from(a), Buffer.from(b));

/**
 * Serialises a value exactly as Python's `json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))`
 * does.
 */
export function toCanonicalJson(value: PythonValue): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(toCanonicalJson).join(",")}]`;
  if (!(value instanceof Map)) return value.literal;
  const entries = [...value].sort(byCodePoint).map(([key, item]) => `${JSON.stringify(key)}:${toCanonicalJson(item)}`);
  return `{${entries.join(",")}}`;
}

function toIndentedJson(value: PythonValue, margin: string): string {
  const inner = `${margin}  `;
  const block = (open: string, lines: string[], close: string): string =>
    lines.length === 0 ? open + close : `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${margin}${close}`;
  if (Array.isArray(value))
    return block(
      "[",
      value.map((item) => toIndentedJson(item, inner)),
      "]",
    );
  if (!(value instanceof Map)) return toCanonicalJson(value);
  return block(
    "{",
    [...value].map(([key, item]) => `${JSON.stringify(key)}: ${toIndentedJson(item, inner)}`),
    "}",
  );
}

/** Indents JSON text for display, without rounding any number. Text that is not valid JSON is returned unchanged. */
export function prettyJson(text: string): string {
  const value = parsePythonJson(text);
  return value === undefined ? text : toIndentedJson(value, "");
}
