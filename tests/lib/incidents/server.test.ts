import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { setImmediate } from "node:timers/promises";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openSqlite } from "@/lib/base/sqlite";
import { fromJson } from "@/lib/incidents/json";
import { endpoints, pages } from "@/server/routes";
import { run, serve } from "../../support/cli";
import { scratch } from "../../support/scratch";
import { contentOf } from "./copy";
import { FIXTURES, leaksIn, leakyHome, SECRETS } from "./support";

const { home } = leakyHome();
const EXPORT = fs.readFileSync(path.join(FIXTURES, "hermit.json"), "utf8");

let server;
let id;
let link;
const post = (address, body, headers, base = server.url) =>
  fetch(`${base}/api/incidents${address}`, { method: "POST", body, headers, redirect: "manual" });
const get = async (address) => (await fetch(`${server.url}/api/incidents${address}`)).json();
const idOf = (response) => /incident_\w+/.exec(response.headers.get("location"))[0];

/** Sends a path to the share listener exactly as it is written. */
async function ask(address, method = "GET", headers = {}) {
  const [response] = await once(
    http.request({ host: "127.0.0.1", port: link.port, path: address, method, headers }).end(),
    "response",
  );
  return {
    status: response.statusCode,
    headers: response.headers,
    body: Buffer.concat(await response.toArray()).toString(),
  };
}

beforeAll(async () => {
  server = await serve(["--home", home.path, "--share-listen", "127.0.0.1:0"]);
  id = idOf(await post(""));
  await post(`/${id}/links`);
  link = new URL((await get(`/${id}/share`)).links[0].url);
});
afterAll(() => server.stop());

