import fs from "node:fs";
import { expect, test, vi } from "vitest";
import { SECOND } from "@/lib/base/durations";
import * as sqlite from "@/lib/base/sqlite";
import { keepIndexesCurrent } from "@/lib/monitor/indexes";
import { discardIndex, indexFile } from "@/lib/search-index/file";
import { advanceIndex } from "@/lib/search-index/update";
import { newHome } from "../../support/homes";
import { tick, watch } from "./ticking";

const hasIndex = ({ home }) => fs.existsSync(indexFile(home));
const isCurrent = (home) => hasIndex(home) && advanceIndex(home.home, "none").portions === 0;

test("a monitor builds no index unless asked, and has its verdict before the index begins", () => {
  const home = newHome().start();
  const monitor = watch(home);
  tick(4);
  keepIndexesCurrent(monitor);
  tick();
  expect([monitor.current()[0].services.length, hasIndex(home)]).toEqual([1, false]);
  tick();
  expect(hasIndex(home)).toBe(true);
});

test("the index follows the ledger, is built again once deleted, and replaces another build’s", () => {
  const home = newHome().start();
  advanceIndex(home.home, "any");
  const outdated = indexFile(home.home).replace(/-\w+\.db$/, "-00000000.db");
  fs.copyFileSync(indexFile(home.home), outdated);
  keepIndexesCurrent(watch(home));
  for (const change of [() => {}, () => home.ask("one").answer("two"), () => discardIndex(home.home)]) {
    change();
    tick(2);
    expect(isCurrent(home)).toBe(true);
  }
  expect(fs.existsSync(outdated)).toBe(false);
});

test("no database is opened for an idle home", () => {
  const open = vi.spyOn(sqlite, "openSqlite");
  keepIndexesCurrent(watch(newHome().start()));
  tick(2);
  expect(open).toHaveBeenCalled();
  open.mockClear();
  tick(10);
  expect(open).not.toHaveBeenCalled();
});

test("a subscriber is called once per interval, until the monitor stops", () => {
  const [monitor, work] = [watch(newHome()), vi.fn()];
  monitor.every(5 * SECOND, work);
  tick(14);
  monitor.stop();
  tick(10);
  expect(work).toHaveBeenCalledTimes(2);
});
