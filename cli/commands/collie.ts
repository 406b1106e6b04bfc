import { Command } from "commander";

export const collie = new Command("collie");
