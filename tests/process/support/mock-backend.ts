import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import { createServer as createSecureServer } from "node:https";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { pathOf, pem } from "../../e2e/support/certificates.js";

interface Received {
  method: string;
  path: string;
  headers: IncomingMessage["headers"];
  body: string;
}

/** `answer` is told how many requests have come, this one included. */
export async function mockBackend(
  t: TestContext,
  answer: (reply: ServerResponse, count: number) => void,
  secure = false,
) {
  const received: Received[] = [];
  const listener: RequestListener = async (request, reply) => {
    const body = await text(request);
    received.push({ method: request.method ?? "", path: request.url ?? "", headers: request.headers, body });
    answer(reply, received.length);
  };
  const server = secure
    ? createSecureServer({ cert: pem("good"), key: readFileSync(pathOf("good.key")) }, listener)
    : createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { origin: `${secure ? "https" : "http"}://127.0.0.1:${(server.address() as AddressInfo).port}`, received };
}
