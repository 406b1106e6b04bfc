// Collie's settings: two TOML files, the environment and `.env`, from the weakest to the strongest.
import fs from "node:fs";
import path from "node:path";
import { expandTilde } from "@/lib/hermit/homes";
import { type Bytes, failedSource, readBytes, type Source } from "@/lib/hermit/source";

export const CONFIG_LIMIT = 1024 * 1024;

/** A file that the operator writes, as Collie reads it: through a link, and with any byte-order mark left in. */
export function readConfigFile(file: string): Source<string> {
  let read: Source<Bytes>;
  try {
    read = readBytes(fs.realpathSync(file), CONFIG_LIMIT);
  } catch (error) {
    return failedSource(error);
  }
  if (read.state !== "ok") return read;
  if (read.value.size > CONFIG_LIMIT) return { state: "unreadable", cause: "it is larger than 1 MiB" };
  return { state: "ok", value: read.value.bytes.toString() };
}

const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unquote(written: string): string {
  const [, single, double] = /^(?:'([^']*)'|"((?:[^"\\]|\\.)*)")\s*(?:#.*)?$/s.exec(written.trim()) ?? [];
  if (double !== undefined) return double.replace(/\\(.)/gs, (_, letter: string) => ESCAPES[letter] ?? letter);
  return single ?? (written.split(/\s#/)[0] ?? "").trim();
}

/** Node's own `parseEnv` differs from Collie on `#` inside a bare value, which a token may hold. */
export function parseEnv(text: string): Map<string, string> {
  const values = new Map<string, string>();
  for (const line of text.split(/\r?\n/)) {
    const [, name, written] = /^(?:export\s+)?([A-Za-z_]\w*)=(.*)$/s.exec(line.trim()) ?? [];
    if (name && written !== undefined) values.set(name, unquote(written));
  }
  return values;
}

const TOML_NAMES = new Map([
  ["mux.mux", "COLLIE_MUX"],
  ["mux.durable_socket", "COLLIE_DURABLE_SOCKET"],
  ["mux.durable_url", "COLLIE_DURABLE_URL"],
  ["mux.durable_token", "COLLIE_DURABLE_TOKEN"],
  ["bridge.state_dir", "COLLIE_STATE_DIR"],
]);

/** The one-line string settings of `config.toml` that bear on durable agents, under their environment names. */
export function parseToml(text: string): Map<string, string> {
  const values = new Map<string, string>();
  let table = "";
  for (const line of text.split(/\r?\n/).map((written) => written.trim())) {
    if (line.startsWith("[")) table = `${line.slice(1).split("]")[0]?.trim()}.`;
    const [, key, written = ""] = /^([\w.]+)\s*=(.*)$/s.exec(line) ?? [];
    const name = TOML_NAMES.get(table + key);
    if (name) values.set(name, unquote(written));
  }
  return values;
}

export interface Settings {
  /** The trimmed value. Blank counts as unset. */
  value(name: string): string | null;
  /** The file that sets it, or null if only the environment does. */
  file(name: string): string | null;
  /** Every value that any layer gives it, overridden ones included. */
  all(name: string): string[];
  unreadable: { file: string; cause: string }[];
}

export function readSettings(configFolder: string): Settings {
  const unreadable: Settings["unreadable"] = [];
  const layer = (file: string, parse: typeof parseEnv) => {
    const text = readConfigFile(file);
    if (text.state === "unreadable") unreadable.push({ file, cause: text.cause });
    return { file, values: parse(text.state === "ok" ? text.value : "") };
  };
  const strongestFirst = [
    layer(path.join(configFolder, ".env"), parseEnv),
    { file: null, values: new Map(Object.entries(process.env)) },
    layer(path.join(configFolder, "config.toml"), parseToml),
    layer(expandTilde(process.env.COLLIE_CONFIG || "~/.collie/config.toml"), parseToml),
  ];
  const setter = (name: string) => strongestFirst.find(({ values }) => values.has(name));
  return {
    value: (name) => setter(name)?.values.get(name)?.trim() || null,
    file: (name) => setter(name)?.file ?? null,
    all: (name) => strongestFirst.flatMap(({ values }) => values.get(name) ?? []),
    unreadable,
  };
}
