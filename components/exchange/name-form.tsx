import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { MAX_CHAT_NAME_LENGTH } from "@/lib/base/ids";
import { api } from "@/lib/base/links";

interface Props {
  view: View;
  /** The URL path of the page of the chat or person to rename. */
  path: string;
  label: string;
  name: string | null;
}

export function DisplayNameForm({ view, path, label, name }: Props): ReactNode {
  const { t } = view;
  return (
    <form
      method="post"
      action={view.href(api.under(`${path}/name`))}
      autoComplete="off"
      className="flex flex-wrap items-center gap-2"
    >
      <input
        name="name"
        aria-label={label}
        placeholder={label}
        defaultValue={name ?? ""}
        maxLength={MAX_CHAT_NAME_LENGTH}
        className="input w-56"
      />
      <button type="submit" className="button">
        {t("chatName.save")}
      </button>
      {name === null && <p className="text-xs text-muted">{t("chatName.why")}</p>}
    </form>
  );
}
