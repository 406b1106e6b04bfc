// Builds the timeline items that describe the service itself: its starts and exits, its connection to the chat
// platform, and the changes that the console observed while monitoring it.

import { groupBy, isPresent } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import { oneLine } from "@/lib/base/text";
import { type DatedSettingChange, listSettingChanges, summarizeDifferences } from "@/lib/diagnosis/changes/differences";
import { listStartsWithSettings } from "@/lib/diagnosis/changes/starts";
import { findUnappliedConfigEdits } from "@/lib/diagnosis/changes/unread-edits";
import { formatErrorForDisplay } from "@/lib/diagnosis/errors";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { crashRootCauseText, logLineTime, MAX_RECORD_WRITE_DELAY_MS, recordedUtcOffset } from "@/lib/diagnosis/records";
import { describeWhenRunDied, listRuns, type Run, toUptimeStretches, type UptimeStretch } from "@/lib/diagnosis/runs";
import { deriveServiceFromEvidence } from "@/lib/diagnosis/service";
import { getLogMarks } from "@/lib/hermit/logs/log";
import type { Translator } from "@/lib/i18n/translator";
import { translatePhrase } from "@/lib/i18n/word";
import type { Lane, Range, TimelineItem } from "./model";

const MAX_LINE_LENGTH = 200;

function buildServiceTimelineItem(
  lane: Lane,
  id: string,
  at: number,
  state: string,
  text: string,
  href: string,
): TimelineItem {
  return { key: `${lane} ${id}`, at: Math.floor(at), lane, state, length: null, text, href, taskId: null };
}

function buildExitTimelineItem(run: Run, t: Translator, now: number): TimelineItem | null {
  const { pid, upUntil, end } = run;
  const id = `${pid} ${upUntil}`;
  if (end.kind === "unrecorded") {
    const window = translatePhrase(describeWhenRunDied(now, run), { t, now });
    const href = end.observed ? links.observations : links.exits;
    // The exit time is unknown, so place the row just after the process's last sign of life.
    return buildServiceTimelineItem("exit", id, upUntil + 1, runOutcome(run), window, href);
  }
  if (end.kind !== "exit") return null;
  const { phase, signal, detail, at } = end.record;
  const outcome = runOutcome(run);
  const text =
    phase === "crashed" && outcome !== "stopped"
      ? crashRootCauseText(end.record)
      : (signal ?? (phase === "crashed" ? "" : detail));
  return buildServiceTimelineItem(
    "exit",
    id,
    at,
    outcome,
    formatErrorForDisplay(text || t(`run.${outcome}`), MAX_LINE_LENGTH).quote,
    links.exits,
  );
}

const buildStartTimelineItem = ({ pid, startedAt }: Run, t: Translator): TimelineItem | null =>
  startedAt === null
    ? null
    : buildServiceTimelineItem(
        "start",
        `${pid}`,
        startedAt,
        "started",
        t("timeline.started", { pid: String(pid ?? "?") }),
        links.exits,
      );

/**
 * Builds one timeline item each time the connection to the chat platform goes up or down. Only the first log line of a
 * disconnection is used, because several follow it, and retries can add thousands.
 */
function buildConnectionTimelineItems(evidence: Evidence, runs: Run[]): TimelineItem[] {
  const stops = runs.flatMap(({ end }) => (end.kind === "exit" && end.record.signal ? [end.record.at] : []));
  return evidence.logs.flatMap((log) => {
    const marks = getLogMarks(log);
    const rows: TimelineItem[] = [];
    for (const [n, mark] of marks.entries()) {
      const at = mark.kind.startsWith("socket-") ? logLineTime(evidence, mark) : null;
      const last = rows.at(-1);
      if (at === null || (mark.kind !== "socket-up" && last && last.state !== "up")) continue;
      const asked =
        /^(stop-signal|reload)$/.test(marks[n - 1]?.kind ?? "") ||
        stops.some((stop) => Math.abs(stop - at) <= MAX_RECORD_WRITE_DELAY_MS);
      const state = mark.kind === "socket-up" ? "up" : asked ? "closed" : "down";
      const text = oneLine(mark.detail ?? mark.text.replace(/^(\[[^\]]*\] )+/, ""), MAX_LINE_LENGTH);
      // Rows with the same timestamp are sorted by key, so pad the offset to keep them in log order.
      const id = `${mark.file} ${String(mark.offset).padStart(15, "0")}`;
      rows.push(buildServiceTimelineItem("socket", id, at, state, text, links.log(mark.file, mark.offset)));
    }
    return rows;
  });
}

