import type { ReactNode } from "react";
import { PersonLink } from "@/components/exchange/person-link";
import { Badge } from "@/components/kit/badge";
import { Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links } from "@/lib/base/links";
import type { MemoryWithUsage } from "@/lib/queries/memory";

interface Props {
  view: View;
  memory: MemoryWithUsage;
}

export const MemoryStatusBadges = ({ view: { t }, memory: { state, standing } }: Props): ReactNode => (
  <>
    {(state !== "active" || !standing) && (
      <Badge tone={state === "active" ? "good" : "neutral"}>{t.word("memory.state", state)}</Badge>
    )}
    {standing && (
      <Badge tone={standing === "given" && state === "active" ? "good" : "warn"}>
        {t(`memory.standing.${standing}`)}
      </Badge>
    )}
  </>
);

export const MemoryOriginLinks = ({ view, memory: { taughtBy, teacher } }: Props): ReactNode =>
  taughtBy && (
    <>
      {teacher && (
        <>
          <PersonLink view={view} id={teacher} />
          {" · "}
        </>
      )}
      <Link view={view} to={links.task(taughtBy.id)}>
        {taughtBy.request || taughtBy.id}
      </Link>
    </>
  );
