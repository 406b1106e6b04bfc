import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { verdictTone } from "../diagnosis/verdict";
import { Badge, ToneDot } from "../kit/badge";
import { Link } from "../kit/link";
import { Menu } from "../kit/menu";
import type { HeaderData } from "./header";

/** A menu of every home and adapter with its verdict. Its button also warns when another home has a problem. */
export function ServiceSwitcher({
  view,
  header: { services, troubledHomes },
}: {
  view: View;
  header: HeaderData;
}): ReactNode {
  const { t } = view;
  const current = services.find((service) => service.current);
  if (!current) return null;
  const [count, name = ""] = [troubledHomes.length, troubledHomes[0]];
  const label = (
    <>
      <span className="sr-only">{t("shell.home")}</span>
      <ToneDot tone={verdictTone(current.verdict)} />
      <span className="max-w-64 truncate">{current.home}</span>
      <span className="font-normal text-muted max-sm:hidden">{t.platform(current.adapter)}</span>
      {count > 0 && (
        <Badge tone="bad">
          <span className="max-w-64 truncate max-xl:sr-only">{t("shell.elsewhere", { count, name })}</span>
          <span aria-hidden className="xl:hidden">
            !
          </span>
        </Badge>
      )}
    </>
  );
  return (
    <Menu label={label}>
      {services.map(({ home, path, adapter, verdict, href, current }) => (
        <Link
          key={href}
          // This link opens another service, so use its `href` unchanged. `view.href` would add query parameters that
          // apply only to the current service, such as the user's answer to whether it is running.
          view={{ ...view, href: () => href }}
          to={href}
          current={current}
          className="flex items-center justify-between gap-6 rounded-md px-2.5 py-1.5 hover:bg-sunken aria-[current]:bg-accent-tint"
        >
          <span className="min-w-0">
            <span className="text-sm font-medium">{home}</span>{" "}
            <span className="text-sm text-muted">{t.platform(adapter)}</span>
            <span className="block truncate font-mono text-xs text-muted">{path}</span>
          </span>
          <Badge tone={verdictTone(verdict)}>{t.word("verdict", verdict)}</Badge>
        </Link>
      ))}
    </Menu>
  );
}
