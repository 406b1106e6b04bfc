import { vi } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";

const connections = Object.getPrototypeOf(openSqlite(":memory:").close());
const { exec } = connections;

/** How many events SQLite looks at for `read`, whether or not a query returns them. All are read through one view. */
export function eventsRead(read) {
  let count = 0;
  const spy = vi.spyOn(connections, "exec").mockImplementation(function (sql) {
    this.function("counted", (_) => ++count);
    return exec.call(this, sql.replace('FROM main."events";', 'FROM main."events" WHERE counted(rowid);'));
  });
  read();
  spy.mockRestore();
  return count;
}
