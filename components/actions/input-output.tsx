import type { ReactNode } from "react";
import type { View } from "@/components/view";
import type { ActionDetail, ActionOutput, ArtifactDamage } from "@/lib/actions/action";
import { links } from "@/lib/base/links";
import type { Excerpt } from "@/lib/base/text";
import { CodeBlock, TruncationMark } from "../kit/code";
import { Link } from "../kit/link";
import { Notice } from "../kit/notice";
import { HighlightedText } from "../search/found";
import { AnsiText } from "./ansi";
import { ResultBadge } from "./badges";
import { DiffView } from "./diff";

interface Props {
  view: View;
  detail: ActionDetail;
  /**
   * Set this when a heading above the component already shows the tool call's result and command. The component then
   * leaves out the result badge, and also leaves out the command if the heading shows it in full.
   */
  headed?: boolean;
}

export function ArtifactDamageNotice({
  view,
  damage,
}: {
  view: View;
  damage: ArtifactDamage | null | undefined;
}): ReactNode {
  return damage && <Notice tone="bad">{view.t(`actions.damage.${damage}`)}</Notice>;
}

const Caption = ({ children }: { children: ReactNode }): ReactNode => (
  <p className="text-xs text-muted wrap-anywhere">{children}</p>
);

interface InputOutputSectionProps {
  view: View;
  title: string;
  badge?: ReactNode;
  artifactId: string | null | undefined;
  children: ReactNode;
}

function InputOutputSection({ view, title, badge, artifactId, children }: InputOutputSectionProps): ReactNode {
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

export function CallInput({ view, detail: { action, input, cwd, change }, headed }: Props): ReactNode {
  const { t } = view;
  const earlier = change?.existed === null ? "unknown" : change?.existed ? "existed" : "created";
  return (
    <InputOutputSection view={view} title={t("actions.input")} artifactId={input?.artifactId}>
      <ArtifactDamageNotice view={view} damage={input?.damage} />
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
          <CodeBlock>
            <HighlightedText terms={view.found} text={input.text} />
            {input.cut && <TruncationMark view={view} />}
          </CodeBlock>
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
    </InputOutputSection>
  );
}

/** What a tool returned: a command's stdout and stderr, or another tool's result. */
export function OutputStreams({
  view,
  output,
  whole,
}: {
  view: View;
  output: ActionOutput;
  whole?: boolean;
}): ReactNode {
  const stream = (name: "stderr" | null, content: Excerpt | null): ReactNode =>
    (content?.text || content?.cut) && (
      <div className="space-y-1">
        {name && <Caption>{view.t(`actions.output.${name}`)}</Caption>}
        <CodeBlock whole={whole}>
          <AnsiText output={content.text} found={view.found} />
          {content.cut && <TruncationMark view={view} />}
        </CodeBlock>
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

export function CallOutput({ view, detail: { action, output }, headed }: Props): ReactNode {
  const { t } = view;
  const cut = [output?.stdout, output?.stderr, output?.result].some((content) => content?.cut);
  return (
    <InputOutputSection
      view={view}
      title={t("actions.output")}
      badge={!headed && <ResultBadge view={view} action={action} />}
      artifactId={output?.artifactId}
    >
      <ArtifactDamageNotice view={view} damage={output?.damage} />
      {action.returnedError && <Notice tone="bad">{t("actions.output.error")}</Notice>}
      {output ? (
        <OutputStreams view={view} output={output} />
      ) : (
        <Caption>{t(`actions.output.${action.cutOff ? "cutOff" : action.outcome}`)}</Caption>
      )}
      {output && cut && !view.frozen && (
        <Link view={view} to={links.artifact(output.artifactId)} className="link text-xs">
          {t("actions.output.more")}
        </Link>
      )}
    </InputOutputSection>
  );
}
