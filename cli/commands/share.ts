import { Command } from "commander";

export const share = new Command("share");
