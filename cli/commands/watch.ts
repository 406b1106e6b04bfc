import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import { checkMonitorOptions, type MonitorFlags, withMonitorOptions } from "../monitor-options";
import { type HomeOptions, homesFromOptions, translatorFromOptions, withHomeOptions } from "../options";
import { exitOnSignals } from "../signals";
import { print } from "../terminal";

async function runWatch(options: HomeOptions & MonitorFlags): Promise<void> {
  const t = translatorFromOptions(options);
  checkMonitorOptions(options);
  const homes = homesFromOptions(options);
  if (homes.length === 0) throw new Failure("bad-input", "error.noHome");
  const [
    { openStore },
    { startMonitorAndMetrics },
    { printObservedChanges, printMonitorNotification },
    { printMutes },
  ] = await Promise.all([
    import("@/lib/store/store"),
    import("../start-monitor"),
    import("../print-news"),
    import("../print-mutes"),
  ]);
  // Open the store first, so that the command fails at once if it has nowhere to record observations.
  openStore();
  for (const { name, path } of homes) print(["dim", t("watch.watching", { name, path })]);
  print(["dim", t("watch.begun", { zone: t.zone })]);
  printMutes(homes, t, Date.now());
  exitOnSignals();
  const { metrics } = await startMonitorAndMetrics(homes, {
    ...options,
    t,
    onNews: (service, news) => printObservedChanges(t, service, news),
    onAnnouncement: (news, words) => printMonitorNotification(t, news, words),
  });
  if (metrics) print(["dim", t("watch.metrics", { address: metrics })]);
}

export const watchCommand = withMonitorOptions(
  withHomeOptions(new Command("watch").description("record what the service does, without the web pages")),
).action(runWatch);
