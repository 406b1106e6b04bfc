import { Command } from "commander";

export const watch = new Command("watch");
