import type { ReactNode } from "react";
import { Notice } from "@/components/kit/notice";
import type { PageProps } from "../../../define-page";
import { incidentEndpointUrl } from "../endpoint";

type Props = PageProps<"/incidents/:id/share">;

const FIELD_CLASSES = "block space-y-1 text-xs text-muted";

/**
 * Radio buttons choose who can open a share link: this machine (`local`), the network or the public. These CSS classes
 * show an element only while the matching button is selected. `outside` matches every choice except `local`.
 */
const VISIBILITY_CLASSES_BY_AUDIENCE = {
  local: "hidden group-has-[[value=local]:checked]:block",
  network: "hidden group-has-[[value=network]:checked]:block",
  public: "hidden group-has-[[value=public]:checked]:block",
  outside: "group-has-[[value=local]:checked]:hidden",
};

/**
 * The form fields in which the user chooses who can open share links. If the server rejects the form, the submitted
 * values come back in the query string, and the fields show those values instead of the saved settings.
 */
export function ShareLinkAudienceFields({ view: { t }, data, query }: Props): ReactNode {
  const { addresses, defaultPort, listener } = data;
  const saved: Partial<Record<"reach" | "host" | "url" | "port", string | number>> = listener.audience ?? {};
  const shown = query.mistake ? query : saved;
  const invalid = (name: string) => query.mistake === name && { "aria-invalid": true, "aria-describedby": "mistake" };
  const choice = (reach: "local" | "network" | "public", disabled = false): ReactNode => (
    <label className="flex items-center gap-2 text-sm has-disabled:text-muted">
      <input type="radio" name="reach" value={reach} defaultChecked={shown.reach === reach} disabled={disabled} />
      {t(`audience.${reach}`)}
    </label>
  );
  const mistake = (["host", "url", "port"] as const).find((name) => name === query.mistake);
  return (
    <fieldset key={JSON.stringify(saved)} className="group min-w-0 space-y-2">
      <legend className="text-sm font-medium">{t("audience.question")}</legend>
      {choice("local")}
      {choice("network", addresses.length === 0)}
      {addresses.length === 0 && <p className="pl-5 text-xs text-muted">{t("audience.network.none")}</p>}
      {choice("public")}
      <p className={`text-xs text-muted ${VISIBILITY_CLASSES_BY_AUDIENCE.local}`}>{t("audience.local.about")}</p>
      {(["network", "public"] as const).map((reach) => (
        <p key={reach} className={`rounded-md bg-sunken px-3 py-2 text-xs ${VISIBILITY_CLASSES_BY_AUDIENCE[reach]}`}>
          {t.sentences(t(`audience.${reach}.about`), t("audience.everyLink"))}
        </p>
      ))}
      <div className={`grid grid-cols-[minmax(0,1fr)_5rem] items-end gap-2 ${VISIBILITY_CLASSES_BY_AUDIENCE.outside}`}>
        <div className={VISIBILITY_CLASSES_BY_AUDIENCE.network}>
          <label className={FIELD_CLASSES}>
            <span className="block">{t("audience.host")}</span>
            <select name="host" defaultValue={shown.host} className="input w-full" {...invalid("host")}>
              {addresses.map(({ host, device, isPublic }) => (
                <option key={host} value={host}>
                  {t(isPublic ? "audience.host.public" : "audience.host.private", { host, device })}
                </option>
              ))}
            </select>
          </label>
        </div>
        <div className={VISIBILITY_CLASSES_BY_AUDIENCE.public}>
          <label className={FIELD_CLASSES}>
            <span className="block">{t("audience.url")}</span>
            <input
              name="url"
              inputMode="url"
              placeholder="https://incidents.example"
              defaultValue={shown.url}
              className="input w-full"
              {...invalid("url")}
            />
          </label>
        </div>
        <label className={FIELD_CLASSES}>
          <span className="block">{t("audience.port")}</span>
          <input
            name="port"
            inputMode="numeric"
            defaultValue={shown.port ?? defaultPort}
            className="input w-full"
            {...invalid("port")}
          />
        </label>
      </div>
      {mistake && (
        <p id="mistake" role="alert" className="text-xs text-bad">
          {t(`audience.error.${mistake}`)}
        </p>
      )}
    </fieldset>
  );
}

/** A notice that says whether other machines can open the share links right now. */
export function ShareReachabilityNotice(props: Props): ReactNode {
  const { t } = props.view;
  const { audience, reach, listening, fault } = props.data.listener;
  if (!audience) {
    return (
      <Notice>{t.sentences(t(`audience.fixed.${reach}`), t("audience.whileRunning"), t("audience.fixed"))}</Notice>
    );
  }
  if (fault) return <Notice tone="bad">{t(`audience.fault.${fault.kind}`, { cause: fault.cause })}</Notice>;
  if (!listening) return reach !== "local" && <Notice>{t("audience.idle")}</Notice>;
  return (
    <Notice tone="good">
      <form method="post" action={incidentEndpointUrl(props, "audience")}>
        {t.sentences(t("audience.listening", { address: new URL(listening).host }), t("audience.whileRunning"))}{" "}
        <button type="submit" name="reach" value="local" className="link">
          {t("audience.close")}
        </button>
      </form>
    </Notice>
  );
}
