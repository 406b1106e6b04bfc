import type { ReactNode } from "react";
import { EffectBadges } from "@/components/actions/badges";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import { TONE_BY_CALL_OUTCOME } from "@/lib/actions/outcome";
import { links } from "@/lib/base/links";
import type { Audit } from "@/lib/queries/audit/audit";
import type { AuditCallWithDetails } from "@/lib/queries/audit/calls";
import { describeApproval, describeFileChange } from "@/lib/queries/audit/describe";
import { LabelBadge, RequesterLink, ToolCallLink } from "./parts";

export const FILE_COLUMNS = ["time", "file", "change", "asker", "approval"] as const;
export const CALL_COLUMNS = ["time", "call", "effect", "asker", "note"] as const;

export function ChangedFileRow({ view, file }: { view: View; file: Audit["files"][number] }): ReactNode {
  const { t } = view;
  const { path, call, changes } = file;
  const nameAt = path.lastIndexOf("/") + 1;
  return (
    <tr data-row>
      <td>
        <TimeLink view={view} at={call.at} />
      </td>
      <td className="wide">
        <Link view={view} to={links.file(path)} title={path} primary className="group font-mono text-xs">
          <span className="font-medium text-accent group-hover:underline">{path.slice(nameAt)}</span>{" "}
          <span className="text-muted">{path.slice(0, nameAt)}</span>
        </Link>
      </td>
      <td className="space-x-1">
        <Link view={view} to={call.href} title={call.subject} className="hover:underline">
          <LabelBadge label={describeFileChange(file, t)} />
        </Link>
        {changes > 1 && <span className="text-xs text-muted">· {t("audit.changes", { count: changes })}</span>}
      </td>
      <td>
        <RequesterLink view={view} call={call} />
      </td>
      <td>
        <LabelBadge label={describeApproval(call, t)} />
      </td>
    </tr>
  );
}

export function AuditedCallRow({ view, call }: { view: View; call: AuditCallWithDetails }): ReactNode {
  const { t } = view;
  const { at, effects, result, attempts, approval, mistakenForReadOnly } = call;
  return (
    <tr data-row>
      <td>
        <TimeLink view={view} at={at} />
      </td>
      <td className="wide py-1">
        <ToolCallLink view={view} call={call} primary />
        {attempts === null && <p className="truncate text-xs text-muted">{t("audit.attempts.unknown")}</p>}
        {attempts?.map((attempt, n) => (
          <p key={n} title={attempt.call} className="truncate text-xs text-muted">
            {t("audit.attempt", { refused: attempt.refused })} <code>{attempt.call}</code>
          </p>
        ))}
      </td>
      <td className="space-x-1.5">
        <EffectBadges
          view={view}
          action={{ effects: effects.filter((effect) => effect !== "reads"), outcome: "ran" }}
        />
      </td>
      <td>
        <RequesterLink view={view} call={call} />
      </td>
      <td className="space-x-1.5">
        {result !== "succeeded" && (
          <LabelBadge label={{ text: t(`call.${result}`), tone: TONE_BY_CALL_OUTCOME[result] }} />
        )}
        {(mistakenForReadOnly || approval !== "none") && <LabelBadge label={describeApproval(call, t)} />}
      </td>
    </tr>
  );
}
