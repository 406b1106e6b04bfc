import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { api, links } from "@/lib/base/links";
import { Menu } from "../kit/menu";
import { FieldError, invalidFieldProps } from "../kit/mistake";
import type { HeaderData } from "./header";

/**
 * The user can tell the console to assume that Hermit is or is not running, or that it is a certain time. This pattern
 * matches the URL paths of the pages whose content depends on those assumptions.
 */
const PATHS_AFFECTED_BY_OVERRIDES = /^\/(?:$|service|tasks|conversations|schedules|timeline|report|problems)/;

interface ProcessAndTimeOverrideFormProps {
  view: View;
  /** The URL of the page to return to after the form is submitted. */
  back: string;
  className?: string;
  children: ReactNode;
}

/**
 * A form that saves the user's assumptions: `process` (whether Hermit is running) and `now` (the current time).
 * Omitting a field leaves its saved value unchanged, and submitting it empty clears that value.
 */
export const ProcessAndTimeOverrideForm = ({
  view,
  back,
  className,
  children,
}: ProcessAndTimeOverrideFormProps): ReactNode => (
  <form method="post" action={view.href(api.assumptions)} className={className}>
    <input type="hidden" name="back" value={back} />
    {children}
  </form>
);

interface Props {
  view: View;
  here: string;
  assumptions: NonNullable<HeaderData["assumptions"]>;
}

function ProcessAndTimeOverrideEditor({
  view,
  here,
  assumptions: { stated, isNowFixed, isUnseen, copyEndsAt },
}: Props): ReactNode {
  const { t, now } = view;
  return (
    <ProcessAndTimeOverrideForm view={view} back={here} className="space-y-3 p-2 text-sm text-ink sm:w-80">
      {(isUnseen || stated) && (
        <fieldset className="space-y-1">
          <legend className="font-medium">{t("assumed.ask.process")}</legend>
          {(["alive", "dead", ""] as const).map((state) => (
            <label key={state} className="flex items-center gap-2 py-0.5">
              <input type="radio" name="process" value={state} defaultChecked={state === (stated ?? "")} />
              {t(`readings.choose.${state || "unknown"}`)}
            </label>
          ))}
        </fieldset>
      )}
      <label className="grid gap-1">
        <span className="font-medium">{t("assumed.ask.now")}</span>
        <input
          name="now"
          className="input"
          defaultValue={isNowFixed ? t.dateTime(now) : ""}
          placeholder={copyEndsAt === null ? t("kit.now") : t.dateTime(copyEndsAt)}
          {...invalidFieldProps(view, "now")}
        />
      </label>
      <FieldError view={view} name="now" />
      <input type="hidden" name="day" value={t.date(isNowFixed ? now : (copyEndsAt ?? now))} />
      <div className="flex flex-wrap gap-2">
        <button type="submit" className="button button-primary">
          {t("kit.apply")}
        </button>
        {copyEndsAt !== null && (
          <button type="submit" name="now" value={new Date(Math.ceil(copyEndsAt)).toISOString()} className="button">
            {t("assumed.atLastRecord")}
          </button>
        )}
      </div>
    </ProcessAndTimeOverrideForm>
  );
}

/**
 * A banner that shows the user's assumptions (whether Hermit is running, and the current time), or offers to set them.
 */
export function ProcessAndTimeOverrideBanner({
  view,
  header: { assumptions, path, here },
}: {
  view: View;
  header: HeaderData;
}): ReactNode {
  if (!assumptions) return null;
  const { t, now, mistakes } = view;
  const { stated, isNowFixed, isUnseen, copyEndsAt } = assumptions;
  const isTold = stated !== null || isNowFixed;
  const offers = PATHS_AFFECTED_BY_OVERRIDES.test(path);
  // The verdict page (`/`) already asks whether Hermit is running, so the banner does not ask there.
  const asksIfRunning = !stated && isUnseen && offers && path !== links.verdict;
  const text = t.sentences(
    stated && t("assumed.process", { state: stated }),
    asksIfRunning && t("assumed.unseen"),
    isNowFixed && t("assumed.now", { time: t.moment(now, Date.now()) }),
    !isNowFixed &&
      copyEndsAt !== null &&
      offers &&
      !asksIfRunning &&
      t("assumed.copy", { time: t.moment(copyEndsAt, now) }),
  );
  if (!text && !mistakes?.now) return null;
  return (
    <aside
      aria-label={t("assumed.title")}
      className="flex flex-wrap items-center gap-x-2 border-b bg-accent-tint px-4 py-0.5 text-sm sm:px-6 [&_.button-quiet]:h-7 [&_.button-quiet]:text-accent"
    >
      <p className="py-1">{text}</p>
      <Menu side="right" label={t(isTold ? "assumed.change" : "assumed.tell")} open={mistakes?.now && true}>
        <ProcessAndTimeOverrideEditor view={view} here={here} assumptions={assumptions} />
      </Menu>
      {isTold && (
        <ProcessAndTimeOverrideForm view={view} back={here}>
          <input type="hidden" name="now" value="" />
          <button type="submit" name="process" value="" className="button button-quiet">
            {t("assumed.undo")}
          </button>
        </ProcessAndTimeOverrideForm>
      )}
    </aside>
  );
}
