// The panels in which the console's owner chooses which parts of an incident go into the shared copy.
import type { ComponentProps, ReactNode } from "react";
import { Panel } from "@/components/kit/layout";
import { shortId } from "@/lib/base/ids";
import { oneLine } from "@/lib/base/text";
import { toWebhookRoute } from "@/lib/hermit/markup";
import type { IncidentChat } from "@/lib/incidents/chats";
import type { SharingChoice } from "@/lib/incidents/sharing";
import type { PageProps } from "../../../define-page";
import { incidentEndpointUrl } from "../endpoint";
import { AutoSaveCheckbox } from "./choice-box";

type Props = PageProps<"/incidents/:id/share">;

function SharingCheckbox({
  page,
  ...box
}: { page: Props } & Omit<ComponentProps<typeof AutoSaveCheckbox>, "action" | "notSaved">): ReactNode {
  return (
    <AutoSaveCheckbox
      action={incidentEndpointUrl(page, "sharing")}
      notSaved={page.view.t("incidents.choice.notSaved")}
      {...box}
    />
  );
}

/**
 * A checkbox for one option that hides content from the shared copy of an incident, such as "without messages". Set
 * `isForced` when that content is already absent or hidden: the box is then ticked and cannot be cleared.
 */
function SharingOptionCheckbox({
  page,
  name,
  isForced,
}: {
  page: Props;
  name: SharingChoice;
  isForced?: boolean;
}): ReactNode {
  const forms = { tick: { [name]: "on" }, clear: { [name]: "off" } };
  return (
    <SharingCheckbox page={page} forms={forms} checked={isForced || page.data.sharing[name]} disabled={isForced}>
      {page.view.t(`incidents.choice.${name}`)}
    </SharingCheckbox>
  );
}

function IncludeChatCheckboxRow({ page, chat }: { page: Props; chat: IncidentChat }): ReactNode {
  const { t, now } = page.view;
  const { keys, id, logged, isLeftOut, tasks } = chat;
  const { kind, name } = id.startsWith("webhook-") ? ({ kind: "webhook", name: toWebhookRoute(id) } as const) : chat;
  const forms = (key = "") => ({ tick: { include: key }, clear: { leaveOut: key } });
  return (
    <li className="space-y-1">
      <SharingCheckbox page={page} forms={forms(keys[0])} checked={!isLeftOut}>
        {(kind !== "chat" || !name) && <span className="text-muted">{t(`attention.kind.${kind}`)} </span>}
        {name ? <strong className="font-medium">{name}</strong> : <code>{shortId(id)}</code>}
        {tasks.length === 0 && logged && (
          <span className="block text-xs text-muted">{t("incidents.chats.logged", { text: oneLine(logged, 60) })}</span>
        )}
      </SharingCheckbox>
      {tasks.map((task) => (
        <div key={task.key} className="pl-6">
          <SharingCheckbox page={page} forms={forms(task.key)} checked={!task.isLeftOut} disabled={isLeftOut}>
            <span title={t.moment(task.askedAt, now)} className="flex items-baseline justify-between gap-2">
              <span className="truncate">{task.request || task.id}</span>
              <span className="shrink-0 text-xs text-muted tabular-nums">{t.time(task.askedAt)}</span>
            </span>
          </SharingCheckbox>
        </div>
      ))}
    </li>
  );
}

export function IncludedChatsPanel(page: Props): ReactNode {
  const { t } = page.view;
  const { chats } = page.data;
  if (chats.length === 0) return null;
  return (
    <Panel title={t("incidents.chats")} count={chats.length}>
      <ul className="max-h-[28rem] space-y-2 overflow-y-auto text-sm">
        {chats.map((chat) => (
          <IncludeChatCheckboxRow key={chat.id} page={page} chat={chat} />
        ))}
      </ul>
      <p className="text-xs text-muted">{t("incidents.chats.about")}</p>
    </Panel>
  );
}

export function RedactionOptionsPanel(page: Props): ReactNode {
  const { t } = page.view;
  const { sharing, withheld } = page.data;
  return (
    <Panel title={t("incidents.withhold")}>
      <div className="space-y-2 text-sm">
        <SharingOptionCheckbox page={page} name="withoutPersonal" isForced={sharing.aliases} />
        {(["withoutMessages", "withoutOutput", "aliases"] as const).map((name) => (
          <SharingOptionCheckbox key={name} page={page} name={name} isForced={withheld[name]} />
        ))}
      </div>
      <p className="text-xs text-muted">{t("incidents.withhold.about")}</p>
    </Panel>
  );
}

export function SuspectedSecretsPanel(page: Props): ReactNode {
  const { t } = page.view;
  const { suspects, sharing } = page.data;
  const { listed, count } = suspects;
  if (count === 0) return null;
  return (
    <Panel title={t("incidents.suspects")} count={count}>
      <div className="text-sm">
        <SharingOptionCheckbox page={page} name="withoutSuspects" />
      </div>
      <ul className="max-h-72 space-y-2 overflow-y-auto pl-6 text-xs text-muted">
        {listed.map(({ placeholder, text, lead, isHidden }) => (
          <li key={placeholder}>
            <SharingCheckbox
              page={page}
              forms={{ tick: { hide: placeholder }, clear: { show: placeholder } }}
              checked={isHidden}
              disabled={!sharing.withoutSuspects}
            >
              <code>
                {lead}
                <mark className="rounded bg-warn-tint text-warn">{oneLine(text, 200)}</mark>
              </code>
            </SharingCheckbox>
          </li>
        ))}
      </ul>
      {count > listed.length && (
        <p className="text-xs text-warn">{t("actions.notShown", { count: count - listed.length })}</p>
      )}
      <p className="text-xs text-muted">{t("incidents.suspects.about")}</p>
    </Panel>
  );
}
