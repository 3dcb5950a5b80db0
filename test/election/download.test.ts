import { createServer } from "node:http";
import { once } from "node:events";
import { expect, test } from "vitest";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";

const LINES = ["zero", "one", "two"];
const JSONL = { "content-type": "application/jsonl" };

/** The board as it arrives from a server that gives `answer` to each request. */
async function download(answer) {
  const server = createServer(({ url = "" }, response) => {
    answer(response, Number(url.split("=")[1]));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const box = new BoxClient(`http://127.0.0.1:${server.address().port}`, fetch);
  const lines = [];
  try {
    for await (const line of box.board("00")(0)) lines.push(line);
    return lines;
  } finally {
    server.close().closeAllConnections();
  }
}

test("a download that stops within a line is taken up at that line", async () => {
  const lines = await download((response, from) => {
    response.writeHead(200, JSONL).end(`${LINES[from]}\n${LINES.at(from + 1)?.slice(0, 2) ?? ""}`);
  });
  expect(lines).toEqual(LINES);
});

test("a download that ends cleanly before its announced last entry is taken up again, or fails", async () => {
  const headers = { ...JSONL, "ostrakon-entries": LINES.length };
  expect(await download((response, from) => response.writeHead(200, headers).end(`${LINES[from]}\n`))).toEqual(LINES);
  const stuck = download((response, from) => response.writeHead(200, headers).end(from === 0 ? "zero\n" : ""));
  await expect(stuck).rejects.toThrow("The download of the board broke off.");
});

test("a board that is shorter on the second request does not pass as whole", async () => {
  const shrinking = download((response, from) =>
    response.writeHead(200, { ...JSONL, "ostrakon-entries": from === 0 ? 3 : 1 }).end(from === 0 ? "zero\n" : ""),
  );
  await expect(shrinking).rejects.toThrow("The download of the board broke off.");
});

test("a connection that keeps breaking is a fault of the network", async () => {
  const broken = download((response) => {
    response.writeHead(200, JSONL).write("ze", () => response.destroy());
  });
  await expect(broken).rejects.toThrow(new UnavailableError("The download of the board broke off."));
});

test("a login page is not taken for a board", async () => {
  const page = download((response) => response.writeHead(200, { "content-type": "text/html" }).end("<p>Sign in\n"));
  await expect(page).rejects.toThrow("a login may stand in between");
  const json = download((response) => response.writeHead(200, { "content-type": "application/json" }).end("{}"));
  await expect(json).rejects.toThrow("Something other than the board came");
});
