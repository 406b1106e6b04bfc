import type { ReactNode } from "react";
import { ChatLink } from "@/components/exchange/chat-link";
import { Badge, type Tone } from "@/components/kit/badge";
import type { View } from "@/components/view";
import type { JobState } from "@/lib/diagnosis/jobs/judge";
import type { JobRow } from "@/lib/queries/schedules";

const JOB_STATE_TONES: Partial<Record<JobState, Tone>> = { overdue: "bad", "not-loaded": "warn" };

/** Shows when a scheduled job will run next, or why no run is scheduled. */
export function JobNextRunLabel({
  view: { t, now },
  job: { state, nextRunAt },
}: {
  view: View;
  job: JobRow;
}): ReactNode {
  const isAhead = state === "scheduled" || state === "not-loaded";
  return (
    <span className="inline-flex items-center gap-2 whitespace-nowrap">
      {nextRunAt !== null && (isAhead || state === "overdue") && (
        <span className="tabular-nums">{t.moment(nextRunAt, now)}</span>
      )}
      {state !== "scheduled" && <Badge tone={JOB_STATE_TONES[state]}>{t(`job.state.${state}`)}</Badge>}
    </span>
  );
}

export function JobChatLink({ view, job }: { view: View; job: JobRow }): ReactNode {
  // A job that names no chat posts to the default chat in Hermit's settings. That chat's id is recorded only on the
  // job's runs, so fall back to the chat of the last run.
  const chat = job.chatId ?? job.lastRun?.chatId;
  if (chat) return <ChatLink view={view} id={chat} />;
  return <span className="text-muted">{job.removed ? "" : view.t("job.noChat")}</span>;
}