describe("the share listener", () => {
  test("serves a link as the same document as the preview and the file", async () => {
    const { status, headers, body } = await ask(`${link.pathname}?from=chat`);
    expect([status, link.origin === server.url]).toEqual([200, false]);
    expect(headers).toMatchObject({ "cache-control": "no-store", "referrer-policy": "no-referrer" });
    expect(headers["content-security-policy"]).toMatch(/^default-src 'none'/);
    expect(leaksIn(body)).toEqual([]);
    for (const address of [`/api/incidents/${id}/preview`, link.pathname]) {
      expect(await (await fetch(server.url + address)).text()).toBe(body);
    }
    const file = await (await fetch(`${server.url}/api/incidents/${id}/export`)).text();
    expect(file).toBe(body.replace(/<a href="\?lang=.*?<\/a>/, ""));
    expect(await ask(link.pathname, "HEAD")).toMatchObject({ status: 200, body: "" });
  });

  test("gives one refusal for every page, twin and endpoint, however the path is spelled", async () => {
    const refusal = await ask(`/share/${"0".repeat(48)}`);
    const routes = [
      ...Object.keys(pages).flatMap((page) => [page, `/api${page}`]),
      ...Object.keys(endpoints).map((name) => name.split(" ")[1]),
    ];
    const prefixes = [
      "",
      "/share/..",
      "/share/%2e%2e",
      "/_next/static/../..",
      `${link.pathname}/../..`,
      `${link.pathname}%2f..%2f..`,
      "/share\\..",
    ];
    const others = [
      "/icon.svg",
      "/_next/static/",
      "/share/",
      `${link.pathname}/`,
      `/api${link.pathname}`,
      link.pathname.slice(0, -1),
      `${server.url}/api/incidents`,
    ];
    for (const address of [
      ...prefixes.flatMap((prefix) => routes.map((route) => prefix + route.replace(":id", id))),
      ...others,
    ]) {
      const { status, body } = await ask(address);
      expect([address, status, body === refusal.body]).toEqual([address, 404, true]);
    }
  });

  test("takes no method but GET and HEAD, so no action runs", async () => {
    for (const method of ["POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE"]) {
      for (const address of [link.pathname, `/api/incidents/${id}/delete`]) {
        expect(await ask(address, method, { "next-action": "0".repeat(42) })).toMatchObject({ status: 405, body: "" });
      }
    }
    expect((await ask(link.pathname)).status).toBe(200);
  });

  test("closes the links of a deleted incident", async () => {
    const other = idOf(await post(""));
    await post(`/${other}/links`);
    const { pathname } = new URL((await get(`/${other}/share`)).links[0].url);
    expect((await ask(pathname)).status).toBe(200);
    await post(`/${other}/delete`);
    expect((await ask(pathname)).status).toBe(404);
  });

  test("names the cause when it cannot listen", async () => {
    for (const [address, message] of [
      ["8331", /HOST:PORT/],
      [link.host, /EADDRINUSE/],
    ]) {
      const { status, stderr } = await run([
        "serve",
        "--home",
        home.path,
        "--port",
        "0",
        "--no-open",
        "--share-listen",
        address,
      ]);
      expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    }
  });

  test("is named in links by --share-url", async () => {
    const proxied = await serve([
      "--home",
      home.path,
      "--share-listen",
      "127.0.0.1:0",
      "--share-url",
      "https://ops.example/hermit/",
    ]);
    const kept = idOf(await post("", null, {}, proxied.url));
    await post(`/${kept}/links`, null, {}, proxied.url);
    const page = await (await fetch(`${proxied.url}/api/incidents/${kept}/share?row=task-1`)).json();
    await proxied.stop();
    expect(page).toMatchObject({
      listener: { reach: "public" },
      links: [{ url: expect.stringMatching(/^https:\/\/ops\.example\/hermit\/share\/\w{48}#task-1$/) }],
    });
  });
});

test("every write refuses another site, and changes nothing", async () => {
  const state = () => Promise.all([get(""), get(`/${id}/share`)]);
  const before = await state();
  const writes = Object.keys(endpoints).flatMap((name) => /^POST \/api\/incidents(.*)/.exec(name)?.[1] ?? []);
  expect(writes).toContain("/:id/delete");
  for (const address of writes) {
    for (const headers of [
      { origin: "https://other.example" },
      { origin: link.origin },
      { origin: "null" },
      { "sec-fetch-site": "cross-site" },
    ]) {
      expect((await post(address.replace(":id", id), "title=x&text=deploy&aliases=on", headers)).status).toBe(403);
    }
  }
  expect(await state()).toEqual(before);
});

test("an import is redacted, and a bad one changes nothing", async () => {
  const imported = idOf(await post("/import", JSON.stringify({ ...JSON.parse(EXPORT), notes: SECRETS.key })));
  expect(await get(`/${imported}`)).toMatchObject({
    changes: null,
    incident: { notes: expect.stringMatching(/^\[masked/), evidence: contentOf(JSON.parse(EXPORT)).evidence },
  });
  const before = await get("");
  for (const [body, status, code] of [
    [EXPORT.slice(0, -20), 400, "notJson"],
    [EXPORT.replace('"version": 1', '"version": 9'), 400, "newer"],
    [" ".repeat(17_000_000), 413, "tooLarge"],
    [new FormData(), 400, "notIncident"],
  ]) {
    const response = await post("/import", body);
    expect([response.status, (await response.json()).error.code]).toEqual([status, `incidents.error.${code}`]);
  }
  expect(await get("")).toEqual(before);
});

test("a console that is killed during a save leaves the store whole", async () => {
  const env = { HERMIT_CONSOLE_DIR: scratch() };
  const file = path.join(env.HERMIT_CONSOLE_DIR, "console.db");
  const large = JSON.stringify({ ...JSON.parse(EXPORT), pins: Array(700).fill("x".repeat(20_000)) });
  for (const [round, written] of [100_000, 5_000_000].entries()) {
    const doomed = await serve(["--home", home.path], env);
    await post("/import", JSON.stringify({ ...JSON.parse(EXPORT), title: `Round ${round}` }), {}, doomed.url);
    const saving = post("/import", large, {}, doomed.url).catch(() => "cut off");
    const size = fs.statSync(`${file}-wal`).size;
    while (fs.statSync(`${file}-wal`).size < size + written) await setImmediate();
    await doomed.stop("SIGKILL");
    await saving;
    const store = openSqlite(file);
    expect(store.pragma("integrity_check", { simple: true })).toBe("ok");
    const kept = store
      .prepare("select document from incidents")
      .pluck()
      .all()
      .map((json) => fromJson(json).pins.length);
    store.close();
    expect(kept.filter((pins) => pins !== 700)).toHaveLength(round + 1);
  }
  expect((await run(["share", "--home", home.path], env)).status).toBe(0);
});
