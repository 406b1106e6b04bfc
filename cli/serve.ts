import type { IncomingMessage } from "node:http";
import v8 from "node:v8";
import { findCollieFolders } from "@/lib/collie/folders";
import { assertConsoleFolderOutside } from "@/lib/hermit/console-folder";
import { isHomeGone } from "@/lib/hermit/homes";
import { Failure } from "@/lib/i18n/failure";
import { hasIncidentOrActiveLink } from "@/lib/incidents/store";
import { keepIndexesCurrent } from "@/lib/monitor/indexes";
import { stopBuildingIndexes } from "@/lib/search-index/keep";
import { shortenLockTimeout } from "@/lib/store/store";
import type { ServerSettings } from "@/server/context";
import { attachRequestHandler, listenOnLoopback } from "@/server/http/listener";
import {
  createOnDemandShareListener,
  openAlwaysOnShareListener,
  SHARE_LISTENER_UPDATE_INTERVAL,
} from "@/server/http/share-gate";
import { shareResponse } from "@/server/http/share-response";
import { checkMonitorOptions, type MonitorFlags } from "./monitor-options";
import { type HomeOptions, homesFromOptions, translatorFromOptions } from "./options";
import { openBrowser, printSignInInstructions } from "./sign-in";
import { exitOnSignals } from "./signals";
import { startMonitorAndMetrics } from "./start-monitor";
import { print, printToStderr } from "./terminal";

export interface ServeOptions extends HomeOptions, MonitorFlags {
  port: number;
  open: boolean;
  demo?: boolean;
  shareListen?: string;
  shareUrl?: string;
  collieConfig?: string;
  collieState?: string;
}

export async function startConsoleServer(options: ServeOptions): Promise<void> {
  const t = translatorFromOptions(options);
  shortenLockTimeout();
  // Limit memory use: by default V8 may let the heap grow to four times the live data before it collects garbage.
  v8.setFlagsFromString("--heap-growing-percent=25");
  checkMonitorOptions(options);
  if (options.shareUrl && !options.shareListen) throw new Failure("bad-input", "error.shareUrlAlone");
  const found = options.demo ? [] : homesFromOptions(options, hasIncidentOrActiveLink);
  const collie = findCollieFolders({ config: options.collieConfig, state: options.collieState });
  if (collie) assertConsoleFolderOutside([collie.config, collie.state]);
  const { server, origin } = await listenOnLoopback(options.port);
  exitOnSignals();

  const respond = (incoming: IncomingMessage): Response => shareResponse(incoming, printToStderr);
  const share =
    options.shareListen === undefined
      ? createOnDemandShareListener(origin, respond)
      : await openAlwaysOnShareListener(options.shareListen, options.shareUrl, respond);
  await share.update();
  const demo = found.length === 0;
  const stories = demo ? await import("./serve-demo") : null;
  const homes = (stories?.writeDemoHomes(origin, t) ?? found) as ServerSettings["homes"];
  const { monitor, metrics } = await startMonitorAndMetrics(homes, { ...options, t, origin });
  const settings: ServerSettings = {
    homes,
    monitor,
    demo,
    demoFor: stories?.createDemoLookupByLocale({ homes, monitor }, origin, t),
    onlyCollie: demo && collie !== null && !options.demo,
    origin,
    zone: t.zone,
    collie,
    share,
  };
  await attachRequestHandler(server, settings, printToStderr);
  monitor.every(SHARE_LISTENER_UPDATE_INTERVAL, share.update);
  keepIndexesCurrent(monitor);
  process.once("exit", stopBuildingIndexes);

  if (demo) print(settings.onlyCollie ? ["dim", t("serve.onlyCollie")] : ["yellow", t("serve.demo")]);
  for (const home of found) {
    const { name, path } = home;
    print(
      isHomeGone(home) ? ["yellow", t("incidents.serve.gone", { path })] : ["dim", t("serve.reading", { name, path })],
    );
  }
  print(t("serve.ready"), " ", ["bold", origin]);
  printSignInInstructions(origin, t);
  if (share.status().listening) print(t("serve.sharing", { address: share.status().base }));
  if (metrics) print(t("watch.metrics", { address: metrics }));
  // Failing to open a browser is not an error, since the console's URL has been printed.
  if (options.open) await openBrowser(`${origin}/`, t).catch(() => undefined);
}
