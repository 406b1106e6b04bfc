import type { LogMark } from "@/lib/hermit/logs/marks";
import type { Service } from "../../service";
import { quotedText, restartStep, say } from "../rule";
import { createSubsystemRule } from "./part";

export const portTaken = createSubsystemRule("port-taken", (c, { id: port, text, detail }) => {
  const findLogLine = ({ allMarks }: Service, kind: LogMark["kind"]): LogMark | undefined =>
    allMarks.find((mark) => mark.kind === kind && mark.id === port);
  // Every adapter's service tries to open the same ports, so there is no problem if one of them succeeded.
  if (
    c.services.some((one) => one.state !== "down" && findLogLine(one, "listening") && !findLogLine(one, "port-taken"))
  )
    return null;
  const server = findLogLine(c, "listening")?.detail ?? "webhook";
  const command = c.onMac ? `lsof -nP -iTCP:${port} -sTCP:LISTEN` : `ss -ltnp 'sport = :${port}'`;
  return [
    `${server} server`,
    {
      code: "port-taken",
      title: say("port-taken.title", { server, port }),
      detail: say("port-taken.detail", { error: quotedText(detail ?? "") }),
      steps: [
        /already in use/i.test(text) ? { text: say("step.port", { port }), command } : { text: say("step.address") },
        restartStep(c),
      ],
    },
  ];
});
