import * as z from "zod";
import type { Page } from "@/lib/base/collections";
import type { Home } from "@/lib/hermit/homes";
import { chooseAdapter, type ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { parseTypedTime } from "@/lib/i18n/typed-time";
import { hidePersonalData } from "@/lib/redaction/personal";
import { redactionKey } from "@/lib/store/keys";

/** The settings that the MCP server was started with, which every tool call receives. */
export interface Session {
  homes: [Home, ...Home[]];
  t: Translator;
}

export interface Tool {
  description: string;
  input: z.ZodObject;
  /** Runs the tool and returns its raw result, which the server then redacts and shortens. */
  run(input: never, session: Session): unknown;
}

/**
 * Defines an MCP tool. Its schema rejects unknown arguments, since ignoring a misspelt filter would mislead the caller.
 */
export function defineTool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  run: (input: z.output<z.ZodObject<Shape>>, session: Session) => unknown,
): Tool {
  return { description, input: z.strictObject(shape), run };
}

export const HOME_ARGUMENT = {
  home: z.string().optional().describe("A home's name or path, from `status`. Default: the first."),
};
export const SERVICE_ARGUMENTS = {
  ...HOME_ARGUMENT,
  adapter: z.string().optional().describe("feishu, slack or telegram."),
};
export const PROCESS_AND_NOW_ARGUMENTS = {
  process: z.enum(["alive", "dead"]).optional().describe("For a copied home: whether serve is running."),
  now: z.string().optional().describe("For a copied home: the time to judge it at."),
};
export const TIME_RANGE_ARGUMENTS = {
  from: z.string().optional().describe("ISO 8601, or a date."),
  to: z.string().optional().describe("ISO 8601, or a date, which takes in that day."),
};
export const LIMIT_ARGUMENT = { limit: z.int().min(1).max(50).default(20) };
export const CURSOR_DESCRIPTION = "The `next` of the page before.";
export const SKIP_ARGUMENT = { skip: z.int().min(0).default(0).describe(CURSOR_DESCRIPTION) };

/** Wraps a `Failure` with the name of the MCP tool argument that caused it, so that the error can name the argument. */
export class ArgumentError extends Error {
  constructor(
    readonly argument: string,
    readonly failure: Failure,
  ) {
    super(failure.message);
  }
}

/** Runs `read`. If it fails with bad input, not found or too large, throws an error that names `argument`. */
export function attributeErrorsToArgument<T>(argument: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const refused = error instanceof Failure && ["bad-input", "not-found", "too-large"].includes(error.kind);
    throw refused ? new ArgumentError(argument, error) : error;
  }
}

function parseTimeArgument({ t }: Session, argument: string, typed: string | undefined): number | undefined {
  const edge = argument === "to" ? "end" : "start";
  return typed === undefined
    ? undefined
    : attributeErrorsToArgument(argument, () => parseTypedTime(typed, t.zone, Date.now(), { edge }));
}

export function parseRangeArguments(
  session: Session,
  input: { from?: string; to?: string },
): { from?: number; to?: number } {
  const [from, to] = [parseTimeArgument(session, "from", input.from), parseTimeArgument(session, "to", input.to)];
  if (from === undefined || to === undefined || from <= to) return { from, to };
  throw new ArgumentError("to", new Failure("bad-input", "error.range", { from: `${input.from}`, to: `${input.to}` }));
}

export type ServiceSelectionArguments = Partial<
  z.output<z.ZodObject<typeof SERVICE_ARGUMENTS & typeof PROCESS_AND_NOW_ARGUMENTS>>
>;

export function resolveServiceFromArguments(session: Session, input: ServiceSelectionArguments): ServiceScope {
  const { homes, t } = session;
  const asked = input.home?.trim();
  // Results redact the user name in paths, so accept a home's path in its redacted form too.
  const isPath = (path: string): boolean => path === asked || hidePersonalData(redactionKey(), path) === asked;
  const home = asked
    ? homes.find(({ name, path }) => name.toLowerCase() === asked.toLowerCase() || isPath(path))
    : homes[0];
  if (!home)
    throw new ArgumentError(
      "home",
      new Failure("not-found", "error.unknownHome", {
        name: asked ?? "",
        known: homes.map(({ name }) => name).join(", "),
      }),
    );
  const adapter = attributeErrorsToArgument("adapter", () => chooseAdapter(home, input.adapter));
  return { home, adapter, t, stated: input.process, now: parseTimeArgument(session, "now", input.now) ?? Date.now() };
}

/** Runs `read` to look up an id in the home that `input` names. If `input` names no home, tries each home in turn. */
export function findByIdAcrossHomes<T>(
  session: Session,
  input: ServiceSelectionArguments,
  argument: string,
  read: (scope: ServiceScope) => T,
): T {
  const homes = input.home ? [input.home] : session.homes.map(({ name }) => name);
  const errors: unknown[] = [];
  for (const home of homes) {
    try {
      return attributeErrorsToArgument(argument, () => read(resolveServiceFromArguments(session, { home })));
    } catch (error) {
      errors.push(error);
    }
  }
  // Prefer an error such as "ledger unreadable" to another home's "not found", since the id may be in that ledger.
  throw errors.find((error) => !(error instanceof ArgumentError)) ?? errors[0];
}

export const toIsoTime = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

/** Slices one page out of a list that is entirely in memory. */
export function slicePage<T>(all: T[], { skip, limit }: { skip: number; limit: number }): Page<T> & { total: number } {
  return {
    rows: all.slice(skip, skip + limit),
    next: skip + limit < all.length ? skip + limit : null,
    total: all.length,
  };
}
