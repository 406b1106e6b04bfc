// The runs of scheduled jobs on the timeline. A run's delivery is recorded after its last event, so none is indexed.
import { groupBy } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import type { Home } from "@/lib/hermit/homes";
import { getAnchor } from "@/lib/hermit/ledger/changes";
import { type Ledger, readLedger } from "@/lib/hermit/ledger/open";
import { type CursorPosition, mergeRowsAfterCursor } from "@/lib/search-index/cursor";
import type { TimelineFilter } from "@/lib/search-index/timeline-rows";
import { type RunSummary, readJobRuns } from "../job-runs";
import type { OutcomeJudge } from "../outcomes";
import type { Series, TimelineItem } from "./model";

/** A run that left no row in the job history is looked for among this many of the newest tasks. */
const TASKS_SEARCHED = 5000;

export interface JobHistory {
  series: Series[];
  /** Newest first. */
  rows: (filter: TimelineFilter, cursor: CursorPosition | undefined, limit: number) => TimelineItem[];
}

const runTime = ({ at }: RunSummary): number => Math.floor(at);

function runRow(summary: RunSummary): TimelineItem {
  const { job, jobId, outcome, entry, run } = summary;
  const at = runTime(summary);
  return {
    ...{ key: `job ${entry?.id ?? run?.taskId}`, at, lane: "job", state: outcome, text: job?.name ?? jobId },
    length: entry ? Math.round(entry.finishedAt - entry.startedAt) : null,
    // The job's page then begins with this run.
    href: links.job(jobId, at + 1),
    taskId: run?.taskId ?? null,
  };
}

export function readJobHistory(home: Home, judge: OutcomeJudge): JobHistory {
  const read = (ledger: Ledger): RunSummary[] =>
    readJobRuns(ledger, judge, { from: 0, to: Infinity }, getAnchor(ledger, "tasks").row - TASKS_SEARCHED);
  const runs = valueOr(readLedger(home, read), []);
  return {
    series: [...groupBy(runs, ({ outcome }) => outcome)].map(([state, own]) => ({
      lane: "job",
      state,
      times: own.map(runTime),
      lengths: [],
    })),
    rows({ from, to, lane = "job", state, longer, shorter }, cursor, limit) {
      if (lane !== "job" || longer !== undefined || shorter !== undefined) return [];
      const last = Math.min(to, cursor?.at ?? to);
      const newest = runs
        .filter((run) => runTime(run) >= from && runTime(run) <= last && run.outcome === (state ?? run.outcome))
        .sort((a, b) => b.at - a.at);
      // Runs that began in one millisecond are ordered by their keys, so a page takes all of them.
      const cutOff = Math.floor(newest.filter((run) => runTime(run) < last)[limit]?.at ?? from);
      return mergeRowsAfterCursor(newest.filter((run) => runTime(run) >= cutOff).map(runRow), cursor).slice(0, limit);
    },
  };
}
