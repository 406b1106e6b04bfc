// Recognises `hermit serve` and Hermit's menu bar app from a process's command line.
import path from "node:path";
import { DEFAULT_ADAPTER } from "../adapters";

const SERVE_PYTHON_MODULE_PATTERN = /^hermit\.(?:main|surfaces\.cli(?:\.main)?)$/;
const MENUBAR_PYTHON_MODULE_PATTERN = /^hermit\.(?:apps\.)?companion\.menubar$/;
const WRAPPER_PROGRAM_NAME =
  /^(?:uvx?|(?:ba|z|da)?sh|nohup|sudo|env|caffeinate|timeout|watch|[ep]?grep|pkill|docker|ssh|tmux)$/;
const PYTHON_PROGRAM_NAME = /^python[\d.]*[tw]?$/i;

export interface HermitProgram {
  role: "serve" | "menubar";
  adapter: string;
  /**
   * True if the command runs Hermit directly, as in `hermit serve` or `python -m hermit.main serve`. False if Hermit
   * appears only in the arguments of another program, such as a debugger.
   */
  direct: boolean;
}

/** Whether the start of a command line is the Python interpreter followed only by its options, as in `python -u`. */
const isPythonInvocation = ([program = "", ...options]: string[]): boolean =>
  PYTHON_PROGRAM_NAME.test(path.basename(program)) &&
  options.every((word, at) => (word.startsWith("-") && word !== "-c") || /^-[XW]$/.test(options[at - 1] ?? ""));

/**
 * Identifies the Hermit program that a command line runs. Returns null for a wrapper such as `uv run`, and for a
 * command such as `grep` that only mentions Hermit.
 */
export function parseHermitCommandLine(argv: string[]): HermitProgram | null {
  const names = argv.map((word) => path.basename(word));
  const roleAt = (index: number): HermitProgram["role"] | null => {
    const module = argv[index - 1] === "-m" ? (argv[index] ?? "") : "";
    if (names[index] === "hermit-menubar" || MENUBAR_PYTHON_MODULE_PATTERN.test(module)) return "menubar";
    return (names[index] === "hermit" || SERVE_PYTHON_MODULE_PATTERN.test(module)) && argv[index + 1] === "serve"
      ? "serve"
      : null;
  };
  const index = argv.findIndex((_, at) => roleAt(at) !== null);
  const role = roleAt(index);
  if (!role || WRAPPER_PROGRAM_NAME.test(names[0] ?? "") || argv.includes("--help")) return null;
  const adapter = /(?:^| )--adapter[= ](\S+)/.exec(argv.slice(index).join(" "))?.[1];
  return { role, adapter: adapter ?? DEFAULT_ADAPTER, direct: index === 0 || isPythonInvocation(argv.slice(0, index)) };
}
