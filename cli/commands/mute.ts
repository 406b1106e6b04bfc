import { Command } from "commander";
import { Failure } from "@/lib/i18n/failure";
import { type HomeOptions, homesFromOptions, translatorFromOptions, withHomeOptions } from "../options";
import { print } from "../terminal";

async function runMute(words: string[], options: HomeOptions): Promise<void> {
  const [t, now] = [translatorFromOptions(options), Date.now()];
  // If the user named no home, pass null, which means every home. Searching for homes here would not be enough, because
  // a running console may be watching homes that this command cannot find.
  const homes = options.home || options.env ? homesFromOptions(options) : null;
  if (homes?.length === 0) throw new Failure("bad-input", "error.noHome");
  const [{ muteOrUnmuteNotices }, { printMutes }] = await Promise.all([
    import("@/lib/queries/mute"),
    import("../print-mutes"),
  ]);
  if (words.length > 0) muteOrUnmuteNotices(homes, words.join(" "), now);
  if (!printMutes(homes, t, now)) print(t("mute.none"));
}

export const muteCommand = withHomeOptions(
  new Command("mute")
    .description("hold notices back for a while, in every home unless one is named")
    .argument("[length...]", "such as 30m or 2h, or off to end it (default: show what is muted)"),
).action(runMute);
