import fs from "node:fs";
import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";
import { ledgerFile } from "@/lib/hermit/homes";
import { createWalCheckpointWaiter, WAL_CHECKPOINT_THRESHOLD_BYTES } from "@/lib/hermit/ledger/wal";
import { newHome } from "../../support/homes";

test("a long job whose reads have held back the WAL waits until the writer has started it over", async () => {
  const home = newHome().start();
  const task = home.ask("A task that writes a lot");
  const write = () => task.event("tool.progressed", { detail: "x".repeat(100_000) });
  const walSize = () => fs.statSync(`${ledgerFile(home.home)}-wal`).size;
  const pause = createWalCheckpointWaiter(home.home);
  const outcome = (pausing) => Promise.race([pausing.then(() => "went on"), setImmediate("waits")]);
  write();
  expect(await outcome(pause())).toBe("went on");

  // The second time, the file is already large enough and does not grow.
  for (const writes of [70, 50]) {
    const reader = openSqlite(ledgerFile(home.home));
    reader.exec("BEGIN; SELECT count(*) FROM events");
    for (let written = 0; written < writes; written++) write();
    reader.close();
    const pausing = pause();
    expect(await outcome(pausing)).toBe("waits");
    write();
    write();
    await pausing;
    expect(await outcome(pause())).toBe("went on");
  }
  expect(walSize()).toBeLessThan(3 * WAL_CHECKPOINT_THRESHOLD_BYTES);
  home.stop();
});
