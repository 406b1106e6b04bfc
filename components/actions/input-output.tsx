import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { ActionDetail, ActionOutput, Damage } from "@/lib/actions/action";
import { links } from "@/lib/base/links";
import type { Excerpt } from "@/lib/base/text";
import { Code, TruncationMark } from "../kit/code";
import { Link } from "../kit/link";
import { Notice } from "../kit/notice";
import { HighlightedText } from "../search/found";
import { Ansi } from "./ansi";
import { ResultBadge } from "./badges";
import { DiffView } from "./diff";

interface Props {
  view: View;
  detail: ActionDetail;
  /** True if a heading above already shows the call's result and any short command, so they are not repeated. */
  headed?: boolean;
}

export function DamageNotice({ view, damage }: { view: View; damage: Damage | null | undefined }): ReactNode {
  return damage && <Notice tone="bad">{view.t(`actions.damage.${damage}`)}</Notice>;
}

const Caption = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-xs text-muted wrap-anywhere">{children}</p>
);

interface SideProps {
  view: View;
  title: string;
  badge?: ReactNode;
  artifactId: string | null | undefined;
  children: ReactNode;
}

function Side({ view, title, badge, artifactId, children }: SideProps): ReactNode {
  return (
    <div className="min-w-0 space-y-2">
      <div className="flex min-h-5 flex-wrap items-center gap-2">
        <h3 className="eyebrow">{title}</h3>
        {badge}
        {artifactId && !view.frozen && (
          <Link view={view} to={links.artifact(artifactId)} className="link ml-auto text-xs">
            {view.t("actions.storedFile")}
          </Link>
        )}
      </div>
      {children}
    </div>
  );
}

export function Input({ view, detail: { action, input, cwd, change }, headed }: Props): ReactNode {
  const { t } = view;
  const earlier = change?.existed === null ? "unknown" : change?.existed ? "existed" : "created";
  return (
    <Side view={view} title={t("actions.input")} artifactId={input?.artifactId}>
      <DamageNotice view={view} damage={input?.damage} />
      {!input && <Caption>{t("actions.input.none")}</Caption>}
      {change ? (
        <>
          <Caption>
            <code className="text-ink">{change.path}</code> · {t(`actions.change.${earlier}`)}
          </Caption>
          <DiffView view={view} diff={change.diff} />
        </>
      ) : (
        input?.text &&
        !(headed && input.text === action.subject) && (
          <Code>
            <HighlightedText terms={view.found} text={input.text} />
            {input.cut && <TruncationMark view={view} />}
          </Code>
        )
      )}
      {cwd && (
        <Caption>
          {t("actions.cwd")} <code>{cwd}</code>
        </Caption>
      )}
      {action.doubts.length > 0 && (
        <Caption>
          {t("actions.doubts")} <code>{action.doubts.join(", ")}</code>
        </Caption>
      )}
    </Side>
  );
}

/** What a tool returned: a command's stdout and stderr, or another tool's result. */
export function Streams({ view, output, whole }: { view: View; output: ActionOutput; whole?: boolean }): ReactNode {
  const stream = (name: "stderr" | null, content: Excerpt | null): ReactNode =>
    (content?.text || content?.cut) && (
      <div className="space-y-1">
        {name && <Caption>{view.t(`actions.output.${name}`)}</Caption>}
        <Code whole={whole}>
          <Ansi output={content.text} found={view.found} />
          {content.cut && <TruncationMark view={view} />}
        </Code>
      </div>
    );
  const streams = [output.stdout, output.stderr];
  if (streams.every((content) => content?.text === "" && !content.cut))
    return <Caption>{view.t("actions.output.silent")}</Caption>;
  return (
    <>
      {stream(null, output.stdout)}
      {stream("stderr", output.stderr)}
      {stream(null, output.result)}
    </>
  );
}

export function Output({ view, detail: { action, output }, headed }: Props): ReactNode {
  const { t } = view;
  const cut = [output?.stdout, output?.stderr, output?.result].some((content) => content?.cut);
  return (
    <Side
      view={view}
      title={t("actions.output")}
      badge={!headed && <ResultBadge view={view} action={action} />}
      artifactId={output?.artifactId}
    >
      <DamageNotice view={view} damage={output?.damage} />
      {action.returnedError && <Notice tone="bad">{t("actions.output.error")}</Notice>}
      {output ? (
        <Streams view={view} output={output} />
      ) : (
        <Caption>{t(`actions.output.${action.cutOff ? "cutOff" : action.outcome}`)}</Caption>
      )}
      {output && cut && !view.frozen && (
        <Link view={view} to={links.artifact(output.artifactId)} className="link text-xs">
          {t("actions.output.more")}
        </Link>
      )}
    </Side>
  );
}
