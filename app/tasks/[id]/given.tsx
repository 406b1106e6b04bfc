import type { ReactNode } from "react";
import { PersonLink } from "@/components/exchange/person-link";
import { IdLink, Link } from "@/components/kit/link";
import type { View } from "@/components/view";
import { groupBy } from "@/lib/base/collections";
import { links } from "@/lib/base/links";
import { withoutMarkdown } from "@/lib/base/text";
import { toChatId } from "@/lib/hermit/markup";
import { describeMissingModelInput, hasReadableModelInputRecord } from "@/lib/queries/task/format-model-input";
import type { ModelInput, ModelInputItem } from "@/lib/queries/task/given";

interface Props {
  view: View;
  input: ModelInput;
  conversationId: string;
}

const MESSAGE_LIKE_INPUT_KINDS: ModelInputItem["kind"][] = ["earlier", "open-task", "message", "group-message", "run"];

/**
 * Shows the source of one item in the model's input, such as an earlier message: who wrote it and when. The item's chat
 * is named too, if it differs from the chat of the task being viewed.
 */
function ModelInputItemOrigin({
  view,
  item,
  conversationId,
}: Omit<Props, "input"> & { item: ModelInputItem }): ReactNode {
  const { t, now } = view;
  const { kind, origin, reason } = item;
  if (!origin && !reason) return null;
  const chat = origin && kind !== "run" && toChatId(origin.conversationId);
  const time = origin ? t.moment(origin.at, now) : "";
  return (
    <p className="flex flex-wrap gap-x-2 text-xs text-muted">
      {origin?.person && <PersonLink view={view} id={origin.person} className="font-medium hover:underline" />}
      {chat && chat !== toChatId(conversationId) && <span>{view.chatName?.(chat)}</span>}
      {origin && MESSAGE_LIKE_INPUT_KINDS.includes(kind) && <span>{time}</span>}
      {origin && !MESSAGE_LIKE_INPUT_KINDS.includes(kind) && (
        <Link view={view} to={links.task(origin.taskId)} title={t("memory.teacherInferred")}>
          {t("given.taughtAt", { time })}
        </Link>
      )}
      {reason && <span>{t.word("trace.leftOut", reason)}</span>}
    </p>
  );
}

function ModelInputItemGroup({
  items,
  ...props
}: Props & { items: (ModelInputItem & { certainty?: string })[] }): ReactNode {
  const { view, input, conversationId } = props;
  const { t, now } = view;
  const [{ kind, certainty }] = items as [ModelInputItem & { certainty?: string }];
  const started = input.startedAt === null ? "" : t.moment(input.startedAt, now);
  return (
    <div className="space-y-1.5">
      <h3 className="font-semibold">{t(`given.kind.${kind}`)}</h3>
      <p className="text-xs text-muted empty:hidden">
        {t.sentences(
          kind !== "request" && t(`given.why.${kind}`, { started }),
          kind === "standing" && certainty === "inferred" && t("given.startInferred"),
        )}
      </p>
      <ul className="divide-y rounded-md border">
        {items.map((item, index) => (
          <li key={index} className="space-y-0.5 px-3 py-2 wrap-anywhere">
            <Link
              view={view}
              to={item.href ?? ""}
              className="block max-h-60 overflow-y-auto whitespace-pre-wrap hover:underline"
            >
              {item.text || t("task.noRequest")}
            </Link>
            {item.answer && <p className="text-muted">↳ {withoutMarkdown(item.answer)}</p>}
            <ModelInputItemOrigin view={view} item={item} conversationId={conversationId} />
          </li>
        ))}
      </ul>
      {input.cutShort.some((cut) => cut === kind) && (
        <Link
          view={view}
          to={
            MESSAGE_LIKE_INPUT_KINDS.includes(kind)
              ? links.conversation(kind === "run" ? conversationId.slice(0, -9) : toChatId(conversationId))
              : links.memories
          }
          className="link text-xs"
        >
          {t("given.more")}
        </Link>
      )}
    </div>
  );
}

function ModelInputItemColumn({
  side,
  items,
  ...props
}: Props & { side: "given" | "notGiven"; items: ModelInputItem[] }): ReactNode {
  const { t } = props.view;
  const icon = side === "given" ? "icon-[Check]" : "icon-[X]";
  return (
    <section aria-label={t(`given.${side}`)} className="min-w-0 space-y-4">
      <h2 className="flex items-center gap-1.5 border-b pb-1.5 text-base font-semibold">
        <i aria-hidden className={`${icon} size-4 ${side === "given" ? "text-good" : "text-warn"}`} />
        {t(`given.${side}`)}
      </h2>
      {items.length === 0 && <p className="text-muted">{t("given.nothingMissed")}</p>}
      {[...groupBy(items, ({ kind }) => kind)].map(([kind, own]) => (
        <ModelInputItemGroup key={kind} {...props} items={own} />
      ))}
    </section>
  );
}

/**
 * Shows what the model knew when the task began. One column lists what Hermit sent in its first request to the model.
 * The other lists what a user might expect the model to know, but Hermit did not send.
 */
export function ModelInputPane(props: Props): ReactNode {
  const { view, input } = props;
  const { t } = view;
  // This sort key puts three kinds of item at the end of the list: context files, the summary, and finally the user's
  // request, which the top of the page already shows. Every other kind gets -1 and comes first.
  const last = ({ kind }: ModelInputItem): number => ["context-file", "summary", "request"].indexOf(kind);
  return (
    <div className="space-y-4 p-4 text-sm">
      {hasReadableModelInputRecord(input) && (
        <>
          <p className="text-base">{t("given.lead")}</p>
          <div className="grid gap-x-8 gap-y-6 lg:grid-cols-2">
            <ModelInputItemColumn {...props} side="given" items={input.given.toSorted((a, b) => last(a) - last(b))} />
            <ModelInputItemColumn {...props} side="notGiven" items={input.notGiven} />
          </div>
          <h2 className="eyebrow border-t pt-3">{t("given.unrecoverable")}</h2>
        </>
      )}
      <p className="text-muted">{t.sentences(...describeMissingModelInput(input, t))}</p>
      {input.artifactIds.length > 0 && (
        <p className="flex flex-wrap items-baseline gap-x-2 text-xs text-muted">
          {t("trace.context.packs")}
          {input.artifactIds.map((id) => (
            <IdLink key={id} view={view} id={id} to={links.artifact} />
          ))}
        </p>
      )}
    </div>
  );
}
