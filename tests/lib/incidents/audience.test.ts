import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import { afterEach, beforeEach, expect, test } from "vitest";
import { DAY } from "@/lib/base/durations";
import { saveAudience } from "@/lib/incidents/audience";
import { listAddresses } from "@/server/http/addresses";
import { repliedThenKilled } from "../../support/homes";
import { scratch } from "../../support/scratch";
import { consoleFor } from "./console";

const { home } = repliedThenKilled();
let own;
let id;
let occupant;
let port;

beforeEach(async () => {
  process.env.HERMIT_CONSOLE_DIR = scratch();
  own = consoleFor(home);
  id = await own.keep();
  occupant = net.createServer().listen(0, "127.0.0.1");
  await once(occupant, "listening");
  port = occupant.address().port;
});

afterEach(async () => {
  occupant.close();
  await own.post(`/${id}/audience`, { reach: "local" });
});

const tunnel = () => ({ reach: "public", url: " Ops.Example/hermit/ ", port });
const page = () => own.get(`/${id}/share`);
const open = async () =>
  fetch(`http://127.0.0.1:${port}/share/${(await page()).links[0].token}`).then(
    ({ status }) => status,
    () => "refused",
  );

test("the listener is open only while a link is live", async () => {
  occupant.close();
  await own.post(`/${id}/audience`, tunnel());
  expect((await page()).listener).toMatchObject({ reach: "public", listening: null, fault: null });
  await own.post(`/${id}/links`, { days: 1 });
  expect((await page()).links[0].url).toMatch(/^https:\/\/ops\.example\/hermit\/share\/\w{48}$/);
  expect(await open()).toBe(200);
  await own.share.update(Date.now() + 2 * DAY);
  expect(await open()).toBe("refused");
});

test("a port in use is named, and taken once it is free", async () => {
  await own.post(`/${id}/links`, tunnel());
  expect((await page()).listener).toMatchObject({ listening: null, fault: { kind: "port-taken" } });
  occupant.close();
  await own.share.update();
  expect(await open()).toBe(200);
});

test("a lost address is named, and a damaged choice opens nothing", async () => {
  occupant.close();
  await own.post(`/${id}/links`, tunnel());
  saveAudience({ reach: "network", host: "192.0.2.77", port });
  await own.share.update();
  expect((await page()).listener.fault).toEqual({ kind: "address-gone", cause: "192.0.2.77" });
  expect(await open()).toBe("refused");
  fs.writeFileSync(`${process.env.HERMIT_CONSOLE_DIR}/share-audience.json`, "{");
  await own.share.update();
  expect((await page()).listener).toMatchObject({ reach: "local", listening: null, fault: null });
});

test.each([
  [{ reach: "network", host: "0.0.0.0" }, "host"],
  [{ reach: "public", url: "" }, "url"],
  [{ reach: "public", url: "ftp://ops.example" }, "url"],
  [{ reach: "public", url: "ops.example", port: "1" }, "port"],
  [{ reach: "public", url: "ops.example", port: "http" }, "port"],
])("%j is refused at its field, and makes no link", async (fields, field) => {
  expect((await own.post(`/${id}/links`, fields)).status).toBe(400);
  const asPerson = await own.post(`/${id}/links`, fields, { "sec-fetch-mode": "navigate" });
  expect(asPerson.headers.get("location")).toContain(`mistake=${field}`);
  expect(await page()).toMatchObject({ links: [], listener: { reach: "local" } });
});

test("a private address is offered before a public one or a bridge", () => {
  const v4 = (address, internal = false) => ({ address, family: "IPv4", internal });
  const offered = listAddresses({
    lo: [v4("127.0.0.1", true)],
    docker0: [v4("172.17.0.1")],
    eth0: [v4("203.0.113.9"), { address: "fe80::1", family: "IPv6", internal: false, scopeid: 2 }],
    wlan0: [v4("192.168.1.20")],
  });
  expect(offered.map(({ host, isPublic }) => [host, isPublic])).toEqual([
    ["192.168.1.20", false],
    ["203.0.113.9", true],
    ["172.17.0.1", false],
  ]);
});
