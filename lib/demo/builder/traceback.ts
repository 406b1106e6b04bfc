const SITE_PACKAGES_PATH = "/opt/hermit/lib/python3.13/site-packages";
const ADAPTER_SOURCE_PATH = "hermit/plugins/builtin/adapters/feishu/adapter.py";
const ADAPTER_ERROR = "RuntimeError: Feishu adapter stopped unexpectedly";

const formatFrame = (file: string, line: number, name: string, code: string): string =>
  `  File "${SITE_PACKAGES_PATH}/${file}", line ${line}, in ${name}\n    ${code}\n`;

const formatTraceback = (frames: string[], error: string): string =>
  `Traceback (most recent call last):\n${frames.join("")}${error}\n`;

/** Builds the fields of a crash record. If `chained`, the traceback shows `error` and then the adapter's wrapper. */
export function buildCrashRecordFields(error: string, chained: boolean): Record<string, string> {
  const outer = chained ? ADAPTER_ERROR : error;
  const serve = formatFrame("hermit/surfaces/cli/main.py", 1367, "serve", "run_until_stopped(adapter)");
  const cause = formatTraceback(
    [
      formatFrame(ADAPTER_SOURCE_PATH, 355, "_run_ws_client", "client.start()"),
      formatFrame("lark_oapi/ws/client.py", 131, "start", "raise e"),
    ],
    error,
  );
  const chain = [
    cause,
    "The above exception was the direct cause of the following exception:\n",
    formatTraceback([serve, formatFrame(ADAPTER_SOURCE_PATH, 351, "start", "raise failure from socket_error")], outer),
  ];
  const [type = "", ...message] = outer.split(": ");
  return {
    exception_type: type.replace(/.*\./, ""),
    exception_message: message.join(": "),
    traceback: chained ? chain.join("\n") : formatTraceback([serve], error),
  };
}
