import fs from "node:fs";
import path from "node:path";
import { buildDemo } from "@/lib/demo/demo";
import { addDemoNote } from "@/lib/demo/notes";
import { ensureConsoleSubfolder } from "@/lib/hermit/console-folder";
import { createTranslator, type Translator } from "@/lib/i18n/translator";
import { keepIndexesCurrent } from "@/lib/monitor/indexes";
import { startMonitor } from "@/lib/monitor/monitor";
import type { ServerSettings } from "@/server/context";
import { printToStderr } from "./terminal";

type DemoHomesAndMonitor = Pick<ServerSettings, "homes" | "monitor">;

/**
 * Writes new demo homes whose history ends today, and deletes them when the process exits. Their folder's name includes
 * the server's port, so that two consoles running at once do not overwrite each other's demo.
 */
export function writeDemoHomes(origin: string, t: Translator): DemoHomesAndMonitor["homes"] {
  const folder = path.join(ensureConsoleSubfolder(), `demo-${new URL(origin).port}-${t.locale}`);
  const remove = (): void => fs.rmSync(folder, { recursive: true, force: true });
  remove();
  process.once("exit", remove);
  const now = Date.now();
  const homes = buildDemo(folder, now, t.zone, t.locale) as DemoHomesAndMonitor["homes"];
  addDemoNote(homes[0], now, t);
  return homes;
}

/**
 * Returns a function that gives the demo homes and monitor for a language. `first` is the demo already built in the
 * terminal's language; the demo in another language is built on first use.
 */
export function createDemoLookupByLocale(
  first: DemoHomesAndMonitor,
  origin: string,
  terminal: Translator,
): ServerSettings["demoFor"] {
  const demos = new Map([[terminal.locale, first]]);
  return (locale) => {
    const built = demos.get(locale);
    if (built) return built;
    const t = createTranslator(locale, terminal.zone);
    const homes = writeDemoHomes(origin, t);
    const demo = { homes, monitor: startMonitor(homes, { t, report: printToStderr }) };
    keepIndexesCurrent(demo.monitor);
    demos.set(locale, demo);
    return demo;
  };
}
