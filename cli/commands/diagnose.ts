import { Command } from "commander";

export const diagnose = new Command("diagnose");
