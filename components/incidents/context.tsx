import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { groupBy } from "@/lib/base/collections";
import { linkById, links } from "@/lib/base/links";
import type { StoredTask } from "@/lib/incidents/format/incident";
import { ArtifactDamageNotice } from "../actions/input-output";
import { IdLink, Link } from "../kit/link";
import { Notice } from "../kit/notice";

type StoredModelContext = NonNullable<StoredTask["background"]["context"]>;
type ModelContextItem = StoredModelContext["items"][number];

function ModelContextListItem({
  view,
  item: { id, text, outcome },
}: {
  view: View;
  item: ModelContextItem;
}): ReactNode {
  return (
    <li>
      <Link
        view={view}
        to={linkById(id)}
        className="block space-y-0.5 rounded-md border px-3 py-2 wrap-anywhere hover:border-accent"
      >
        <span className="block">{text}</span>
        {outcome && <span className="block text-muted">{outcome}</span>}
        <code className="block text-xs text-muted">{id}</code>
      </Link>
    </li>
  );
}

/**
 * Shows the context that Hermit gave the model for a task, as far as an incident stores it: long-term memories,
 * candidate memories (which Hermit calls "beliefs"), and what was carried over from an earlier task.
 */
export function ModelContextPane({ view, context }: { view: View; context: StoredModelContext }): ReactNode {
  const { t } = view;
  const { packs, items, leftOut, cut } = context;
  const damage = packs.find((pack) => pack.damage)?.damage;
  if (packs.length === 0) return <p className="p-4 text-muted">{t("given.gap.no-pack")}</p>;
  return (
    <div className="space-y-4 p-4 text-sm">
      <ArtifactDamageNotice view={view} damage={damage} />
      {items.length === 0 && !damage && <p>{t("trace.context.empty")}</p>}
      {[...groupBy(items, ({ kind }) => kind)].map(([kind, given]) => (
        <div key={kind} className="space-y-1.5">
          <h3 className="eyebrow">{t(`trace.context.${kind}`)}</h3>
          <ul className="space-y-1.5">
            {given.map((item) => (
              <ModelContextListItem key={item.id} view={view} item={item} />
            ))}
          </ul>
        </div>
      ))}
      {leftOut.length > 0 && (
        <details className="space-y-1">
          <summary className="w-fit text-muted hover:text-ink">
            {t("trace.context.leftOut", { count: leftOut.length })}
          </summary>
          {leftOut.map(({ id, reason }) => (
            <p key={id}>
              <IdLink view={view} id={id} to={linkById} />{" "}
              <span className="text-muted">{t.word("trace.leftOut", reason)}</span>
            </p>
          ))}
        </details>
      )}
      <p className="text-muted">{t("given.notInIncident")}</p>
      {cut && <Notice tone="warn">{t("trace.context.cut")}</Notice>}
      <p className="flex flex-wrap items-baseline gap-x-2 text-xs text-muted">
        {t("trace.context.packs")}
        {packs.map(({ artifactId }, index) => (
          <IdLink key={index} view={view} id={artifactId} to={links.artifact} />
        ))}
      </p>
    </div>
  );
}
