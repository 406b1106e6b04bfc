// The summary at the top of an incident, used on both the owner's page and the shared page.
import type { ReactNode } from "react";
import type { TranslatedIncident } from "@/lib/incidents/format/incident";
import { getProblemStatus } from "@/lib/incidents/heading";
import { anchors, listPinnedRows } from "@/lib/incidents/rows";
import { describeDuration, formatTimeZoneName, summariseIncident, type TimelineEntry } from "@/lib/incidents/summary";
import { EvidenceLinks } from "../diagnosis/findings";
import { TextWithNoWrapPhrases } from "../diagnosis/prose";
import { OutcomeBadge } from "../exchange/badges";
import { Badge, TONE_TEXT_CLASSES } from "../kit/badge";
import { Panel } from "../kit/layout";
import { TimeLink } from "../kit/link";
import { type IncidentView, LinkableEvidenceRow, linkCitationsToRows } from "./row";
import { IncidentStateBadge } from "./state";

interface Props {
  view: IncidentView;
  incident: TranslatedIncident;
}

/** The line under an incident's title, which shows whether the problem is resolved, its duration, and the time zone. */
export function IncidentStatusLine({ view, incident }: Props): ReactNode {
  const { t } = view;
  const course = describeDuration(incident, t);
  return (
    <>
      <IncidentStateBadge view={view} state={getProblemStatus(incident).state} />
      {course && <span className="text-ink">{course}</span>}
      <span>{t("incidents.timesIn", { zone: formatTimeZoneName(incident, t) })}</span>
    </>
  );
}

function SummarySection({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="min-w-0 space-y-1.5 p-4 wrap-anywhere">
      <h2 className="eyebrow">{title}</h2>
      {children}
    </section>
  );
}

function Chronology({ view, entries }: { view: IncidentView; entries: TimelineEntry[] }): ReactNode {
  const { t, now } = view;
  return (
    <ol className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-3 gap-y-1.5 text-sm">
      {entries.map(({ at, text, anchor, outcome, tone }, index) => {
        const isNewDay = index === 0 || t.date(at) !== t.date(entries[index - 1]?.at ?? at);
        return (
          <li key={index} className="col-span-2 grid grid-cols-subgrid gap-y-1.5">
            {isNewDay && <span className="col-span-2 text-xs font-medium text-muted">{t.day(at, now)}</span>}
            <time dateTime={new Date(at).toISOString()} className="text-muted tabular-nums">
              {t.time(at)}
            </time>
            <span className={tone && `font-medium ${TONE_TEXT_CLASSES[tone]}`}>
              {anchor ? (
                <a href={`#${anchor}`} className="hover:underline">
                  {text}
                </a>
              ) : (
                text
              )}{" "}
              {outcome && <OutcomeBadge view={view} outcome={outcome} />}
            </span>
          </li>
        );
      })}
    </ol>
  );
}

function IncidentFixAndNotes({ view: { t }, incident }: Props): ReactNode {
  const { fix, notes } = incident;
  return (
    <>
      {fix && (
        <p className="whitespace-pre-wrap">
          <strong className="font-medium">{t("incidents.fix")}</strong> {fix}
        </p>
      )}
      {notes && <p className="whitespace-pre-wrap">{notes}</p>}
      {!fix && !notes && <p className="text-muted">{t("incidents.done.nothing")}</p>}
    </>
  );
}

/** An incident's summary. `children` holds the forms with which the console's owner records what was done. */
export function IncidentSummary({ view, incident, children }: Props & { children?: ReactNode }): ReactNode {
  const { t } = view;
  const { kind, evidence, fix, notes } = incident;
  const { happened, impact, chronology } = summariseIncident(incident, t);
  const statement = happened && (
    <SummarySection title={t("incidents.happened", { time: t.dateTime(evidence.now) })}>
      {happened.headline && (
        <p className="text-lg leading-7 font-semibold tracking-tight text-pretty">
          <TextWithNoWrapPhrases text={happened.headline} />
        </p>
      )}
      {happened.detail && (
        <p className="text-muted">
          <TextWithNoWrapPhrases text={happened.detail} />
        </p>
      )}
      <EvidenceLinks view={view} {...linkCitationsToRows(happened)} />
    </SummarySection>
  );
  return (
    <Panel flush>
      <div className="grid max-lg:divide-y lg:grid-cols-[3fr_2fr] lg:divide-x">
        <div className="min-w-0 divide-y">
          {statement && kind === "hermit" ? (
            <LinkableEvidenceRow view={view} anchor={anchors.verdict}>
              {statement}
            </LinkableEvidenceRow>
          ) : (
            statement
          )}
          {impact && (
            <SummarySection title={t("incidents.affected")}>
              <p>
                <TextWithNoWrapPhrases text={impact} />
              </p>
            </SummarySection>
          )}
          {(getProblemStatus(incident).state || fix || notes || children) && (
            <SummarySection title={t("incidents.done")}>
              <IncidentFixAndNotes view={view} incident={incident} />
              {children}
            </SummarySection>
          )}
        </div>
        <SummarySection title={t("incidents.chronology")}>
          <Chronology view={view} entries={chronology} />
        </SummarySection>
      </div>
    </Panel>
  );
}

/** Lists the rows that the user has pinned as the incident's key evidence. Renders nothing if there are none. */
export function PinnedEvidencePanel({ view, incident }: Props): ReactNode {
  const { t } = view;
  const rows = listPinnedRows(incident, t);
  if (rows.length === 0) return null;
  return (
    <Panel title={t("incidents.keyEvidence")} count={rows.length} flush>
      <ul className="divide-y">
        {rows.map(({ anchor, kind, at, text }) => (
          <li
            key={anchor}
            data-row
            className="group/row flex flex-wrap items-baseline gap-x-3 py-1.5 pr-2 pl-4 text-sm"
          >
            <Badge tone="accent">{t(`incidents.row.${kind}`)}</Badge>
            {at !== null && <TimeLink view={view} at={at} />}
            <a href={`#${anchor}`} className="min-w-0 grow basis-48 wrap-anywhere hover:underline">
              {text}
            </a>
            <span className="flex shrink-0 self-start">{view.tools(anchor)}</span>
          </li>
        ))}
      </ul>
    </Panel>
  );
}
