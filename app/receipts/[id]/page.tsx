import type { ReactNode } from "react";
import { ActionPage, TaskBreadcrumbs } from "@/components/actions/action-page";
import { LabelValueList, PageHeading, Panel } from "@/components/kit/layout";
import { Link, TimeLink } from "@/components/kit/link";
import { Notice } from "@/components/kit/notice";
import { links } from "@/lib/base/links";
import { definePage, type PageProps } from "../../define-page";

function ReceiptPage({ data: { receipt, call }, view }: PageProps<"/receipts/:id">): ReactNode {
  const { t } = view;
  const { id, actionType } = receipt;
  const notice = (actionType === "approval_resolution" || actionType === "rollback") && (
    <Notice tone="accent">{t(`actions.receipt.${actionType}`)}</Notice>
  );
  const kind = t.word("actions.receipt.kind", actionType);
  const artifacts = receipt.artifacts.map((artifact) => (
    <Link key={artifact.id} view={view} to={links.artifact(artifact.id)} className="link block w-fit">
      {artifact.kind ? t.word("actions.artifact.kind", artifact.kind) : t("actions.flag.missing")}
    </Link>
  ));
  const approval = receipt.approvalId && (
    <Link view={view} to={links.id(receipt.approvalId)}>
      {t("record.row")}
    </Link>
  );
  const row = (
    <Link view={view} to={links.id(id)}>
      {t("record.row")}
    </Link>
  );
  return (
    <>
      {call ? (
        <ActionPage view={view} id={id} notice={notice} {...call} />
      ) : (
        <>
          <PageHeading
            title={t("actions.receipt.title")}
            trail={<TaskBreadcrumbs view={view} taskId={receipt.taskId} id={id} />}
          />
          <Notice tone="warn">{t("actions.receipt.noCall")}</Notice>
        </>
      )}
      <Panel title={t("actions.receipt.fields")} aside={row}>
        <LabelValueList
          rows={[
            [t("actions.receipt.time"), <TimeLink key="time" view={view} at={receipt.at} />],
            [t("actions.receipt.kind"), kind],
            [t("actions.receipt.says"), [receipt.resultCode, receipt.summary].filter(Boolean).join(": ")],
            [t("actions.receipt.approval"), approval],
            [t("actions.receipt.signature"), t(receipt.signed ? "actions.receipt.signed" : "actions.receipt.unsigned")],
            [t("actions.receipt.files"), artifacts.length > 0 && artifacts],
          ]}
        />
      </Panel>
    </>
  );
}

export default definePage("/receipts/:id", ReceiptPage);
