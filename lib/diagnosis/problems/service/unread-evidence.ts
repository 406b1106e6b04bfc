// Reports evidence that could not be read, or was read only in part, since that limits what the verdict can know.

import { MINUTE } from "@/lib/base/durations";
import { type Source, valueOr } from "@/lib/base/source";
import { LEDGER_PATH } from "@/lib/hermit/layout";
import { dateAndTimePhraseValue, type Phrase } from "@/lib/i18n/phrase";
import type { MessageKey } from "@/lib/i18n/translator";
import { getServiceLogs, logsWrittenSince } from "../../log-story";
import { isConnectionLost } from "../../socket";
import { type Case, cite, type FoundProblem, type Rule, say } from "../rule";

type ProblemCodeFromMessageKey<Key> = Key extends `unread.${infer Code}.detail` ? Code : never;

const unreadEvidenceNote = (
  code: ProblemCodeFromMessageKey<MessageKey>,
  file: string,
  values: Phrase["values"] = {},
  more?: Partial<FoundProblem>,
): FoundProblem => ({
  ...{ code, severity: "note", about: file, evidence: [cite.source(file)], ...more },
  title: say(`unread.${code}`, { file }),
  detail: say(`unread.${code}.detail`, { file, ...values }),
});

export const listEvidenceFilesWithReadResults = (c: Case): [file: string, source: Source<unknown>][] => [
  [LEDGER_PATH, c.work],
  [c.files.status, c.status],
  [c.files.history, c.history],
  [c.files.pid, c.pidFile],
  ...c.logs.map(({ file, content }): [string, Source<unknown>] => [`logs/${file}`, content]),
  ...c.logs
    .flatMap(({ content }) => valueOr(content, null)?.unread ?? [])
    .map(({ file, cause }): [string, Source<unknown>] => [`logs/${file}`, { state: "unreadable", cause }]),
];

export const incompleteEvidenceRule: Rule = (c) => {
  const { files, ledger, latest, now, process } = c;
  const hasRun =
    c.runs.some(({ upFrom, upUntil }) => upUntil > upFrom || c.state === "down") && latest?.phase !== "starting";
  const history = valueOr(c.history, null);
  const newest = Math.max(latest?.at ?? 0, ledger?.newestTask?.createdAt ?? 0);
  const logsReadable = [c.logsFolder, ...getServiceLogs(c).map(({ content }) => content)].every(
    ({ state }) => state !== "unreadable",
  );
  const sources = [
    ...listEvidenceFilesWithReadResults(c),
    ["logs/", c.logsFolder] as const,
    ["console.db", c.watchLog] as const,
  ];
  return [
    ...sources.map(([file, source]) => {
      const once = { facts: [`source ${file}`] };
      if (source.state === "unreadable")
        return unreadEvidenceNote("source-unreadable", file, { cause: source.cause }, once);
      if (source.state === "empty" && file === LEDGER_PATH) return unreadEvidenceNote("ledger-empty", file, {}, once);
      if (source.state === "empty")
        return [files.status, files.pid].includes(file) && unreadEvidenceNote("source-empty", file);
      return (
        source.state === "absent" &&
        hasRun &&
        [files.status, LEDGER_PATH].includes(file) &&
        unreadEvidenceNote("source-absent", file, {}, once)
      );
    }),
    hasRun &&
      logsReadable &&
      logsWrittenSince(c, c.run?.upFrom ?? 0).length === 0 &&
      unreadEvidenceNote("no-log", "logs/"),
    !!history?.damagedLines && unreadEvidenceNote("history-damaged", files.history, { count: history.damagedLines }),
    history?.cut && unreadEvidenceNote("history-cut", files.history),
    ledger?.cut && unreadEvidenceNote("window-cut", LEDGER_PATH),
    ledger?.generation.isNewerThanKnown && unreadEvidenceNote("schema-newer", LEDGER_PATH, { schema: ledger.schema }),
    newest > now + MINUTE &&
      unreadEvidenceNote("clock-ahead", files.status, {
        time: dateAndTimePhraseValue(newest),
        now: dateAndTimePhraseValue(now),
      }),
    // Warn if the ledger's write-ahead log (WAL) is missing although the status says "running". A running service
    // always has one, and a killed service leaves it behind. Do not warn if the newest task came from Hermit's command
    // line, which merges the WAL into the database.
    ledger &&
      latest?.phase === "running" &&
      !c.hasWal &&
      !ledger.newestTask?.channel.startsWith("cli") &&
      !process.serve?.holdsDeletedLedger &&
      unreadEvidenceNote(
        "wal-missing",
        LEDGER_PATH,
        {},
        {
          ...{ role: "doubt", certainty: "inferred" },
          steps: [c.state === "running" && !isConnectionLost(c.socket) && { text: say("step.getWal") }],
        },
      ),
  ];
};
