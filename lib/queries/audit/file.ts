// Reads the history of changes to one file, with the contents that Hermit recorded. Secrets in the contents are masked.

import { uniq } from "es-toolkit";
import type { LineDiff } from "@/lib/actions/action";
import { pickRecordedInput } from "@/lib/actions/assemble";
import { readFileWrite } from "@/lib/actions/detail";
import { unifiedDiff } from "@/lib/actions/diffs";
import { readCallWindow } from "@/lib/actions/window";
import { isPresent } from "@/lib/base/collections";
import { type Excerpt, excerpt, oneLine } from "@/lib/base/text";
import { getEvent } from "@/lib/hermit/ledger/events";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { getTasksById } from "@/lib/hermit/ledger/tasks";
import { withoutMarkup } from "@/lib/hermit/markup";
import type { ServiceScope } from "@/lib/hermit/scope";
import { Failure } from "@/lib/i18n/failure";
import { createRedactor } from "@/lib/redaction/redact";
import { countFileChanges, getFileChanges, type IndexedFileChange } from "@/lib/search-index/audit";
import { type Index, withIndex } from "@/lib/search-index/file";
import type { IndexLag } from "@/lib/search-index/kinds";
import { readAfterIndexCatchUp } from "@/lib/search-index/read";
import { redactionKey } from "@/lib/store/keys";
import type { ListedFileChange } from "./audit";
import { createAuditCallEnricher } from "./calls";

const REVISIONS_PER_PAGE = 10;
const MAX_SHOWN_FILE_TEXT_LENGTH = 20_000;
/** A file's text is truncated to this many characters before it is masked and diffed. */
const MAX_DIFFED_FILE_TEXT_LENGTH = 200_000;
const NEARBY_CALL_READ_LIMITS = { whole: 8, size: 6 };

export interface FileRevision extends ListedFileChange {
  request: string;
  /**
   * Whether the file existed before this change. Null if unknown: the change was made by a shell command, or Hermit did
   * not record the file's earlier state.
   */
  existed: boolean | null;
  diff: LineDiff | null;
  /**
   * The file's text before this change. If `writtenAt` is set, Hermit kept no snapshot, and the text is what the bot
   * wrote to the file at that earlier time.
   */
  before: (Excerpt & { writtenAt: number | null }) | null;
}

export interface FileHistory {
  path: string;
  /** One page of the changes to the file, newest first. */
  revisions: FileRevision[];
  total: number;
  next: number | null;
  lag: IndexLag | null;
}

function readFileBeforeAndAfter(
  ledger: Ledger,
  { call: { id, taskId, tool } }: IndexedFileChange,
): ReturnType<typeof readFileWrite> {
  if (tool === "bash") return null;
  const { calls } = readCallWindow(ledger, taskId, getEvent(ledger, id)?.seq, NEARBY_CALL_READ_LIMITS, "telling");
  const call = calls.find((one) => one.id === id);
  return call ? readFileWrite(ledger, call, pickRecordedInput(call)) : null;
}

export function readFileHistory(scope: ServiceScope, path: string, skip = 0, limit = REVISIONS_PER_PAGE): FileHistory {
  const { home } = scope;
  // Read two extra changes, to find the text that the page's oldest change replaced.
  const read = (index: Index) =>
    [getFileChanges(index, { path }, { skip, limit: limit + 2 }), countFileChanges(index, { path })] as const;
  const {
    value: [changes, total],
    lag,
  } = readAfterIndexCatchUp(home, () => withIndex(home, read));
  if (total === 0 && !lag) throw new Failure("not-found", "audit.error.file", { path });
  const { contents, tasks } = readLedgerOrThrow(
    home,
    (ledger) => ({
      contents: changes.map((change) => readFileBeforeAndAfter(ledger, change)),
      tasks: getTasksById(ledger, uniq(changes.map(({ call }) => call.taskId))),
    }),
    { contents: [], tasks: [] },
  );
  const requests = new Map(tasks.map(({ id, goal }) => [id, withoutMarkup(goal)]));
  const head = (text: string): string => excerpt(text, MAX_DIFFED_FILE_TEXT_LENGTH).text;
  const texts = contents.flatMap((one) => [one?.before, one?.after]).filter(isPresent);
  const redactor = createRedactor(redactionKey(), [home]);
  redactor.learn([...requests.values(), ...texts.map((text) => ({ command: `cat ${path}`, output: head(text) }))]);
  const masked = (text: string): string => redactor.mask(head(text));

  function findBefore(n: number): FileRevision["before"] {
    const own = contents[n];
    if (changes[n]?.call.result === "not-run" || own?.existed === false) return null;
    if (isPresent(own?.before)) return { ...excerpt(masked(own.before), MAX_SHOWN_FILE_TEXT_LENGTH), writtenAt: null };
    const last = changes.findIndex(({ call }, other) => other > n && call.result !== "not-run");
    const [written, call] = [contents[last], changes[last]?.call];
    return written && call?.result === "succeeded"
      ? { ...excerpt(masked(written.after), MAX_SHOWN_FILE_TEXT_LENGTH), writtenAt: call.at }
      : null;
  }

  const shown = changes.slice(0, limit);
  const describe = createAuditCallEnricher(
    scope,
    shown.map(({ call }) => call),
  );
  const revisions = shown.map((change, n): FileRevision => {
    const own = contents[n];
    const diff = own && unifiedDiff(masked(own.before ?? ""), masked(own.after), MAX_SHOWN_FILE_TEXT_LENGTH);
    const isCut = !!own && Math.max(own.before?.length ?? 0, own.after.length) > MAX_DIFFED_FILE_TEXT_LENGTH;
    return {
      ...{ ...change, call: describe(change.call), existed: own?.existed ?? null, before: findBefore(n) },
      request: oneLine(redactor.mask(requests.get(change.call.taskId) ?? ""), 200),
      diff: diff ? { ...diff, cut: diff.cut || isCut } : null,
    };
  });
  return { path, revisions, total, next: skip + limit < total ? skip + limit : null, lag };
}
