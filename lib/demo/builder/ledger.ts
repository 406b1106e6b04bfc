import fs from "node:fs";
import path from "node:path";
import type { Database, Statement } from "better-sqlite3";
import type { JsonObject } from "@/lib/base/json";
import { openSqlite } from "@/lib/base/sqlite";
import type { SimulatedClock } from "./clock";
import { type SupportedSchemaVersion, schemaSql, tablesInSchemaVersion } from "./schema";

/** Writes a ledger. It opens on first use, and again after it was closed. */
export class LedgerWriter {
  private client: Database | null = null;
  private readonly statements = new Map<string, Statement>();
  private readonly tables: Map<string, string[]>;

  constructor(
    private readonly file: string,
    private readonly generation: SupportedSchemaVersion,
    private readonly clock: SimulatedClock,
  ) {
    this.tables = tablesInSchemaVersion(generation);
  }

  open(): Database {
    if (this.client) return this.client;
    fs.mkdirSync(path.dirname(this.file), { recursive: true });
    this.client = openSqlite(this.file);
    this.client.exec(
      `PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; BEGIN; ${schemaSql(this.generation)} COMMIT`,
    );
    return this.client;
  }

  statement(sql: string): Statement {
    const statement = this.statements.get(sql) ?? this.open().prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  transaction<T>(write: () => T): T {
    return this.open().transaction(write)();
  }

  /** Runs `write` and then rolls its changes back, to simulate a process that dies before it commits. */
  uncommitted(write: () => void): void {
    this.open().exec("SAVEPOINT lost");
    write();
    this.open().exec("ROLLBACK TO lost; RELEASE lost");
  }

  /** Picks from `row` the values of the columns that this schema has. Column `x_json` gets `row.x` as JSON. */
  private valuesFor(table: string, row: JsonObject): [string, unknown][] {
    return (this.tables.get(table) ?? []).flatMap((column): [string, unknown][] => {
      const value = column in row ? row[column] : JSON.stringify(row[column.replace(/_json$/, "")]);
      return value === undefined ? [] : [[column, typeof value === "boolean" ? Number(value) : value]];
    });
  }

  /** Inserts a row and returns its rowid. If this ledger's schema lacks the table, does nothing and returns 0. */
  insert(table: string, row: JsonObject): number {
    const values = this.valuesFor(table, row);
    if (values.length === 0) return 0;
    const sql = `INSERT INTO ${table} (${values.map(([column]) => column)}) VALUES (${values.map(() => "?")})`;
    return Number(this.statement(sql).run(values.map(([, value]) => value)).lastInsertRowid);
  }

  update(table: string, id: string, changes: JsonObject): void {
    const values = this.valuesFor(table, changes);
    if (values.length === 0) return;
    const key = this.tables.get(table)?.[0];
    const sql = `UPDATE ${table} SET ${values.map(([column]) => `${column} = ?`)} WHERE ${key} = ?`;
    this.statement(sql).run(...values.map(([, value]) => value), id);
  }

  /** Closes the ledger cleanly. SQLite then moves the WAL's contents into the database file, and deletes the WAL. */
  close(): void {
    if (!this.client) return;
    this.client.close();
    this.client = null;
    this.statements.clear();
    fs.utimesSync(this.file, this.clock.seconds, this.clock.seconds);
  }

  /**
   * Closes the ledger as if its process had been killed: the WAL file stays on disk, and only it has the newest rows.
   */
  abandon(): void {
    if (!this.client) return;
    const files = ["", "-wal", "-shm"].map((suffix) => `${this.file}${suffix}`);
    for (const file of files) fs.copyFileSync(file, `${file}.kept`);
    this.close();
    for (const file of files) {
      fs.renameSync(`${file}.kept`, file);
      fs.utimesSync(file, this.clock.seconds, this.clock.seconds);
    }
  }
}