/**
 * Builds a timeline item for each change that the console's monitor observed, such as a new verdict. The first
 * observation only records the initial state, so it gets no item.
 */
function buildObservedChangeItems({ watchLog, now }: Evidence, t: Translator): TimelineItem[] {
  const former = new Map<string, string>();
  return (valueOr(watchLog, null)?.observations ?? []).flatMap(({ id, at, since, subject, value }) => {
    const changed = since !== null || (former.get(subject) ?? value) !== value;
    former.set(subject, value);
    if (!changed || at > now) return [];
    const label = t.word(subject === "verdict" ? "verdict" : "timeline.seen", value);
    return [buildServiceTimelineItem("observed", String(id).padStart(12, "0"), at, subject, label, links.observations)];
  });
}

/**
 * Builds a row for each start that changed a setting, and for each file edit that `hermit serve` has not loaded yet.
 */
function buildSettingChangeItems(evidence: Evidence, t: Translator): TimelineItem[] {
  const service = deriveServiceFromEvidence(evidence);
  const rows = (state: string, changes: DatedSettingChange[]): TimelineItem[] =>
    [...groupBy(changes, ({ at }) => at)].map(([at, own]) => {
      const text = translatePhrase([summarizeDifferences(own)], { t, now: evidence.now });
      return buildServiceTimelineItem("change", `${state} ${at}`, at, state, text, links.settings);
    });
  return [
    ...rows("changed", listSettingChanges(listStartsWithSettings(service))),
    ...rows("unread", findUnappliedConfigEdits(service)),
  ];
}

/**
 * Finds the connection outages. Each lasts from a disconnection until the next connection, or until the process was
 * last known to be running.
 */
function findOutages(socket: TimelineItem[], stretches: UptimeStretch[]): Range[] {
  const inOrder = socket.toSorted((a, b) => a.at - b.at);
  return inOrder.flatMap(({ state, at }, n) => {
    const run = state === "down" && stretches.find(({ from, to }) => from <= at && at < to);
    return run && run.state === "up" ? [{ from: at, to: Math.min(run.to, inOrder[n + 1]?.at ?? Infinity) }] : [];
  });
}

export interface ServiceTimeline {
  runs: Run[];
  stretches: UptimeStretch[];
  outages: Range[];
  watched: Range[];
  rows: TimelineItem[];
  gaps: string[];
}

function describeMissingEvidence(evidence: Evidence, t: Translator): string[] {
  const { history, status, logs, files, watchLog } = evidence;
  const sources = [
    { file: files.history, source: history },
    { file: files.status, source: status },
    { file: "console.db", source: watchLog },
    ...logs.map(({ file, content }) => ({ file: `logs/${file}`, source: content })),
  ];
  const damaged = valueOr(history, null)?.damagedLines ?? 0;
  const undated = recordedUtcOffset(evidence) === null;
  return [
    ...sources.map(({ file, source }) => {
      if (source.state === "unreadable") return t("source.unreadable", { file, cause: source.cause });
      return source.state === "ok" && "cut" in source.value && source.value.cut && t("timeline.gap.file", { file });
    }),
    damaged > 0 && t("timeline.gap.damaged", { file: files.history, count: damaged }),
    undated && logs.flatMap(getLogMarks).some(({ wallClock }) => wallClock !== null) && t("timeline.gap.zone"),
  ].filter(isPresent);
}

/**
 * Builds the timeline's data about the service itself, such as its uptime and exits. `activity` holds the start times
 * of all the service's tasks, which prove when it was running. It is needed because `evidence` has only the newest
 * tasks.
 */
export function buildServiceTimeline(evidence: Evidence, activity: number[], t: Translator): ServiceTimeline {
  const { work, now, watchLog } = evidence;
  const known = valueOr(work, null);
  const value = known && { ...known, activity: [...activity, ...known.activity] };
  const runs = listRuns(value ? { ...evidence, work: { state: "ok", value } } : evidence);
  const stretches = toUptimeStretches(runs, now);
  const socket = buildConnectionTimelineItems(evidence, runs);
  return {
    runs,
    stretches,
    outages: findOutages(socket, stretches),
    watched: valueOr(watchLog, null)?.spans ?? [],
    rows: [
      ...runs.flatMap((run) => [buildStartTimelineItem(run, t), buildExitTimelineItem(run, t, now)]).filter(isPresent),
      ...buildSettingChangeItems(evidence, t),
      ...socket,
      ...buildObservedChangeItems(evidence, t),
    ],
    gaps: describeMissingEvidence(evidence, t),
  };
}
