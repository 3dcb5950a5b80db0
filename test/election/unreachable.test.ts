/** What the clients of the box and the code service say when they get no answer that they can use. */
import { once } from "node:events";
import { createServer } from "node:https";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { HttpError, startService } from "@ostrakon/server-kit";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient, CodeServiceClient } from "@ostrakon/transport/http";
import { local } from "../support/election.js";
import { opensslFolder } from "../support/openssl.js";
import { skipRetryPauses } from "../support/pauses.js";

const ssl = opensslFolder();
afterAll(ssl.remove);
beforeEach(skipRetryPauses);
vi.stubEnv("HTTPS_PROXY", "http://proxy.invalid");
vi.stubEnv("NODE_USE_ENV_PROXY", undefined);

const failuresAt = (url, fetcher = fetch) =>
  Promise.all(
    [
      new BoxClient(url, fetcher).status("e"),
      new BoxClient(url, fetcher).board("e")(0).next(),
      new CodeServiceClient(url, fetcher).codes("e", "", ""),
    ].map((asking) => asking.catch((error) => (error instanceof UnavailableError ? error.message : error))),
  );

test("an untrusted certificate is named, and so is a refused connection", async () => {
  const { pem, holder } = ssl.issue("box", { extensions: ["subjectAltName=IP:127.0.0.1"] });
  const server = createServer({ cert: pem, key: ssl.read(holder.file) });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${server.address().port}`;
  const untrusted = await failuresAt(url);
  await once(server.close(), "close");
  expect(untrusted).toEqual(Array(3).fill(expect.stringContaining("its certificate is not trusted")));
  expect(await failuresAt(url)).toEqual(Array(3).fill(expect.stringContaining("the connection was refused")));
});

test.for([
  ["ERR_TLS_CERT_ALTNAME_INVALID", "its certificate is for another name"],
  ["CERT_HAS_EXPIRED", "its certificate has expired"],
  ["ENOTFOUND", "its host name is unknown"],
  [undefined, "cannot be reached."],
])("Node's code %s is told as: %s", async ([code, words]) => {
  const failing = () => Promise.reject(new TypeError("fetch failed", code && { cause: { code } }));
  expect(await failuresAt("https://box.example", failing)).toEqual(Array(3).fill(expect.stringContaining(words)));
});

test.for([
  [503, "clock-wrong"],
  [500, "storage-damaged"],
])("the server's own words for a %i %s are passed on", async ([status, reason]) => {
  const service = await startService(local(), (app) =>
    app.use(() => {
      throw new HttpError(status, reason, "Tell the\u001boperator this.", { retryAfterSeconds: 0.001 });
    }),
  );
  const failures = await failuresAt(service.url).finally(() => service.stop(0));
  expect(failures).toEqual(Array(3).fill(expect.stringContaining(`(${reason}): Tell the operator this.`)));
});

test("a proxy that Node passes by is named", async () => {
  const failing = () => Promise.reject(new TypeError("fetch failed", { cause: { code: "ENOTFOUND" } }));
  await expect(new BoxClient("https://box.example", failing).key()).rejects.toThrow("HTTPS_PROXY");
});
