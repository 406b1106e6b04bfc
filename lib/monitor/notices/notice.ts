// Builds the notice that a webhook receives for an announcement: redacted text, plus machine-readable fields.
import { randomUUID } from "node:crypto";
import { isPresent } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import type { PhraseTranslationContext } from "@/lib/i18n/word";
import { redactOutgoingValue } from "@/lib/queries/redacted";
import type { HomeState, ServiceState } from "../home";
import type { Announcement, ProblemIdentity, TopicAnnouncement } from "../policy/state";
import type { UnresolvedProblemItem } from "../reading";
import {
  createNoticeContext,
  findServiceForAnnouncement,
  formatAnnouncement,
  getLeadingAnnouncement,
  homeAndAdapterLabel,
  isFaultAnnouncement,
  noticeLabelWithoutEvidence,
} from "./announcement-text";
import type { Notice } from "./webhook";

export interface NoticeWordingOptions {
  t: Translator;
  /** Returns the text to show in place of a quotation from the evidence. If omitted, quotations are shown unchanged. */
  quote?: PhraseTranslationContext["quote"];
  /** The console's base URL, for links. Absent if this process serves no pages. */
  origin?: string;
  /** Finds the id of the automatic incident for a fault. It never rejects. */
  findIncident(news: TopicAnnouncement, state: HomeState): Promise<string | null>;
}

/** The parts of a notice that may quote the evidence, and so need redaction. */
interface NoticeContent {
  lines: string[];
  summary: string | null;
  subject: ProblemIdentity["subject"] | undefined;
  text: string | null;
}

/** The links and task ids that a notice cites. Redaction searches those tasks for secrets. */
function listCitedLinksAndTasks(items: UnresolvedProblemItem[], service: ServiceState | undefined): string[] {
  const { verdict, lastTask } = service?.found?.diagnosis ?? {};
  const cited = [...items, verdict].flatMap((one) => one?.evidence ?? []);
  return [...cited.map(({ href }) => href), lastTask?.id].filter(isPresent);
}

async function buildRedactedNoticeContent(
  news: Announcement,
  state: HomeState,
  { t, quote }: NoticeWordingOptions,
): Promise<NoticeContent> {
  const telling = createNoticeContext(state, { t, quote, now: news.at });
  const { headline, lines } = formatAnnouncement(news, telling);
  const lead = getLeadingAnnouncement(news);
  const service = lead && findServiceForAnnouncement(lead, state);
  const { id, subject } = lead?.topic.told.item ?? {};
  const told = (news.kind === "unmuted" ? news.open : [news]).map(({ topic }) => topic.told.item.id);
  const open = telling.items.filter((item) => told.includes(item.id));
  const content = {
    lines: [headline, ...lines],
    subject,
    summary: service?.reword(quote).summary ?? null,
    text: open.find((item) => item.id === id)?.text ?? null,
  };
  return redactOutgoingValue(content, [state.home], listCitedLinksAndTasks(open, service));
}

function buildNoticeContentWithoutEvidence(news: Announcement, state: HomeState, t: Translator): NoticeContent {
  const lead = getLeadingAnnouncement(news);
  const headline =
    news.kind === "unmuted"
      ? t("notice.unmuted", { count: news.open.length })
      : t("notice.plain", { label: noticeLabelWithoutEvidence(news, t), state: t(`notice.state.${news.kind}`) });
  return {
    lines: [t("notice.headline", { place: homeAndAdapterLabel(news, state), headline }), t("notice.withheld")],
    ...{ summary: null, text: null },
    subject: lead && { ...lead.topic.told.item.subject, name: null },
  };
}

/** Builds the notice for an announcement. If redaction fails, the notice quotes no evidence, so this never rejects. */
export async function buildNotice(news: Announcement, state: HomeState, writer: NoticeWordingOptions): Promise<Notice> {
  const { t, origin = "", findIncident } = writer;
  const lead = getLeadingAnnouncement(news);
  const incidentId = lead && (isFaultAnnouncement(lead) || lead.death) ? await findIncident(lead, state) : null;
  const incident = incidentId && `${origin}${links.incident(incidentId)}`;
  const content = await buildRedactedNoticeContent(news, state, writer).catch(() =>
    buildNoticeContentWithoutEvidence(news, state, t),
  );
  const lines = [
    ...content.lines,
    `${t.dateTime(news.at)} ${t.zone}`,
    incident && t("notice.incident", { link: incident }),
  ];
  const common = {
    ...{ id: randomUUID(), kind: news.kind, at: new Date(news.at).toISOString(), home: state.home.name },
    text: `hermit-console: ${lines.filter(isPresent).join("\n")}`,
  };
  if (!lead) return { ...common, event: "unmuted" };
  const { previous, told } = lead.topic;
  const { id, code, adapter } = told.item;
  const fields = {
    ...{ adapter, incident, count: told.count, previous: isFaultAnnouncement(lead) ? previous : told.verdict },
    verdict: { code: findServiceForAnnouncement(lead, state).label, summary: content.summary },
    item: { id, code, subject: content.subject, text: content.text },
  };
  return { ...common, event: isFaultAnnouncement(lead) ? "fault" : "recovered", ...fields };
}

/**
 * Returns an attention item's title, redacted for use in a notice. Null if the item no longer exists or redaction
 * fails.
 */
export async function getRedactedItemTitle(
  { id, adapter }: ProblemIdentity,
  { home, services }: HomeState,
  { quote }: NoticeWordingOptions,
): Promise<string | null> {
  const service = services.find((one) => one.adapter === adapter);
  const item = service?.items.some((one) => one.id === id)
    ? service.reword(quote).items.find((one) => one.id === id)
    : undefined;
  return item
    ? redactOutgoingValue(item.title, [home], listCitedLinksAndTasks([item], service)).catch(() => null)
    : null;
}
