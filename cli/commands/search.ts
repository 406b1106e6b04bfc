import { Command } from "commander";

export const search = new Command("search");
