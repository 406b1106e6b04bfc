import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";
import { setChatName } from "@/lib/store/chat-names";
import { openStore, shortenLockTimeout, storeFile } from "@/lib/store/store";
import { serving, tick, values, watch } from "../../lib/monitor/ticking";

const lockWait = () => openStore().get(sql`PRAGMA busy_timeout`).timeout;

test("a lock on the store is waited for once, and recording goes on when it is gone", async () => {
  shortenLockTimeout();
  const { home, kill } = await serving();
  const monitor = watch(home);
  expect(lockWait()).toBe(500);

  const other = openSqlite(storeFile()).exec("BEGIN IMMEDIATE");
  await kill();
  tick(12);
  expect(lockWait()).toBe(0);
  expect(monitor.current()[0].services[0].label).toBe("killed");
  expect(monitor.troubles).toEqual([expect.stringContaining("locked")]);
  expect(() => setChatName("oc_1", "Shop")).toThrow("Another program is holding a lock");

  other.close();
  tick(6);
  expect(values(home, "process")).toEqual(["alive", "dead"]);
  expect(lockWait()).toBe(500);
});
