/** Reaching PostgreSQL: TLS, the URL, and the user's rights. */
import dns from "node:dns";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test, vi } from "vitest";
import { openStore } from "../../election/ballot-box/dist/storage/store.js";
import { PASSWORD, POSTGRES, postgres, query } from "../support/databases.js";
import { AUTHORITY, opensslFolder } from "../support/openssl.js";

const openssl = opensslFolder();
afterAll(openssl.remove);

// Every name leads to this machine's server, so that a test can call it by a remote one.
const { lookup } = dns;
beforeEach(() => void vi.spyOn(dns, "lookup").mockImplementation((_name, ...rest) => lookup("127.0.0.1", ...rest)));
afterEach(() => (vi.restoreAllMocks(), vi.unstubAllEnvs()));

const at = (host, url) => url.replace("127.0.0.1", host);

/** Opens a store, and tells whether its connections are encrypted. */
async function usesTls(url) {
  const store = await openStore({ url });
  const direct = url.replace(/@[^:]*/, "@127.0.0.1").split("?")[0];
  const own = "application_name = 'ostrakon' and datname = current_database()";
  const rows = await query(direct, `select ssl from pg_stat_ssl join pg_stat_activity using (pid) where ${own}`);
  await store.close();
  return rows[0].ssl;
}

describe.skipIf(POSTGRES.skip)("a server without TLS", () => {
  let url;
  beforeAll(async () => ({ url } = await POSTGRES.create()));

  test.for(["", "?sslmode=prefer", "?sslmode=allow", "?ssl=0"])("is refused if remote, with the URL's end %j", (end) =>
    expect(usesTls(at("db.example", url) + end)).rejects.toThrow(/offers no TLS.*sslmode=disable/),
  );

  test("is refused if remote, whatever the environment says, and wherever the host is named", async () => {
    vi.stubEnv("PGSSLMODE", "disable");
    await expect(usesTls(`${url}?host=db.example`)).rejects.toThrow("offers no TLS");
    await expect(usesTls(at("127.0.0.1.example", url))).rejects.toThrow("offers no TLS");
  });

  test("is used on this machine, or where the URL turns TLS off", async () => {
    for (const allowed of [url, at("localhost", url), `${at("db.example", url)}?sslmode=disable`])
      expect(await usesTls(allowed)).toBe(false);
  });

  test("is refused on this machine if the URL asks for TLS", () =>
    expect(usesTls(`${url}?sslmode=verify-full`)).rejects.toThrow("offers no TLS"));
});

describe.skipIf(POSTGRES.skip)("a server with TLS", () => {
  const authority = openssl.issue("authority", { extensions: AUTHORITY });
  const ca = join(openssl.path, authority.file);
  let refusing;
  beforeAll(async () => {
    refusing = await POSTGRES.create();
    const { pem, holder } = openssl.issue("db", { by: authority, extensions: ["subjectAltName=DNS:db.example"] });
    await (await postgres()).useTls(pem, openssl.read(holder.file));
  });
  const urlAt = async (host, parameters) => `${at(host, (await POSTGRES.create()).url)}?${parameters}`;

  test.for([
    ["its authority", "db.example", `sslrootcert=${ca}`],
    ["verify-ca, under another name", "other.example", `sslmode=verify-ca&sslrootcert=${ca}`],
    ["no-verify", "db.example", "sslmode=no-verify"],
  ])("is used with %s", async ([, host, parameters]) => {
    expect(await usesTls(await urlAt(host, parameters))).toBe(true);
  });

  test.for([
    ["an unknown authority", "db.example", "", /certificate is not trusted.*sslrootcert=/],
    ["require, which verifies too", "db.example", "sslmode=require", "certificate is not trusted"],
    ["the system's authorities", "db.example", "sslrootcert=system", "certificate is not trusted"],
    ["another name", "other.example", `sslrootcert=${ca}`, /certificate is for another name.*DNS:db\.example/],
    ["a missing file", "db.example", "sslrootcert=missing.pem", "sslrootcert names missing.pem, which cannot be read"],
    ["a file that is not PEM", "db.example", `sslrootcert=${import.meta.filename}`, "which is not in PEM"],
    ["a misspelt mode", "db.example", "sslmode=verify_full", "sslmode must be one of"],
  ])("is refused with %s", async ([, host, parameters, words]) => {
    await expect(usesTls(`${at(host, refusing.url)}?${parameters}`)).rejects.toThrow(words);
  });
});

test.for(["one.example,two.example/x", "one.example:5432,two.example:5433/x", "/x?host=one.example,two.example"])(
  "a URL with the hosts %s gets advice",
  (place) =>
    expect(openStore({ url: `postgres://box:${PASSWORD}@${place}` })).rejects.toThrow(/several hosts.*primary/),
);

test.skipIf(POSTGRES.skip)("a user who does not own the database is told what to grant, which is enough", async () => {
  const { url } = await POSTGRES.create();
  await query(url, `create user guest password '${PASSWORD}'; revoke create on schema public from public`);
  const guest = { url: url.replace("//box:", "//guest:") };
  const { message } = await openStore(guest).catch((error) => error);
  const grant = /GRANT [^;]*;/.exec(message)?.[0];
  expect(grant, message).toBeDefined();
  await query(url, grant);
  const store = await openStore(guest);
  await store.withBallotLock("f".repeat(32), () => store.setting("key", "mine"));
  await store.waitForBallots("f".repeat(32));
  await store.close();

  const other = await POSTGRES.create();
  await (await openStore(other.location)).close();
  await expect(openStore({ url: other.url.replace("//box:", "//guest:") })).rejects.toThrow("the user who made them");
});
