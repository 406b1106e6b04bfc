// MCP tools for the state of the services, their logs and scheduled jobs, and checks of a whole home.
import * as z from "zod";
import { canonicalId } from "@/lib/base/ids";
import { links, withQuery } from "@/lib/base/links";
import { Failure } from "@/lib/i18n/failure";
import { checkHomeIntegrity } from "@/lib/integrity/home";
import { buildIntegrityReport } from "@/lib/integrity/result";
import { diagnoseHome } from "@/lib/queries/diagnosis/diagnose";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import { rangeToQueryParams, reportToJson } from "@/lib/queries/report/format-report";
import { readReport } from "@/lib/queries/report/report";
import { listJobs, readJob } from "@/lib/queries/schedules";
import { readServicePageData } from "@/lib/queries/service";
import { readStatus } from "@/lib/queries/status";
import {
  ArgumentError,
  attributeErrorsToArgument,
  CURSOR_DESCRIPTION,
  defineTool,
  HOME_ARGUMENT,
  LIMIT_ARGUMENT,
  PROCESS_AND_NOW_ARGUMENTS,
  parseRangeArguments,
  resolveServiceFromArguments,
  SERVICE_ARGUMENTS,
  SKIP_ARGUMENT,
  slicePage,
  TIME_RANGE_ARGUMENTS,
  toIsoTime,
} from "../tool";
import { waitForIndex } from "./search";

export const tools = {
  status: defineTool(
    "Every home and adapter with its verdict, and all that needs attention: services, chats, jobs, webhooks, the model.",
    { ...PROCESS_AND_NOW_ARGUMENTS, ...LIMIT_ARGUMENT, ...SKIP_ARGUMENT },
    (input, session) => {
      const { now, stated, t } = resolveServiceFromArguments(session, input);
      const { attention, ...status } = readStatus(session.homes, { now, stated, t });
      const { rows, ...page } = slicePage(attention, input);
      return { ...status, attention: rows, ...page };
    },
  ),

  diagnose: defineTool(
    "Why a bot is silent: the verdict, the findings with their evidence, the last reply, and the next steps.",
    { ...SERVICE_ARGUMENTS, ...PROCESS_AND_NOW_ARGUMENTS },
    (input, session) => diagnoseHome(resolveServiceFromArguments(session, input)),
  ),

  logs: defineTool(
    "The end of a service's log, oldest line first. A line that repeats is given once, with its count.",
    {
      ...SERVICE_ARGUMENTS,
      file: z.string().optional().describe("One of `files`. Default: serve's newest log."),
      limit: z.int().min(1).max(200).default(60),
      before: z.int().min(0).optional().describe(`${CURSOR_DESCRIPTION} It is a byte offset, as in a log's \`href\`.`),
    },
    async (input, session) => {
      const { file, limit, before } = input;
      const { logs, log } = attributeErrorsToArgument("file", () =>
        readServicePageData(resolveServiceFromArguments(session, input), { log: file, around: before }),
      );
      const files = logs.map(({ file }) => file);
      if (log?.window.state === "unreadable")
        throw new Failure("unreadable", "source.unreadable", { file: log.file, cause: log.window.cause });
      if (log?.window.state !== "ok") return { files, lines: [], next: null };
      const all = log.window.value.lines;
      const lines = all
        .filter(({ offset }) => offset < (before ?? Infinity))
        .slice(-limit)
        .map(({ text, count, offset }) => ({ text, count, offset, href: links.log(log.file, offset) }));
      // Give the redactor all the lines as context, since a multi-line private key may begin before the returned ones.
      const whole = all.map(({ text }) => text).join("\n");
      return {
        files,
        file: log.file,
        lines: await redactOutgoingValue(lines, [], [whole]),
        next: lines[0]?.offset || null,
      };
    },
  ),

  schedules: defineTool(
    "Scheduled jobs, those with a problem first. With `id`, one job and its runs, newest first.",
    {
      ...HOME_ARGUMENT,
      id: z.string().optional(),
      ...LIMIT_ARGUMENT,
      ...SKIP_ARGUMENT,
      before: z.int().optional().describe(`With \`id\`: ${CURSOR_DESCRIPTION}`),
    },
    (input, session) => {
      const [scope, { id }] = [resolveServiceFromArguments(session, input), input];
      if (id !== undefined) {
        const { job, rows, next, missedRunsUnknown } = attributeErrorsToArgument("id", () =>
          readJob(scope, id, input.before),
        );
        return {
          id: job.id,
          name: job.name,
          prompt: job.prompt,
          problem: job.problem,
          runs: rows.map((run) => ({ ...run, at: toIsoTime(run.at) })),
          ...(missedRunsUnknown && { note: scope.t("job.missedUnknown") }),
          next,
        };
      }
      const { jobs, cut } = listJobs(scope);
      const { rows, ...page } = slicePage(jobs, input);
      const listed = rows.map(({ id, name, ruleInWords, state, nextRunAt, lastSuccessAt, problem }) => {
        return {
          id,
          name,
          rule: ruleInWords,
          state,
          nextRunAt: toIsoTime(nextRunAt),
          lastSuccessAt: toIsoTime(lastSuccessAt),
          problem,
          href: links.job(id),
        };
      });
      return { jobs: listed, ...page, cut };
    },
  ),

  integrity: defineTool(
    "Checks that the evidence has not been changed. A whole large home can take a minute.",
    {
      ...HOME_ARGUMENT,
      task: z.string().optional().describe("A task's id, to check it alone."),
      ...LIMIT_ARGUMENT,
      ...SKIP_ARGUMENT,
    },
    async (input, session) => {
      const { home, t } = resolveServiceFromArguments(session, input);
      const tally = await checkHomeIntegrity(home, input.task && canonicalId(input.task), () => undefined).catch(
        (error) => {
          throw error instanceof Failure && error.kind === "not-found" ? new ArgumentError("task", error) : error;
        },
      );
      const { problems, ...result } = buildIntegrityReport(tally, t);
      const { rows, ...page } = slicePage(problems, input);
      return { ...result, problems: rows, ...page };
    },
  ),

  report: defineTool(
    "A day, a week or a range in figures, beside the period before. Lengths of time are in milliseconds.",
    { ...HOME_ARGUMENT, period: z.enum(["day", "week"]).optional(), ...TIME_RANGE_ARGUMENTS },
    async (input, session) => {
      const [scope, range] = [resolveServiceFromArguments(session, input), parseRangeArguments(session, input)];
      await waitForIndex(scope.home);
      const report = attributeErrorsToArgument("from", () => readReport(scope, { period: input.period, ...range }));
      return { ...reportToJson(report), href: withQuery(links.report, rangeToQueryParams(report)) };
    },
  ),
};
