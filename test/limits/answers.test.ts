/** What clients read from a server that sends too much, or is busy. */
import { once } from "node:events";
import { createServer } from "node:http";
import { pipeline } from "node:stream/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { cappedProcess } from "./capped.js";

const capped = cappedProcess();
let [url, type, body] = ["", "", () => []];
const server = createServer((_request, response) => {
  pipeline(body(), response.setHeader("Content-Type", type)).catch(() => undefined);
});
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => {
  capped.stop();
  server.close().closeAllConnections();
});

const endless = (text) =>
  function* () {
    for (const chunk = text.repeat(2 ** 16); ;) yield chunk;
  };
const ask = async (from, [url, route]) => {
  const { BoxClient, CodeServiceClient } = await from("election/transport/dist/http/index");
  const box = new BoxClient(url, fetch);
  if (route === "codes") return new CodeServiceClient(url, fetch).codes("e", "", "");
  if (route === "turnout") return (await box.turnout("e")).voted.length;
  return route === "board" ? box.board("e")(0).next() : box[route]("e");
};
const list = (name, item, count) => `"${name}":[${`${item},`.repeat(count - 1)}${item}]`;

test.each([
  ["an endless status", "status", endless(" "), "an answer that is longer than 33554432 characters"],
  ["endless codes", "codes", endless("x"), "an answer that is longer than 33554432 characters"],
  ["a deep status", "status", () => ["[".repeat(8e6), "]".repeat(8e6)], "nested more than 12 deep"],
  ["a wide status", "status", () => [`{${list("groups", "{}", 5e6)}}`], "more than 200000 values"],
  ["a status of many flaws", "status", () => [`{${list("groups", "{}", 99_000)}}`], "of the wrong kind"],
  ["changes of many flaws", "changes", () => [`{${list("changes", "{}", 1e6)}}`], "of the wrong kind"],
  ["a wide turnout", "turnout", () => [`{${list("voted", "1", 3e6)}}`], "more than 2100000 values"],
  ["an endless entry", "board", endless("x"), "longer than 33554432 characters"],
  ["an endless blank board", "board", endless("\n"), "lines in a row are blank"],
])("%s is refused", async (_name, route, chunks, words) => {
  [type, body] = [route === "board" ? "application/jsonl" : "application/json", chunks];
  expect(await capped.run(ask, [url, route])).toEqual({ refusal: expect.stringContaining(words) });
});

test("the turnout of the largest roll is read", async () => {
  [type, body] = [
    "application/json",
    () => [`{${list("voted", "999999", 1e6)},${list("confirmations", "999999", 1e6)}}`],
  ];
  expect(await capped.run(ask, [url, "turnout"])).toEqual({ value: 1e6 });
});
