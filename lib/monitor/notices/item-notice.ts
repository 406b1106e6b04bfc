// The notice of one item that has opened or closed.
import { randomUUID } from "node:crypto";
import { present } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import type { Translator } from "@/lib/i18n/translator";
import type { Reader } from "@/lib/i18n/word";
import { redacted } from "@/lib/queries/redacted";
import type { ItemChange } from "../item-changes";
import type { Notice } from "./webhook";

export interface NoticeWriter {
  t: Translator;
  /** What stands for each quotation. By default, its text. */
  quote?: Reader["quote"];
  /** The console's address, if it serves pages. */
  origin?: string;
  /** The id of the incident that was kept of a fault. */
  incidentOf(change: ItemChange): Promise<string | null>;
}

interface Wording extends Pick<Notice, "text"> {
  verdict: { code: string; summary: string | null };
  item: Pick<ItemChange["item"], "id" | "code" | "subject"> & { text: string | null };
}

/** What a change is about: the verdict's name, or else the kind of subject. It holds no text of the evidence. */
export function changeLabel({ item, service }: ItemChange, t: Translator): string {
  return item.subject.kind === "service" ? t.word("verdict", service.label) : t(`watch.subject.${item.subject.kind}`);
}

export function changeTitle(change: ItemChange, t: Translator): string {
  const { event, home, item, previous } = change;
  const { kind, id, name } = item.subject;
  const named = { home: home.name, adapter: item.adapter, label: changeLabel(change, t) };
  if (kind !== "service") return t(`watch.notice.${event}.item`, { ...named, name: name ?? id });
  return t(`watch.notice.${event}`, { ...named, previous: t.word("verdict", previous) });
}

const textOf = (change: ItemChange, lines: string[], t: Translator): string =>
  [`hermit-console: ${changeTitle(change, t)}`, ...lines, `${t.dateTime(change.at)} ${t.zone}`].join("\n");

async function withEvidence(change: ItemChange, { t, quote }: NoticeWriter): Promise<Wording> {
  const { home, service, item } = change;
  const { summary, items } = service.reword(quote);
  const open = items.find(({ id }) => id === change.open?.id);
  const step = open?.nextSteps[0];
  const lines = [
    open?.text ?? (item.subject.kind === "service" && summary),
    step && t("watch.notice.next", { step: [step.text, step.command].filter(Boolean).join(" ") }),
  ];
  const wording = {
    verdict: { code: service.label, summary },
    item: { id: item.id, code: item.code, subject: item.subject, text: open?.text ?? null },
    text: textOf(change, lines.filter(present), t),
  };
  const { verdict, lastTask } = service.found?.diagnosis ?? {};
  const cited = [...(open?.evidence ?? []), ...(verdict?.evidence ?? [])].map(({ href }) => href);
  return redacted(wording, [home], [...cited, lastTask?.id].filter(present));
}

function withoutEvidence(change: ItemChange, t: Translator): Wording {
  const item = { ...change.item, subject: { ...change.item.subject, name: null } };
  return {
    verdict: { code: change.service.label, summary: null },
    item: { id: item.id, code: item.code, subject: item.subject, text: null },
    text: textOf({ ...change, item }, [t("watch.notice.withheld")], t),
  };
}

/** It never rejects: where the evidence cannot be redacted, the notice quotes none. */
export async function noticeOf(change: ItemChange, writer: NoticeWriter): Promise<Notice> {
  const { t, origin, incidentOf } = writer;
  const { event, at, home, item, previous } = change;
  const incidentId = await incidentOf(change);
  const { text, ...fields } = await withEvidence(change, writer).catch(() => withoutEvidence(change, t));
  const incident = incidentId ? `${origin ?? ""}${links.incident(incidentId)}` : null;
  return {
    ...{ id: randomUUID(), event, at: new Date(at).toISOString(), home: home.name, adapter: item.adapter },
    ...{ previous, ...fields, incident },
    text: incident ? `${text}\n${t("watch.notice.incident", { link: incident })}` : text,
  };
}
