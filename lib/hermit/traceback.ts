// Parses chained Python tracebacks. Every adapter crash ends with the same message, so the first exception is the
// cause.

export interface StackFrame {
  file: string;
  line: number;
  name: string;
  code: string;
}

export interface RaisedException {
  /** The exception's type and message. */
  error: string;
  /** Outermost first. */
  frames: StackFrame[];
}

const CHAINED_EXCEPTION_LINE =
  /^(?:The above exception was the direct cause of|During handling of the above exception).*$/m;
const FRAME_LINE = /^\s+File "(.*)", line (\d+)(?:, in (.*))?$/;

function parseRaisedException(text: string): RaisedException {
  const frames: StackFrame[] = [];
  const message: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    const [, file, number, name = ""] = FRAME_LINE.exec(line) ?? [];
    const frame = frames.at(-1);
    if (message.length > 0 || (/^\S/.test(line) && !line.startsWith("Traceback "))) message.push(line);
    else if (file !== undefined) frames.push({ file, line: Number(number), name, code: "" });
    else if (frame && !frame.code) frame.code = line.trim();
  }
  return { error: message.join("\n").trim(), frames };
}

/** The root cause first. Empty if the text holds no exception. */
export const parseTraceback = (traceback: string): RaisedException[] =>
  traceback
    .split(CHAINED_EXCEPTION_LINE)
    .map(parseRaisedException)
    .filter(({ error }) => error);

/** A time-out often has no message of its own. The exception that wraps it does. */
export const isBareTimeout = (error: string): boolean => /^[\w.]*Timeout\w*:?$/.test(error);

/** Python draws the members of an exception group beneath it, each behind a bar. */
const GROUP_MEMBER_LINE = /^ +\| ((?![\w.]*ExceptionGroup)[\w.]+(?:: .*)?)$/m;

export function rootCause({ type, message, traceback }: { type: string; message: string; traceback: string }): string {
  const [first = ""] = traceback.split(CHAINED_EXCEPTION_LINE);
  const raised = parseTraceback(traceback).find(({ error }) => !isBareTimeout(error));
  return GROUP_MEMBER_LINE.exec(first)?.[1] ?? raised?.error ?? `${type}: ${message}`;
}

/** `Conflict: …` for `telegram.error.Conflict: …`. */
export const stripExceptionModule = (error: string): string => error.replace(/^(?:\w+\.)+(?=[A-Z]\w*(?::|$))/, "");
