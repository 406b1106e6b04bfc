import { once } from "node:events";
import http from "node:http";
import { onTestFinished } from "vitest";

/** A webhook on loopback that keeps what it is sent. */
export async function receiver(answer = (response) => response.end("{}")) {
  const bodies = [];
  const server = http.createServer(async (request, response) => {
    bodies.push(JSON.parse(Buffer.concat(await request.toArray()).toString() || "null"));
    answer(response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  return { bodies, url: `http://127.0.0.1:${server.address().port}/hook/private-token` };
}
