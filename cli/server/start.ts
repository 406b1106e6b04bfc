import open from "open";
import { createBackend } from "@/lib/console/backend";
import type { Settings } from "@/lib/console/context";
import { Failure } from "@/lib/values/failure";
import { type HomeOptions, homesOf, translatorOf } from "../options";
import { notify, print } from "../terminal";
import { answerOn, listen } from "./listener";

export interface ServeOptions extends HomeOptions {
  port: number;
  open: boolean;
}

export async function start(options: ServeOptions): Promise<void> {
  const t = translatorOf(options);
  const [first, ...others] = homesOf(options);
  if (!first) throw new Failure("bad-input", "error.noHome");
  const { server, origin } = await listen(options.port);
  const settings: Settings = { homes: [first, ...others], demo: false, origin, share: { listening: null, url: null } };
  // Exit handlers remove private copies, and a signal would skip them.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.once(signal, () => process.exit(0));
  await answerOn(server, origin, createBackend(settings, notify));
  for (const { name, path } of settings.homes) print(["dim", t("serve.reading", { name, path })]);
  print(t("serve.ready"), " ", ["bold", origin]);
  // Without a browser to open, the printed address is all that is needed.
  if (options.open) await open(origin).catch(() => undefined);
}
