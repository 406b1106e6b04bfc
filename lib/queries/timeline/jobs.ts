// Reads the runs of scheduled jobs for the timeline, directly from the ledger. The search index cannot supply them: it
// is updated from events, and Hermit records whether a run's result was delivered after the run's last event.
import { groupBy } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { getLastRowBookmark } from "@/lib/hermit/ledger/changes";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { type CursorPosition, mergeRowsAfterCursor } from "@/lib/search-index/cursor";
import type { TimelineFilter } from "@/lib/search-index/timeline-rows";
import { type JobRunSummary, readJobRuns } from "../job-runs";
import type { OutcomeJudge } from "../outcomes";
import type { TimelineItem, TimelineSeries } from "./model";

/**
 * An unfinished job run has no row in Hermit's job history. To find such runs, this many of the newest tasks are
 * scanned.
 */
const MAX_TASKS_SCANNED_FOR_JOB_RUNS = 5000;

export interface JobRunTimeline {
  series: TimelineSeries[];
  /** Returns a page of job runs as timeline rows, newest first. */
  rows: (filter: TimelineFilter, cursor: CursorPosition | undefined, limit: number) => TimelineItem[];
}

const jobRunTimestamp = ({ at }: JobRunSummary): number => Math.floor(at);

function jobRunToTimelineItem(summary: JobRunSummary): TimelineItem {
  const { job, jobId, outcome, entry, run } = summary;
  const at = jobRunTimestamp(summary);
  return {
    ...{ key: `job ${entry?.id ?? run?.taskId}`, at, lane: "job", state: outcome, text: job?.name ?? jobId },
    length: entry ? Math.round(entry.finishedAt - entry.startedAt) : null,
    // The job's page lists the runs before the given time. Add 1 ms, so that this run is the first one listed.
    href: links.job(jobId, at + 1),
    taskId: run?.taskId ?? null,
  };
}

export function readJobRunTimeline(home: Home, judge: OutcomeJudge): JobRunTimeline {
  const read = (ledger: Ledger): JobRunSummary[] =>
    readJobRuns(
      ledger,
      judge,
      { from: 0, to: Infinity },
      getLastRowBookmark(ledger, "tasks").row - MAX_TASKS_SCANNED_FOR_JOB_RUNS,
    );
  const runs = valueOr(readLedger(home, read), []);
  return {
    series: [...groupBy(runs, ({ outcome }) => outcome)].map(([state, own]) => ({
      lane: "job",
      state,
      times: own.map(jobRunTimestamp),
      lengths: [],
    })),
    rows({ from, to, lane = "job", state, longer, shorter }, cursor, limit) {
      if (lane !== "job" || longer !== undefined || shorter !== undefined) return [];
      const last = Math.min(to, cursor?.at ?? to);
      const newest = runs
        .filter(
          (run) =>
            jobRunTimestamp(run) >= from && jobRunTimestamp(run) <= last && run.outcome === (state ?? run.outcome),
        )
        .sort((a, b) => b.at - a.at);
      // Narrow the runs to about one page before sorting them as rows. Cut at a whole millisecond, because runs that
      // began in the same millisecond are ordered by key, and any of them could belong on this page.
      const cutOff = Math.floor(newest.filter((run) => jobRunTimestamp(run) < last)[limit]?.at ?? from);
      return mergeRowsAfterCursor(
        newest.filter((run) => jobRunTimestamp(run) >= cutOff).map(jobRunToTimelineItem),
        cursor,
      ).slice(0, limit);
    },
  };
}
