import { type ColouredLabel, formatEffects } from "@/lib/actions/labels";
import type { ServiceScope } from "@/lib/hermit/scope";
import { type AuditList, readAudit } from "@/lib/queries/audit/audit";
import type { AuditCallWithDetails } from "@/lib/queries/audit/calls";
import { describeApproval, describeExposureAudience, describeFileChange } from "@/lib/queries/audit/describe";
import { createChatLabeller } from "@/lib/queries/chat-names";
import type { Period } from "@/lib/search-index/audit";
import { print, printToStderr, type Style, type StyledText } from "./terminal";

const MAX_ROWS_PRINTED = 50;
const TONE_STYLES: Record<string, Style> = { bad: "red", warn: "yellow" };

const styleLabel = ({ text, tone }: ColouredLabel): StyledText =>
  TONE_STYLES[tone] ? [TONE_STYLES[tone], text] : text;

export function printAudit(scope: ServiceScope, period: Period): void {
  const { home, t, now } = scope;
  const { secrets, files, unasked, totals, gaps } = readAudit(scope, { ...period, skip: 0, limit: MAX_ROWS_PRINTED });
  const chatName = createChatLabeller(home, t);
  const printFacts = (indent: string, ...facts: (StyledText | null)[]): void =>
    print(
      indent,
      ...facts.filter((fact) => fact !== null).flatMap((fact, n): StyledText[] => (n > 0 ? [" · ", fact] : [fact])),
    );
  const printCall = (call: AuditCallWithDetails, what: StyledText): void =>
    printFacts(
      "    ",
      what,
      t.moment(call.at, now),
      call.askedBy ? t("audit.askedBy", { name: call.askedBy.name }) : call.chat && chatName(call.chat),
      styleLabel(describeApproval(call, t)),
      ["dim", call.receiptId ?? call.id],
    );
  function printList<T>(list: AuditList, rows: T[], printRow: (row: T) => void): void {
    print("\n", ["bold", t(`audit.${list}`)], ["dim", `  ${totals[list]}`]);
    if (rows.length === 0) print(`  ${t(`audit.${list}.none`)}`);
    rows.forEach(printRow);
    if (totals[list] > rows.length) print(["dim", `  ${t("audit.cli.more", { count: totals[list] - rows.length })}`]);
  }

  print(["dim", t("audit.cli.heading", { home: home.path, zone: t.zone })]);
  printList("secrets", secrets, ({ id, name, source, state, exposures }) => {
    const mark = state === "exposed" ? null : t(`audit.state.${state}`);
    printFacts("  ", ["bold", name ?? t("audit.unnamed")], source, mark, ["dim", id]);
    for (const one of exposures) {
      printFacts(
        "    ",
        styleLabel(describeExposureAudience(one, t)),
        chatName(one.chat),
        t.moment(one.at, now),
        one.taskId && ["dim", one.taskId],
      );
    }
  });
  if (secrets.some(({ state }) => state !== "rotated")) print(["dim", `  ${t("audit.cli.rotate")}`]);
  printList("files", files, (file) => {
    printFacts("  ", ["bold", file.path], file.changes > 1 ? t("audit.changes", { count: file.changes }) : null);
    printCall(file.call, styleLabel(describeFileChange(file, t)));
  });
  if (totals.unjudged > 0) print(["yellow", `  ${t("audit.unjudged.count", { count: totals.unjudged })}`]);
  printList("unasked", unasked, (call) => {
    print("  ", ["bold", call.subject]);
    printCall(call, call.result === "succeeded" ? formatEffects(call, t) : t(`call.${call.result}`));
    for (const attempt of call.attempts ?? [])
      print(`    ↳ ${t("audit.attempt", { refused: attempt.refused })} ${attempt.call}`);
  });
  gaps.forEach(printToStderr);
}
