// The names here never reach a resolver: the proxy, or a stubbed lookup, takes them to loopback.
import { execFileSync } from "node:child_process";
import dns from "node:dns";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import path from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { createTranslator } from "@/lib/i18n/translator";
import { createHeartbeat } from "@/lib/monitor/heartbeat";
import { postNotice } from "@/lib/monitor/notices/webhook";
import { run } from "../../support/cli";
import { scratch } from "../../support/scratch";
import { receiver } from "./support";

const t = createTranslator("en", "UTC");
const send = (address) =>
  postNotice({ webhook: new URL(address) }, { id: "1", event: "test", at: "", text: "Hello" }, t);

beforeEach(() => {
  for (const name of ["HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY"]) {
    vi.stubEnv(name, undefined).stubEnv(name.toLowerCase(), undefined);
  }
  const { lookup } = dns;
  vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest));
});
afterEach(() => void vi.unstubAllEnvs().restoreAllMocks());

async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return server.address().port;
}

/** It answers a plain request itself, and joins a tunnel to `port`. Without one, it refuses the tunnel. */
async function startProxy(port) {
  const asked = [];
  const note = ({ method, url, headers }) => asked.push([method, url, headers["proxy-authorization"]].join(" ").trim());
  const server = http.createServer((request, response) => note(request) && response.end("OK"));
  server.on("connect", (request, socket) => {
    note(request);
    if (!port) return socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    const onward = net.connect(port, "127.0.0.1");
    socket
      .on("error", () => onward.destroy())
      .pipe(onward.on("error", () => socket.destroy()))
      .pipe(socket);
  });
  return { asked, host: `127.0.0.1:${await listen(server)}` };
}

test("a notice to an https address goes through HTTPS_PROXY, which sees only the host", async () => {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => path.join(scratch(), name));
  const subject = ["-subj", "/CN=hooks.test", "-addext", "subjectAltName=DNS:hooks.test"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  const paths = [];
  const tls = { key: fs.readFileSync(key), cert: fs.readFileSync(cert) };
  const proxy = await startProxy(
    await listen(https.createServer(tls, ({ url }, response) => paths.push(url) && response.end())),
  );
  const env = { HTTPS_PROXY: `http://ops:pass@${proxy.host}`, NODE_EXTRA_CA_CERTS: cert };
  const result = await run(["notify", "--webhook", "https://hooks.test/private-token"], env);
  expect(result).toMatchObject({ status: 0, stderr: "" });
  expect([proxy.asked, paths]).toEqual([[`CONNECT hooks.test:443 Basic ${btoa("ops:pass")}`], ["/private-token"]]);
});

test("a notice and the heartbeat use http_proxy, even if it is written without its scheme", async () => {
  const proxy = await startProxy();
  vi.stubEnv("http_proxy", proxy.host);
  expect(await send("http://hooks.test/a")).toBeNull();
  await createHeartbeat(new URL("http://beat.test/b"), t, (trouble) => expect.fail(trouble))();
  expect(proxy.asked).toEqual(["POST http://hooks.test/a", "GET http://beat.test/b"]);
});

test.each([
  ["ops.hooks.test", "other.test, .hooks.test"],
  ["hooks.test", "*"],
  ["127.0.0.1", ""],
  ["localhost", "other.test"],
])("%s is reached directly when NO_PROXY is “%s”", async (hostname, exceptions) => {
  const [proxy, hook] = [await startProxy(), await receiver()];
  vi.stubEnv("HTTP_PROXY", `http://${proxy.host}`).stubEnv("NO_PROXY", exceptions);
  expect(await send(Object.assign(new URL(hook.url), { hostname }))).toBeNull();
  expect([proxy.asked.length, hook.bodies.length]).toEqual([0, 1]);
});

test("a proxy that refuses, or is mistyped, is named as the cause without its password", async () => {
  const { host } = await startProxy();
  vi.stubEnv("HTTPS_PROXY", `http://ops:walnut@${host}`);
  expect(await send("https://hooks.test/a")).toEqual({ cause: expect.stringMatching(/^(?!.*walnut)Proxy.*407/) });
  vi.stubEnv("HTTPS_PROXY", "http://ops:walnut@127.0.0.1:port");
  expect(await send("https://hooks.test/a")).toEqual({ cause: expect.stringMatching(/^(?!.*walnut).*HTTPS_PROXY/) });
});
