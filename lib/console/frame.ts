// What the header shows on every page.
import { adaptersOf } from "@/lib/hermit/homes";
import { withQuery } from "@/lib/values/links";
import type { Context } from "./context";
import type { Visit } from "./visit";

export interface Frame {
  demo: boolean;
  hasCollie: boolean;
  /** Each adapter of each home. */
  services: { home: string; path: string; adapter: string; verdict: string; href: string; current: boolean }[];
  path: string;
  /** This page's address, and its JSON twin's. */
  here: string;
  twin: string;
  theme: Visit["theme"];
}

export function frameOf(context: Context, visit: Visit, twin: string): Frame {
  const { settings } = context;
  const services = settings.homes.flatMap((home) =>
    adaptersOf(home).map((adapter) => ({
      home: home.name,
      path: home.path,
      adapter,
      verdict: "no-fault-found",
      href: withQuery("/", { home: home.name, adapter, ...visit.chosen }),
      current: home === context.home && adapter === context.adapter,
    })),
  );
  return {
    demo: settings.demo,
    hasCollie: false,
    services,
    path: visit.path,
    here: withQuery(visit.path, visit.query),
    twin: withQuery(twin, visit.query),
    theme: visit.theme,
  };
}
