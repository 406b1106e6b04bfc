// Which of Hermit's programs a command line runs.
import path from "node:path";
import { DEFAULT_ADAPTER } from "../adapters";

const SERVE_MODULE = /^hermit\.(?:main|surfaces\.cli(?:\.main)?)$/;
const MENUBAR_MODULE = /^hermit\.(?:apps\.)?companion\.menubar$/;
const WRAPPER_PROGRAM_NAME =
  /^(?:uvx?|(?:ba|z|da)?sh|nohup|sudo|env|caffeinate|timeout|watch|[ep]?grep|pkill|docker|ssh|tmux)$/;
const PYTHON_PROGRAM_NAME = /^python[\d.]*[tw]?$/i;

export interface HermitProgram {
  role: "serve" | "menubar";
  adapter: string;
  /** True if Hermit is the program itself, or Python's script or module. False if it is another program's argument. */
  direct: boolean;
}

/** Whether these words, which come before a script or module, are Python and its own options. */
const isPython = ([program = "", ...options]: string[]): boolean =>
  PYTHON_PROGRAM_NAME.test(path.basename(program)) &&
  options.every((word, at) => (word.startsWith("-") && word !== "-c") || /^-[XW]$/.test(options[at - 1] ?? ""));

/** Which Hermit program a command line runs. Null for wrappers such as `uv run`, and for a `grep` that mentions it. */
export function parseHermitCommandLine(argv: string[]): HermitProgram | null {
  const names = argv.map((word) => path.basename(word));
  const roleAt = (index: number): HermitProgram["role"] | null => {
    const module = argv[index - 1] === "-m" ? (argv[index] ?? "") : "";
    if (names[index] === "hermit-menubar" || MENUBAR_MODULE.test(module)) return "menubar";
    return (names[index] === "hermit" || SERVE_MODULE.test(module)) && argv[index + 1] === "serve" ? "serve" : null;
  };
  const index = argv.findIndex((_, at) => roleAt(at) !== null);
  const role = roleAt(index);
  if (!role || WRAPPER_PROGRAM_NAME.test(names[0] ?? "") || argv.includes("--help")) return null;
  const adapter = /(?:^| )--adapter[= ](\S+)/.exec(argv.slice(index).join(" "))?.[1];
  return { role, adapter: adapter ?? DEFAULT_ADAPTER, direct: index === 0 || isPython(argv.slice(0, index)) };
}
