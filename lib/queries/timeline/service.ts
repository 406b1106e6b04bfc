// The service's side of the timeline: its runs and exits, its socket, and what the console saw.

import { groupBy, present } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { valueOr } from "@/lib/base/source";
import { oneLine } from "@/lib/base/text";
import { type Change, joinClauses, listChanges } from "@/lib/diagnosis/changes/differences";
import { listStarts } from "@/lib/diagnosis/changes/starts";
import { findUnreadEdits } from "@/lib/diagnosis/changes/unread-edits";
import { readableError } from "@/lib/diagnosis/errors";
import type { Evidence } from "@/lib/diagnosis/evidence";
import { runOutcome } from "@/lib/diagnosis/outcomes/run";
import { crashError, logLineTime, RECORD_DELAY, recordedUtcOffset } from "@/lib/diagnosis/records";
import { deathWindow, listRuns, type Run, type Stretch, toUptimeStretches } from "@/lib/diagnosis/runs";
import { describeService } from "@/lib/diagnosis/service";
import { getLogMarks } from "@/lib/hermit/logs/log";
import type { Translator } from "@/lib/i18n/translator";
import { word } from "@/lib/i18n/word";
import type { Lane, Range, Row } from "./model";

const LINE = 200;

function row(lane: Lane, id: string, at: number, state: string, text: string, href: string): Row {
  return { key: `${lane} ${id}`, at: Math.floor(at), lane, state, length: null, text, href, taskId: null };
}

function exitRow(run: Run, t: Translator, now: number): Row | null {
  const { pid, upUntil, end } = run;
  const id = `${pid} ${upUntil}`;
  if (end.kind === "unrecorded") {
    const window = word(deathWindow(now, run), { t, now });
    const href = end.observed ? links.observations : links.exits;
    // The exit time is unknown, so place the row just after the process's last sign of life.
    return row("exit", id, upUntil + 1, runOutcome(run), window, href);
  }
  if (end.kind !== "exit") return null;
  const { phase, signal, detail, at } = end.record;
  const outcome = runOutcome(run);
  const text =
    phase === "crashed" && outcome !== "stopped"
      ? crashError(end.record)
      : (signal ?? (phase === "crashed" ? "" : detail));
  return row("exit", id, at, outcome, readableError(text || t(`run.${outcome}`), LINE).quote, links.exits);
}

const startRow = ({ pid, startedAt }: Run, t: Translator): Row | null =>
  startedAt === null
    ? null
    : row("start", `${pid}`, startedAt, "started", t("timeline.started", { pid: String(pid ?? "?") }), links.exits);

/** One row for each change: a drop is logged in several lines, and its retries in thousands. */
function socketRows(evidence: Evidence, runs: Run[]): Row[] {
  const stops = runs.flatMap(({ end }) => (end.kind === "exit" && end.record.signal ? [end.record.at] : []));
  return evidence.logs.flatMap((log) => {
    const marks = getLogMarks(log);
    const rows: Row[] = [];
    for (const [n, mark] of marks.entries()) {
      const at = mark.kind.startsWith("socket-") ? logLineTime(evidence, mark) : null;
      const last = rows.at(-1);
      if (at === null || (mark.kind !== "socket-up" && last && last.state !== "up")) continue;
      const asked =
        /^(stop-signal|reload)$/.test(marks[n - 1]?.kind ?? "") ||
        stops.some((stop) => Math.abs(stop - at) <= RECORD_DELAY);
      const state = mark.kind === "socket-up" ? "up" : asked ? "closed" : "down";
      const text = oneLine(mark.detail ?? mark.text.replace(/^(\[[^\]]*\] )+/, ""), LINE);
      // Lines of one second are listed in the order of their keys.
      const id = `${mark.file} ${String(mark.offset).padStart(15, "0")}`;
      rows.push(row("socket", id, at, state, text, links.log(mark.file, mark.offset)));
    }
    return rows;
  });
}

/** Builds a row for each change that the console observed. The first observation is skipped: it is no change. */
function observationRows({ watchLog, now }: Evidence, t: Translator): Row[] {
  const former = new Map<string, string>();
  return (valueOr(watchLog, null)?.observations ?? []).flatMap(({ id, at, since, subject, value }) => {
    const changed = since !== null || (former.get(subject) ?? value) !== value;
    former.set(subject, value);
    if (!changed || at > now) return [];
    const word = t.word(subject === "verdict" ? "verdict" : "timeline.seen", value);
    return [row("observed", String(id).padStart(12, "0"), at, subject, word, links.observations)];
  });
}

/** One row for each start that changed a setting, and for each edit that serve has not read. */
function changeRows(evidence: Evidence, t: Translator): Row[] {
  const service = describeService(evidence);
  const rows = (state: string, changes: Change[]): Row[] =>
    [...groupBy(changes, ({ at }) => at)].map(([at, own]) => {
      const text = word([joinClauses(own)], { t, now: evidence.now });
      return row("change", `${state} ${at}`, at, state, text, links.settings);
    });
  return [...rows("changed", listChanges(listStarts(service))), ...rows("unread", findUnreadEdits(service))];
}

/** From each drop to the next connection, or to the end of what is known of its run. */
function findOutages(socket: Row[], stretches: Stretch[]): Range[] {
  const inOrder = socket.toSorted((a, b) => a.at - b.at);
  return inOrder.flatMap(({ state, at }, n) => {
    const run = state === "down" && stretches.find(({ from, to }) => from <= at && at < to);
    return run && run.state === "up" ? [{ from: at, to: Math.min(run.to, inOrder[n + 1]?.at ?? Infinity) }] : [];
  });
}

export interface ServiceHistory {
  runs: Run[];
  stretches: Stretch[];
  outages: Range[];
  watched: Range[];
  rows: Row[];
  gaps: string[];
}

function describeUnreadSources(evidence: Evidence, t: Translator): string[] {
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
  ].filter(present);
}

/**
 * Builds the service's part of the timeline. `activity` holds the start times of all its tasks, each of which proves
 * that it was running; `evidence` has only the newest.
 */
export function serviceHistory(evidence: Evidence, activity: number[], t: Translator): ServiceHistory {
  const { work, now, watchLog } = evidence;
  const known = valueOr(work, null);
  const value = known && { ...known, activity: [...activity, ...known.activity] };
  const runs = listRuns(value ? { ...evidence, work: { state: "ok", value } } : evidence);
  const stretches = toUptimeStretches(runs, now);
  const socket = socketRows(evidence, runs);
  return {
    runs,
    stretches,
    outages: findOutages(socket, stretches),
    watched: valueOr(watchLog, null)?.spans ?? [],
    rows: [
      ...runs.flatMap((run) => [startRow(run, t), exitRow(run, t, now)]).filter(present),
      ...changeRows(evidence, t),
      ...socket,
      ...observationRows(evidence, t),
    ],
    gaps: describeUnreadSources(evidence, t),
  };
}
