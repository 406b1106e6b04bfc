// Each way of damaging a home, with the verdict that still holds and the words that name the cause.
import fs from "node:fs";
import path from "node:path";
import { newHome } from "../../support/homes";

const FILES = {
  status: "logs/serve-feishu-status.json",
  history: "logs/serve-feishu-exit-history.jsonl",
  pid: "serve-feishu.pid",
  log: "logs/prod-restart-service.out",
  ledger: "kernel/state.db",
};

/** An earlier run that was stopped, and a later one that answered. `end` says how that one ends. */
export function story(name, end = "kill") {
  const home = newHome({ name }).start();
  home.ask("An earlier question, long answered").answer("An earlier answer");
  home.stop().start();
  const task = home.ask("Please clear the cache").run("rm cache/a.bin", { approval: "granted" }).answer("Removed it.");
  const file = (which) => path.join(home.path, FILES[which] ?? which);
  const edit = (which, change) => fs.writeFileSync(file(which), change(fs.readFileSync(file(which), "utf8")));
  return { home: home[end](), task, file, edit };
}

const resaved = (text) => `\ufeff\r\n${text.replaceAll("\n", "\r\n\r\n")}`;
const DEEP = `{"status":"completed","deep":${"[".repeat(10_000)}${"]".repeat(10_000)}}`;

/** Gives every event but the answers this payload, and every row's JSON too. */
const payloads = (text) => ({
  end: "stop",
  verdict: "stopped",
  damage: ({ home }) =>
    home
      .tamper("update events set payload_json = ? where payload_json not like '%result_text%'", text)
      .tamper("update receipts set policy_result_json = @text, input_refs_json = @text", { text })
      .tamper("update approvals set requested_action_json = @text, resolution_json = @text", { text })
      .tamper("update conversations set metadata_json = ?", text)
      .close(),
});

const overwritten = (from) => ({
  end: "stop",
  verdict: "stopped",
  ledgerLost: true,
  damage: ({ file }) => fs.writeFileSync(file("ledger"), fs.readFileSync(file("ledger")).fill(0xab, from)),
});

export const CASES = {
  "an empty status file": {
    damage: ({ edit }) => edit("status", () => ""),
    verdict: "exit-unknown",
    cause: /status\.json is empty/,
  },
  "a half-written status file": {
    damage: ({ edit }) => edit("status", (text) => text.slice(0, 60)),
    verdict: "exit-unknown",
    cause: /status\.json.*not a complete JSON object/,
  },
  "status, history, PID file and log saved with a BOM, CRLF and blank lines": {
    damage: ({ edit }) => {
      for (const which of ["status", "history", "pid", "log"]) edit(which, resaved);
    },
    verdict: "killed",
  },
  "torn and blank history lines": {
    end: "stop",
    damage: ({ edit }) => edit("history", (text) => `\n${text.slice(0, 40)}\n\n${text}\n  \n${text.slice(0, 40)}`),
    verdict: "stopped",
    cause: /exit-history\.jsonl/,
  },
  "a ledger that is not a database": { ...overwritten(0), cause: /state\.db.*not a database/ },
  "a ledger with corrupt pages": { ...overwritten(32_768), cause: /state\.db.*malformed/ },
  "an empty ledger beside its WAL": {
    damage: ({ edit }) => edit("ledger", () => ""),
    verdict: "killed",
    ledgerLost: true,
    cause: /empty.*state\.db|state\.db.*empty/,
  },
  "another program's database in place of the ledger": {
    end: "stop",
    damage: ({ home }) => home.tamper("alter table events rename to notes").close(),
    verdict: "stopped",
    ledgerLost: true,
    cause: /database is empty|state\.db, holds nothing/,
  },
  "a folder in place of the ledger": {
    end: "stop",
    damage: ({ file }) => {
      fs.rmSync(file("ledger"));
      fs.mkdirSync(file("ledger"));
    },
    verdict: "stopped",
    ledgerLost: true,
    cause: /state\.db.*not a regular file/,
  },
  "a WAL without its -shm": { damage: ({ file }) => fs.rmSync(`${file("ledger")}-shm`), verdict: "killed" },
  "a WAL with a torn end": {
    damage: ({ file }) => fs.appendFileSync(`${file("ledger")}-wal`, "torn"),
    verdict: "killed",
  },
  "a ledger copied without its WAL": {
    damage: ({ file }) => {
      for (const suffix of ["-wal", "-shm"]) fs.rmSync(file("ledger") + suffix);
    },
    verdict: "killed",
    ledgerLost: true,
    cause: /-wal|WAL/,
  },
  "NaN in payloads": payloads('{"status":NaN,"tool_name":-Infinity,"resolved_at":Infinity}'),
  "invalid JSON in payloads": payloads('{"status": "comp'),
  "payloads nested 10,000 deep": payloads(DEEP),
  "payloads that are not objects": payloads("null"),
  "payloads that are not text": payloads(Buffer.from([0xff, 0, 0xfe])),
  "a 1 GB log": {
    damage: ({ file }) => fs.truncateSync(file("log"), 1e9),
    verdict: "killed",
  },
  "a name with spaces, # % ? and 中文 %20": { damage: () => undefined, verdict: "killed" },
};
