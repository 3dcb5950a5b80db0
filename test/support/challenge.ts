import { once } from "node:events";
import { createServer, request } from "node:http";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import jsQR from "jsqr";
import { ostrakonInProcess } from "./command.js";

/** Runs `ostrakon check-ballot` in this process, with `input` on standard input. */
export async function checkBallotCommand(input, ...args) {
  const stdin = Object.getOwnPropertyDescriptor(process, "stdin");
  Object.defineProperty(process, "stdin", { configurable: true, value: Readable.from([Buffer.from(input)]) });
  try {
    return await ostrakonInProcess(["check-ballot", ...args]);
  } finally {
    Object.defineProperty(process, "stdin", stdin);
  }
}

/** What a camera would read from a screenshot of the element. It does not try light on dark. */
export async function scan(element) {
  const png = (await element.screenshot()).toString("base64");
  const { width, height, pixels } = await element.page().evaluate(async (base64) => {
    const image = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]));
    const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const { width, height, data } = canvas.getImageData(0, 0, image.width, image.height);
    return { width, height, pixels: new Uint8Array(data.buffer) };
  }, png);
  return jsQR(new Uint8ClampedArray(pixels), width, height, { inversionAttempts: "dontInvert" })?.data;
}

/** Stands before a real box. It notes all that it is sent, serves `keys` as an election's, and can lose a cast's reply. */
export async function boxFront(boxUrl) {
  const front = { heard: [], keys: undefined, losesReplies: false };
  const server = createServer(async (incoming, outgoing) => {
    const { method, url, headers } = incoming;
    const body = await text(incoming);
    front.heard.push({ method, url, headers, body });
    const [answer] = await once(request(boxUrl, { method, path: url, headers, agent: false }).end(body), "response");
    if (front.losesReplies && method === "POST") {
      answer.resume();
      outgoing.end();
    } else if (front.keys && /^\/api\/elections\/\w+$/.test(url)) {
      outgoing.setHeader("content-type", "application/json");
      outgoing.end(JSON.stringify({ ...JSON.parse(await text(answer)), keys: front.keys }));
    } else answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return Object.assign(front, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}
