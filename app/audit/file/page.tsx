import type { ReactNode } from "react";
import { DiffView } from "@/components/actions/diff";
import { Badge } from "@/components/kit/badge";
import { CodeBlock, TruncationMark } from "@/components/kit/code";
import { Pager } from "@/components/kit/filters";
import { Collapsible } from "@/components/kit/fold";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import type { View } from "@/components/view";
import { links, withQuery } from "@/lib/base/links";
import { describeApproval, describeFileChange } from "@/lib/queries/audit/describe";
import type { FileRevision } from "@/lib/queries/audit/file";
import { definePage } from "../../define-page";
import { IncompleteSearchNotice } from "../../search/coverage";
import { RequesterLink, ToolCallLink } from "../parts";

function RevisionContents({ view, revision }: { view: View; revision: FileRevision }): ReactNode {
  const { t, now } = view;
  const { diff, before, existed, call } = revision;
  const earlier = before && (
    <CodeBlock>
      {before.text || <span className="font-sans text-muted">{t("audit.file.empty")}</span>}
      {before.cut && <TruncationMark view={view} />}
    </CodeBlock>
  );
  const written = !!before?.writtenAt && t("audit.file.lastWritten", { time: t.moment(before.writtenAt, now) });
  return (
    <>
      {existed === null && call.result !== "not-run" && (
        <p className="text-sm text-muted">{t.sentences(t("audit.file.notKept"), !diff && written)}</p>
      )}
      {diff && <DiffView view={view} diff={diff} />}
      {diff && earlier ? <Collapsible title={written || t("audit.file.before")}>{earlier}</Collapsible> : earlier}
    </>
  );
}

function RevisionPanel({ view, revision }: { view: View; revision: FileRevision }): ReactNode {
  const { t } = view;
  const { call, request, existed } = revision;
  const approval = describeApproval(call, t);
  const what =
    existed === false && call.result === "succeeded" ? t("audit.change.created") : describeFileChange(revision, t).text;
  const aside = (
    <>
      <Badge tone={approval.tone}>{approval.text}</Badge>
      <TimeLink view={view} at={call.at} />
    </>
  );
  const asked = (
    <>
      <span className="font-medium">
        <RequesterLink view={view} call={call} />
      </span>{" "}
      <Link view={view} to={links.task(call.taskId)} className="hover:underline">
        {t("audit.file.request", { text: request })}
      </Link>
    </>
  );
  return (
    <Panel title={what} aside={aside}>
      <LabelValueList
        rows={[
          [t("audit.column.asker"), asked],
          [t("audit.column.call"), <ToolCallLink key="call" view={view} call={call} />],
        ]}
      />
      <RevisionContents view={view} revision={revision} />
    </Panel>
  );
}

export default definePage("/audit/file", ({ data, view, query }) => {
  const { t } = view;
  const { path, revisions, total, next, lag } = data;
  const trail = (
    <Link view={view} to={withQuery(links.audit, { show: "files" })}>
      {t("audit.files")}
    </Link>
  );
  return (
    <>
      <PageHeading title={path.slice(path.lastIndexOf("/") + 1) || path} trail={trail}>
        <code className="text-xs wrap-anywhere">{path}</code>
        <span>{t("audit.file.about", { count: total })}</span>
      </PageHeading>
      <IncompleteSearchNotice view={view} lag={lag} gaps={[]} />
      {revisions.map((revision) => (
        <RevisionPanel key={`${revision.call.id} ${revision.effect}`} view={view} revision={revision} />
      ))}
      <Pager view={view} query={query} path={links.file(path)} next={next} />
    </>
  );
});
