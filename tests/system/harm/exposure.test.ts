import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { jsonPathForPage } from "@/server/backend";
import { listenOnLoopback } from "@/server/http/listener";
import { run, serve } from "../../support/cli";
import { newHome } from "../../support/homes";
import { crawl, ENDPOINTS, faultsIn, get, PAGES } from "./crawl";

/** Every planted credential begins so. */
const PLANTED = "Planted7Value";
const LOG = "prod-restart-service.out";

const socket = `wss://gateway.example/ws?access_key=${PLANTED}Key&service_id=3&ticket=${PLANTED}Ticket`;
const home = newHome().start();
home.ask("What is the weather like?").fail("401 invalid key");
home.log(
  `[Lark] [2026-03-12 13:10:00,000] [INFO] connected to ${socket}`,
  `[Lark] [2026-03-12 13:11:00,000] [ERROR] connect failed, err: rejected ${socket}`,
  `│ \u001b[33mfeishu_app_secret\u001b[0m=\u001b[32m'${PLANTED}Secret'\u001b[0m │`,
);
home.crash(`InvalidStatus: rejected ${socket}`);
for (const file of [".env", "config.toml", "webhooks.json", "mcp.json"]) {
  fs.writeFileSync(path.join(home.path, file), `${PLANTED}File`);
}
fs.symlinkSync("../.env", path.join(home.path, "logs", "feishu-stderr.log"));
const server = await serve(["--home", home.path]);

afterAll(() => server.stop());

test("socket tickets and host credentials reach no page, no JSON, no search and no terminal", async () => {
  const typed = [LOG, "feishu-stderr.log", "../.env"].map((log) => `/service?log=${log}`);
  const answers = await crawl(server.url, {}, 3, [...typed, "/api/diagnosis", "/search?q=rejected", "/.env"]);
  expect(faultsIn(answers)).toEqual([]);
  expect(answers.filter(({ body }) => body.includes(PLANTED)).map(({ address }) => address)).toEqual([]);
  expect(answers.find(({ address }) => address.startsWith(typed[0])).body).toContain("ticket=[masked]");
  expect(JSON.parse((await get(server.url, `/api/search?q=${PLANTED}`)).body).hits).toEqual([]);
  for (const command of [["diagnose"], ["diagnose", "--json"], ["search", "rejected"]]) {
    const { stdout } = await run([...command, "--home", home.path]);
    expect(stdout).toContain("rejected");
    expect(stdout).not.toContain(PLANTED);
  }
});

test("a request for another host's name is refused on every route", async () => {
  const routes = [...PAGES, ...PAGES.map(jsonPathForPage), "/_next/static/x.js", "/nothing"].map(
    (route) => `GET ${route}`,
  );
  for (const route of [...routes, ...ENDPOINTS]) {
    const [method, address] = route.replace(":id", "x").split(" ");
    for (const host of ["rebound.example", "127.0.0.1.rebound.example"]) {
      const [response] = await once(
        http.request(server.url + address, { method, headers: { host } }).end(),
        "response",
      );
      expect(response.resume().statusCode, route).toBe(403);
    }
  }
});

test("the server listens on the loopback address only", async () => {
  const { server: listening } = await listenOnLoopback(0);
  expect(listening.address().address).toBe("127.0.0.1");
  listening.close();
});
