// Parses chained Python tracebacks to find the root cause, which is the first exception in the chain. The last
// exception is of no use, because every adapter crash ends with the same message.

export interface StackFrame {
  file: string;
  line: number;
  name: string;
  code: string;
}

export interface RaisedException {
  /** The exception's type and message. */
  error: string;
  /** The stack frames, with the outermost call first. */
  frames: StackFrame[];
}

const CHAINED_EXCEPTION_LINE =
  /^(?:The above exception was the direct cause of|During handling of the above exception).*$/m;
const STACK_FRAME_LINE = /^\s+File "(.*)", line (\d+)(?:, in (.*))?$/;

function parseRaisedException(text: string): RaisedException {
  const frames: StackFrame[] = [];
  const message: string[] = [];
  for (const line of text.split(/\r?\n/)) {
    const [, file, number, name = ""] = STACK_FRAME_LINE.exec(line) ?? [];
    const frame = frames.at(-1);
    if (message.length > 0 || (/^\S/.test(line) && !line.startsWith("Traceback "))) message.push(line);
    else if (file !== undefined) frames.push({ file, line: Number(number), name, code: "" });
    else if (frame && !frame.code) frame.code = line.trim();
  }
  return { error: message.join("\n").trim(), frames };
}

/** Parses a traceback into its chain of exceptions, root cause first. Returns an empty list if there are none. */
export const parseTraceback = (traceback: string): RaisedException[] =>
  traceback
    .split(CHAINED_EXCEPTION_LINE)
    .map(parseRaisedException)
    .filter(({ error }) => error);

/**
 * Whether an error is a timeout with no message, such as `ReadTimeout`. Callers then report the exception that wraps
 * the timeout, which does have a message.
 */
export const isTimeoutWithoutMessage = (error: string): boolean => /^[\w.]*Timeout\w*:?$/.test(error);

/** Matches one exception of a Python `ExceptionGroup`, which a traceback prints after a vertical bar. */
const EXCEPTION_GROUP_MEMBER_LINE = /^ +\| ((?![\w.]*ExceptionGroup)[\w.]+(?:: .*)?)$/m;

export function rootCause({ type, message, traceback }: { type: string; message: string; traceback: string }): string {
  const [first = ""] = traceback.split(CHAINED_EXCEPTION_LINE);
  const raised = parseTraceback(traceback).find(({ error }) => !isTimeoutWithoutMessage(error));
  return EXCEPTION_GROUP_MEMBER_LINE.exec(first)?.[1] ?? raised?.error ?? `${type}: ${message}`;
}

/** Removes the Python module from an error: `telegram.error.Conflict: …` becomes `Conflict: …`. */
export const stripExceptionModule = (error: string): string => error.replace(/^(?:\w+\.)+(?=[A-Z]\w*(?::|$))/, "");
