import type { ReactNode } from "react";
import type { View } from "@/components/view";
import { parseTraceback } from "@/lib/hermit/traceback";
import { Badge } from "../kit/badge";
import { CodeBlock } from "../kit/code";

const MAX_STACK_FRAMES_SHOWN = 12;

/** Shows a Python traceback. Chained exceptions are listed root cause first, each with its innermost frame first. */
export function Traceback({ view: { t }, traceback }: { view: View; traceback: string }): ReactNode {
  return (
    <div className="space-y-3">
      {parseTraceback(traceback).map(({ error, frames }, index) => (
        <details key={index} open={index === 0}>
          <summary className="text-sm wrap-anywhere">
            <Badge tone={index === 0 ? "bad" : "neutral"}>
              {t(index === 0 ? "service.rootCause" : "service.ledTo")}
            </Badge>{" "}
            <code className={index === 0 ? "font-semibold" : undefined}>{error}</code>
          </summary>
          <ol className="mt-2 ml-1 space-y-1.5 border-l-2 pl-4 font-mono text-xs">
            {frames
              .slice(-MAX_STACK_FRAMES_SHOWN)
              .reverse()
              .map(({ file, line, name, code }, depth) => (
                <li key={depth} className="wrap-anywhere">
                  <span className="font-semibold">{name}</span> <span className="text-muted">{`${file}:${line}`}</span>
                  <span className="block pl-4">{code}</span>
                </li>
              ))}
            {frames.length > MAX_STACK_FRAMES_SHOWN && (
              <li className="font-sans text-muted">
                {t("service.moreFrames", { count: frames.length - MAX_STACK_FRAMES_SHOWN })}
              </li>
            )}
          </ol>
        </details>
      ))}
      <details>
        <summary className="mb-2 text-xs text-muted">{t("service.rawTraceback")}</summary>
        <CodeBlock>{traceback}</CodeBlock>
      </details>
    </div>
  );
}
