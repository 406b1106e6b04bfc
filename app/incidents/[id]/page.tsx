import type { ReactNode } from "react";
import { IncidentEvidence } from "@/components/incidents/evidence";
import { createIncidentView } from "@/components/incidents/frozen-view";
import { DoubleSubmitGuard } from "@/components/incidents/once";
import { ROW_BUTTON_CLASSES } from "@/components/incidents/row";
import { IncidentStatusLine, IncidentSummary, PinnedEvidencePanel } from "@/components/incidents/summary";
import { Badge } from "@/components/kit/badge";
import { PageHeading } from "@/components/kit/layout";
import { Link } from "@/components/kit/link";
import { Menu } from "@/components/kit/menu";
import { Notice } from "@/components/kit/notice";
import { links, withQuery } from "@/lib/base/links";
import { oneLine } from "@/lib/base/text";
import { incidentTitle, toListHeading } from "@/lib/incidents/heading";
import { listIncidentRows } from "@/lib/incidents/rows";
import { describeWithheldContent } from "@/lib/incidents/shared-sentences";
import { definePage, type PageProps } from "../../define-page";
import { incidentEndpointUrl } from "./endpoint";
import { IncidentFollowUpSection } from "./what-was-done";

type Props = PageProps<"/incidents/:id">;

/** The HTML id of the form that every Pin button submits. Pinning a row marks it as key evidence of the incident. */
const PIN_EVIDENCE_FORM_ID = "pins-form";

function IncidentHeaderActions(props: Props): ReactNode {
  const { view, data } = props;
  const { t } = view;
  return (
    <>
      <Menu label={t("incidents.delete")} side="right">
        <form method="post" action={incidentEndpointUrl(props, "delete")} className="max-w-72 space-y-2 p-2 text-sm">
          <DoubleSubmitGuard />
          <p>{t("incidents.delete.warning")}</p>
          <button type="submit" className="button text-bad">
            {t("incidents.delete.confirm")}
          </button>
        </form>
      </Menu>
      <a href={incidentEndpointUrl(props, "export")} className="button">
        <i aria-hidden className="icon-[Download] size-3.5" />
        {t("incidents.file.html")}
      </a>
      <Link view={view} to={`${links.incident(data.id)}/share`} className="button button-primary">
        <i aria-hidden className="icon-[Share2] size-3.5" />
        {t("incidents.share")}
      </Link>
    </>
  );
}

/** Notes that only the console's owner sees, such as what has changed in the home since the incident was captured. */
function OwnerOnlyNotices({ view: { t }, data: { changes, incident, automatic } }: Props): ReactNode {
  return (
    <div className="space-y-1 text-sm text-muted wrap-anywhere">
      {changes ? (
        <p>
          <strong className="font-medium text-ink">{t("incidents.since")}</strong>{" "}
          {t.sentences(...changes) || t("incidents.since.nothing")}
        </p>
      ) : (
        <p>{describeWithheldContent(incident, t)}</p>
      )}
      {automatic && <p>{t("incidents.automatic", automatic)}</p>}
    </div>
  );
}

function AddTaskForm(props: Props): ReactNode {
  const { t } = props.view;
  const { otherTasks } = props.data;
  if (!otherTasks) return null;
  const typed = props.query.noTask;
  return (
    <form
      id="add-task"
      method="post"
      action={incidentEndpointUrl(props, "tasks")}
      autoComplete="off"
      className="flex flex-wrap gap-2 px-4 py-3"
    >
      <DoubleSubmitGuard />
      <input
        name="task"
        required
        defaultValue={typed}
        aria-invalid={typed !== undefined}
        aria-describedby={typed && "no-task"}
        list="other-tasks"
        aria-label={t("incidents.addTask.which")}
        placeholder={t("incidents.addTask.which")}
        className="input w-0 grow"
      />
      <datalist id="other-tasks">
        {otherTasks.map(({ id, title }) => (
          <option key={id} value={id} label={title} />
        ))}
      </datalist>
      <button type="submit" className="button">
        {t("incidents.addTask")}
      </button>
      {typed && (
        <p id="no-task" role="alert" className="basis-full text-xs text-bad wrap-anywhere">
          {t("incidents.addTask.unknown", { typed })}
        </p>
      )}
    </form>
  );
}

/**
 * Helps the user pin a row, which marks that row as key evidence of the incident. A Hermit incident already has a Pin
 * button on each row, so this renders only a hint. For a Collie incident it renders a menu of the rows to choose from.
 */
function PinEvidenceControls(props: Props): ReactNode {
  const { t } = props.view;
  const { incident } = props.data;
  if (incident.kind === "hermit")
    return incident.pins.length === 0 && <p className="px-4 py-3 text-sm text-muted">{t("incidents.pin.hint")}</p>;
  return (
    <div className="flex gap-2 p-4">
      <select form={PIN_EVIDENCE_FORM_ID} name="row" aria-label={t("incidents.pin.row")} className="input w-0 grow">
        {listIncidentRows(incident, t).map(({ anchor, text }) => (
          <option key={anchor} value={anchor}>
            {oneLine(text, 100)}
          </option>
        ))}
      </select>
      <button type="submit" form={PIN_EVIDENCE_FORM_ID} name="pin" value="" className="button">
        {t("incidents.pin")}
      </button>
    </div>
  );
}

function EditableIncidentPage(props: Props): ReactNode {
  const { view, data } = props;
  const { t } = view;
  const { id, incident } = data;
  const pins = new Set(incident.pins);
  const reader = createIncidentView(incident, (anchor) => (
    <>
      <button
        type="submit"
        form={PIN_EVIDENCE_FORM_ID}
        name={pins.has(anchor) ? "unpin" : "pin"}
        value={anchor}
        className={pins.has(anchor) ? `${ROW_BUTTON_CLASSES} opacity-100!` : ROW_BUTTON_CLASSES}
      >
        {t(pins.has(anchor) ? "incidents.unpin" : "incidents.pin")}
      </button>
      <Link
        view={view}
        to={withQuery(`${links.incident(id)}/share`, { row: anchor })}
        title={t("incidents.linkRow")}
        className={ROW_BUTTON_CLASSES}
      >
        {t("incidents.link")}
      </Link>
    </>
  ));
  const trail = (
    <>
      <Link view={view} to={links.incidents}>
        {t("nav.incidents")}
      </Link>
      / <span>{toListHeading(incident).source}</span> · <code>{id}</code>
      {data.imported && <Badge>{t("incidents.imported")}</Badge>}
    </>
  );
  return (
    <>
      <PageHeading
        title={incidentTitle(incident, reader.t)}
        trail={trail}
        actions={<IncidentHeaderActions {...props} />}
      >
        <IncidentStatusLine view={reader} incident={incident} />
      </PageHeading>
      {incident.demo && <Notice tone="warn">{t("incidents.demo")}</Notice>}
      <IncidentSummary view={reader} incident={incident}>
        <IncidentFollowUpSection {...props} />
      </IncidentSummary>
      <PinnedEvidencePanel view={reader} incident={incident} />
      <OwnerOnlyNotices {...props} />
      <IncidentEvidence view={reader} incident={incident}>
        <PinEvidenceControls {...props} />
        <AddTaskForm {...props} />
      </IncidentEvidence>
      <form id={PIN_EVIDENCE_FORM_ID} method="post" action={incidentEndpointUrl(props, "notes")} hidden />
    </>
  );
}

export default definePage("/incidents/:id", EditableIncidentPage);
