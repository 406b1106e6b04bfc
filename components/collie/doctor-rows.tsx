import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { DoctorRow } from "@/lib/collie/doctor";
import { colliePageAnchors } from "@/lib/collie/links";
import { Badge, type Tone } from "../kit/badge";

const CHECK_STATUS_TONES: Record<DoctorRow["status"], Tone> = {
  ok: "good",
  warn: "warn",
  error: "bad",
  skipped: "neutral",
};

function DoctorCheckRow({ view, row }: { view: View; row: DoctorRow }): ReactNode {
  const { check, status, detail, remedy, code } = row;
  const skipped = status === "skipped";
  return (
    <li
      id={colliePageAnchors.check(check)}
      data-row
      data-check={check}
      className="flex flex-wrap gap-x-3 px-4 py-2 text-sm"
    >
      <span className="flex w-48 shrink-0 items-start gap-3">
        <span className="flex w-15 shrink-0">
          <Badge tone={CHECK_STATUS_TONES[status]}>{view.t(`collie.status.${status}`)}</Badge>
        </span>
        <code title={check} className={`leading-5 whitespace-nowrap ${skipped ? "text-muted" : ""}`}>
          {check.split(/[:/]/)[0]}
        </code>
      </span>
      <div className={`min-w-0 grow basis-56 space-y-1 leading-5 wrap-anywhere ${skipped ? "text-muted" : ""}`}>
        <p>
          {detail}
          {skipped && !code && ` · ${remedy}`}{" "}
          {!skipped && code && <code className="whitespace-nowrap text-muted">{code}</code>}
        </p>
      </div>
    </li>
  );
}

export function DoctorCheckList({ view, rows }: { view: View; rows: DoctorRow[] }): ReactNode {
  return (
    <ul className="divide-y">
      {rows.map((row) => (
        <DoctorCheckRow key={row.check} view={view} row={row} />
      ))}
    </ul>
  );
}
