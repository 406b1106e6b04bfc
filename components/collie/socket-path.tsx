import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { PathSegment } from "@/lib/collie/socket-path";

/**
 * Shows each segment of the path to a Collie agent's socket file, with that segment's permissions. The first segment
 * that fails Collie's privacy check is highlighted. The check stops there, so later segments show no permissions.
 */
export function SocketPathPermissions({ view, parts }: { view: View; parts: PathSegment[] }): ReactNode {
  const { t } = view;
  return (
    <ol aria-label={t("collie.path")} className="flex flex-wrap gap-1 border-b px-4 py-3">
      {parts.map(({ name, path, mode, owner, fault }) => (
        <li
          key={path}
          data-fault={fault ?? undefined}
          title={owner === null ? undefined : t("collie.part.owner", { owner: String(owner) })}
          className={`min-w-0 rounded-md border px-2 py-1 text-xs ${fault ? "border-bad bg-bad-tint text-bad" : mode ? "bg-canvas" : "border-dashed text-muted"}`}
        >
          <span className="block font-mono font-medium wrap-anywhere">{name}</span>
          <span className={fault ? "font-medium" : "text-muted"}>
            {[mode, fault && t(`collie.part.${fault}`)].filter(Boolean).join(" · ") || "–"}
          </span>
        </li>
      ))}
    </ol>
  );
}
