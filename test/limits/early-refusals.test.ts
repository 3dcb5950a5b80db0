/** A proxy is often still sending a body when the server refuses it. */
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, expect, test } from "vitest";
import { serveExp } from "../support/exp-server.js";

const server = await serveExp({ limits: { bodyBytes: 1000 } });
afterAll(() => server.stop());

const PIECE = " ".repeat(4096);
const PIECES = 4;

test.for([
  ["too large, in HTTP/1.0", "HTTP/1.0", 413],
  ["too large", "HTTP/1.1\r\nConnection: close", 413],
  ["compressed", "HTTP/1.1\r\nConnection: close\r\nContent-Encoding: gzip", 415],
])("the server reads on after refusing a connection's last body as %s", async ([, head, status]) => {
  const { hostname: host, port } = new URL(server.url);
  const socket = connect({ host, port, allowHalfOpen: true });
  const errors = [];
  socket.on("error", ({ code }) => errors.push(code));
  let answer = "";
  socket.on("data", (bytes) => (answer += bytes));
  socket.write(`POST /api/modexp ${head}\r\nHost: ${host}\r\nContent-Length: ${PIECES * PIECE.length}\r\n\r\n`);
  await once(socket, "end");
  expect(answer).toContain(`HTTP/1.1 ${status} `);

  for (let i = 0; i < PIECES; i++) {
    socket.write(PIECE);
    await sleep(20);
  }
  socket.destroy();
  expect(errors).toEqual([]);
});
