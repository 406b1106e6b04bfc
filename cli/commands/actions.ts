import { Command } from "commander";

export const actions = new Command("actions");
