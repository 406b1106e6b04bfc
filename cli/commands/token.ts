import { Command } from "commander";
import { withLocaleOptions } from "../options";
import { print } from "../terminal";

export const tokenCommand = withLocaleOptions(
  new Command("token").description("print the token that lets another user, or a script, into the console"),
).action(async () => print((await import("@/server/http/token")).readOrCreateAccessToken()));
