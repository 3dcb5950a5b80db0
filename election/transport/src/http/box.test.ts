import { expect, test } from "vitest";
import { BoxClient } from "./box.js";
import { UnavailableError } from "../failures.js";

const KEY = "0".repeat(64);
const boxAnswering = (...answers) => new BoxClient("https://box.example", async () => answers.shift());

/** Its connection has failed right after the headers. */
const broken = (status, headers) =>
  new Response(new ReadableStream({ start: (stream) => stream.error(new TypeError("terminated")) }), {
    status,
    headers,
  });

test("a server's error is tried again, even if its body breaks off", async () => {
  const box = boxAnswering(broken(503, { "retry-after": "0.001" }), Response.json({ key: KEY }));
  expect(await box.key()).toBe(KEY);
});

test.for([
  ["a redirection", 302, {}],
  ["a web page", 200, { "content-type": "text/html" }],
  ["status 404", 404, {}],
])("%s in place of the board is told as such, even if its body breaks off", async ([what, status, headers]) => {
  const reading = boxAnswering(broken(status, headers)).board("1")(0).next();
  await expect(reading).rejects.toThrow(UnavailableError);
  await expect(reading).rejects.toThrow(what);
});
