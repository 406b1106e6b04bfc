import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { Hit } from "@/lib/search-index/hit";
import type { HitKind } from "@/lib/search-index/kinds";
import { hitHref, hitLabel, piecesOf } from "@/lib/search-index/wording";
import { Badge, type Tone } from "../kit/badge";
import { Id, Link, Time } from "../kit/link";
import { Marked } from "./marked";

const TONES: Partial<Record<HitKind, Tone>> = { id: "accent", error: "bad", exit: "warn" };
const AS_TYPED: HitKind[] = ["command", "output", "exit", "log"];

export function Hits({ view, hits, query }: { view: View; hits: Hit[]; query: string }): ReactNode {
  return (
    <ol className="divide-y">
      {hits.map((hit, n) => (
        <li
          key={n}
          data-row
          className="grid gap-x-4 gap-y-1 px-4 py-2 text-sm md:grid-cols-[6.5rem_minmax(0,1fr)_auto]"
        >
          <div className="flex flex-wrap content-start gap-1">
            <Badge tone={TONES[hit.kind]}>{hitLabel(view.t, hit)}</Badge>
            {hit.outdated && <Badge tone="bad">{view.t("search.outdated")}</Badge>}
          </div>
          <Link
            view={view}
            to={hitHref(hit, query)}
            primary
            className={`leading-5 wrap-anywhere hover:underline ${AS_TYPED.includes(hit.kind) ? "font-mono text-xs" : ""}`}
          >
            <Marked pieces={piecesOf(hit)} />
          </Link>
          <div className="flex flex-wrap items-baseline gap-x-4 leading-5">
            {hit.kind !== "id" && hit.source && <span className="font-mono text-xs text-muted">{hit.source}</span>}
            {hit.taskId && <Id view={view} id={hit.taskId} to={links.task} />}
            {hit.at !== null && <Time view={view} at={hit.at} />}
          </div>
        </li>
      ))}
    </ol>
  );
}
