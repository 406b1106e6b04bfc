import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { CopyButton } from "./copy-button";

/** Shows preformatted text, such as output, JSON or a traceback. Long text scrolls in a box, unless `whole` is set. */
export function CodeBlock({ whole, children }: { whole?: boolean; children: ReactNode }): ReactNode {
  return (
    <pre
      tabIndex={whole ? undefined : 0}
      className={`rounded-md bg-sunken p-3 text-xs leading-5 whitespace-pre-wrap wrap-anywhere ${whole ? "" : "max-h-96 overflow-y-auto"}`}
    >
      {children}
    </pre>
  );
}

/** A command for the operator to copy and run. */
export function CopyableCommand({ view, command }: { view: View; command: string }): ReactNode {
  return (
    <div className="flex w-fit max-w-full items-start rounded-md border bg-sunken pl-2.5">
      <code className="min-w-0 py-1.5 pr-2.5 text-xs whitespace-pre-wrap wrap-anywhere">{command}</code>
      {!view.frozen && <CopyButton text={command} label={view.t("kit.copy")} doneLabel={view.t("kit.copied")} />}
    </div>
  );
}

/** A label to put after text that was truncated. */
export function TruncationMark({ view }: { view: View }): ReactNode {
  return <span className="font-sans text-xs text-warn"> {view.t("kit.cut")}</span>;
}
