import type { ReactNode } from "react";
import { TaskBreadcrumbs } from "@/components/actions/action-page";
import { AnsiText } from "@/components/actions/ansi";
import { ArtifactDamageNotice, OutputStreams } from "@/components/actions/input-output";
import { CodeBlock, TruncationMark } from "@/components/kit/code";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { Link, TextWithLinkedIds, TimeLink } from "@/components/kit/link";
import { Markdown } from "@/components/kit/markdown";
import { EmptyState, Notice } from "@/components/kit/notice";
import { api, links } from "@/lib/base/links";
import { definePage, type PageProps } from "../../define-page";

type Props = PageProps<"/artifacts/:id">;

function ArtifactContent({ data: { artifact, content, output }, view }: Props): ReactNode {
  const { t } = view;
  if (content.state === "unreadable") {
    return <Notice tone="bad">{t("actions.artifact.unreadable", { cause: content.cause })}</Notice>;
  }
  if (content.state !== "ok") return <ArtifactDamageNotice view={view} damage="missing" />;
  const { text, cut, size, extension, intact, binary } = content.value;
  const stored = (
    <CodeBlock whole>
      {extension === "json" ? (
        <TextWithLinkedIds view={view} text={text} taskId={artifact.taskId} />
      ) : (
        <AnsiText output={text} />
      )}
      {cut && <TruncationMark view={view} />}
    </CodeBlock>
  );
  const rendered = output ? (
    <OutputStreams view={view} output={output} whole />
  ) : (
    extension === "md" && <Markdown text={text} />
  );
  return (
    <>
      {intact === false && <ArtifactDamageNotice view={view} damage="altered" />}
      {intact === null && <Notice>{t("actions.artifact.unchecked")}</Notice>}
      {cut && !binary && <Notice tone="warn">{t("actions.artifact.cut", { size: t.bytes(size) })}</Notice>}
      <Panel title={t("actions.artifact.content")}>
        {text === "" ? (
          <EmptyState>{t(binary ? "actions.artifact.binary" : "actions.artifact.empty")}</EmptyState>
        ) : rendered ? (
          <>
            {rendered}
            <details className="space-y-2">
              <summary className="w-fit text-sm text-muted hover:text-ink">{t("actions.artifact.source")}</summary>
              {stored}
            </details>
          </>
        ) : (
          stored
        )}
      </Panel>
    </>
  );
}

function ArtifactPage(props: Props): ReactNode {
  const { view } = props;
  const { t } = view;
  const { artifact, content } = props.data;
  const file = content.state === "ok" ? content.value : null;
  const download = file && (
    <Link view={view} to={api.under(`${links.artifact(artifact.id)}/download`)} className="button">
      <i aria-hidden className="icon-[Download] size-3.5" />
      {t("actions.artifact.download")}
    </Link>
  );
  return (
    <>
      <PageHeading
        title={t.word("actions.artifact.kind", artifact.kind)}
        trail={<TaskBreadcrumbs view={view} taskId={artifact.taskId} id={artifact.id} />}
        actions={download}
      >
        <span>{t("actions.artifact.what")}</span>
        <TimeLink view={view} at={artifact.at} />
        {file && <span>{t.bytes(file.size)}</span>}
        {file?.intact && <span>{t("actions.artifact.intact")}</span>}
      </PageHeading>
      <ArtifactContent {...props} />
      <LabelValueList
        rows={[
          [t("actions.artifact.hash"), <code key="hash">{artifact.hash}</code>],
          [t("actions.artifact.uri"), <code key="uri">{artifact.uri}</code>],
        ]}
      />
    </>
  );
}

export default definePage("/artifacts/:id", ArtifactPage);
