import { stringify } from "csv-stringify/sync";
import { type Action, hasCallFailed } from "@/lib/actions/action";
import { exitedSuccessfully } from "@/lib/actions/questions";
import { plain } from "@/lib/base/text";
import type { Home } from "@/lib/hermit/homes";
import { type Ledger, readLedgerOrThrow } from "@/lib/hermit/ledger/open";
import { Failure } from "@/lib/i18n/failure";
import type { Translator } from "@/lib/i18n/translator";
import { type ActionFilter, getActionPage, recheckActionIntegrity } from "./actions";
import { withIndex } from "./file";
import { readIndexedPosition } from "./write-step";

const CSV_ROWS_PER_CHUNK = 250;

export type NamedPerson = { id: string; name: string } | null;
type CallRequesterAndApprover = Record<"asker" | "approver", NamedPerson>;
/** Takes a batch of tool calls, and returns a function that tells who requested each call and who approved it. */
export type RequesterAndApproverReader = (
  ledger: Ledger,
  calls: Action[],
) => (call: Action) => CallRequesterAndApprover;

const csvColumns = (
  t: Translator,
): Record<string, (action: Action & CallRequesterAndApprover) => string | number | boolean | null> => ({
  time: ({ at }) => t.dateTime(at),
  zone: () => t.zone,
  time_utc: ({ at }) => new Date(at).toJSON(),
  tool: ({ tool }) => tool,
  command: ({ command, subject }) => command ?? subject,
  effects: ({ effects }) => effects.join(" "),
  deleted_paths: (action) => (exitedSuccessfully(action) ? action.deletedPaths.join("\n") : ""),
  deleted_paths_exact: (action) =>
    exitedSuccessfully(action) && action.deletedPaths.length > 0
      ? action.deletedPathsExact && !action.deletionUnconfirmed
      : null,
  outcome: ({ outcome }) => outcome,
  exit_code: ({ exitCode }) => exitCode,
  timed_out: ({ timedOut }) => timedOut,
  denied_by_policy: ({ deniedByPolicy }) => deniedByPolicy,
  approval: ({ approval }) => approval,
  unasked_deletion: ({ unaskedDeletion }) => unaskedDeletion,
  task_id: ({ taskId }) => taskId,
  action_id: ({ id }) => id,
  receipt_id: ({ receiptId }) => receiptId,
  failed: hasCallFailed,
  tried_to_delete: (action) => (exitedSuccessfully(action) ? "" : action.deletedPaths.join("\n")),
  evidence_warning: ({ damage, eventAltered }) =>
    [eventAltered && "event-altered", damage && `artifact-${damage}`].filter(Boolean).join(" "),
  asked_by: ({ asker }) => asker?.name ?? null,
  asked_by_id: ({ asker }) => asker?.id ?? null,
  decided_by: ({ approver }) => approver?.name ?? null,
  decided_by_id: ({ approver }) => approver?.id ?? null,
});

/**
 * Prefixes an apostrophe to a cell that starts like a formula (even after spaces), so that a spreadsheet shows the cell
 * as text instead of evaluating it.
 */
const escapeCsvFormula = (cell: string): string => plain(/^[\t\r]|^\s*[=+\-@＝＋－＠]/.test(cell) ? `'${cell}` : cell);

/** Yields the CSV file in chunks. No database stays open between chunks, so a slow download blocks nothing. */
export function* generateToolCallCsvChunks(
  home: Home,
  filter: ActionFilter,
  t: Translator,
  readPeople: RequesterAndApproverReader,
): Generator<string> {
  const columns = csvColumns(t);
  const options = {
    record_delimiter: "\r\n",
    quoted_match: /[\r\n;\t]/,
    cast: { boolean: String, string: escapeCsvFormula },
  };
  const first = withIndex(home, readIndexedPosition);
  // Start with a byte order mark. Without one, Excel decodes the file in the system's code page and garbles Chinese.
  yield stringify([Object.keys(columns)], { ...options, bom: true });
  for (let before: string | undefined | null; before !== null; ) {
    const { rows, next } = withIndex(home, (index) => {
      // If the index was rebuilt meanwhile, fail the download: a file that lacks rows would look complete.
      const now = readIndexedPosition(index);
      if (now?.ledger !== first?.ledger || (now?.events.row ?? 0) < (first?.events.row ?? 0)) {
        throw new Failure("unreadable", "search.error.behind");
      }
      return getActionPage(index, filter, before ?? undefined, CSV_ROWS_PER_CHUNK);
    });
    const readCalls = (ledger: Ledger): (Action & CallRequesterAndApprover)[] => {
      const calls = rows.map((row) => recheckActionIntegrity(ledger, row));
      const findPeople = readPeople(ledger, calls);
      return calls.map((call) => ({ ...call, ...findPeople(call) }));
    };
    yield stringify(
      readLedgerOrThrow(home, readCalls, []).map((action) => Object.values(columns).map((cell) => cell(action))),
      options,
    );
    before = next;
  }
}
