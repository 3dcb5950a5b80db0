/** A real PgBouncer with the configuration that is shipped, on a socket in a folder of its own. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { root, scratchFolder } from "./command.js";
import { PASSWORD, POSTGRES, unprivileged } from "./databases.js";
import { opensslFolder } from "./openssl.js";

const program = [...process.env.PATH.split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "pgbouncer"))
  .find((path) => existsSync(path));
if (!program && process.env.CI) throw new Error("PgBouncer was not found.");

/** Gives the files of a certificate and its key. */
function writeCertificate(folder) {
  const ssl = opensslFolder();
  const { pem, holder } = ssl.issue("pooler");
  const [cert, key] = ["cert.pem", "key.pem"].map((name) => join(folder, name));
  writeFileSync(cert, pem);
  writeFileSync(key, ssl.read(holder.file), { mode: 0o600 });
  ssl.remove();
  return { cert, key };
}

/** Gives the URL that reaches the database at `url` through a pooler, and hands `atEnd` the function that stops it. */
async function pooled(url, settings, atEnd) {
  const { port, pathname } = new URL(url);
  const folder = scratchFolder();
  const user = unprivileged();
  const { cert, key } = writeCertificate(folder.path);
  if (user.uid) for (const path of [folder.path, key]) chownSync(path, user.uid, user.gid);
  const shipped = readFileSync(join(root, "deploy/pgbouncer.ini"), "utf8")
    .replace("port=5432", `port=${port} dbname=${pathname.slice(1)}`)
    .replace("listen_addr = *", `unix_socket_dir = ${folder.path}`)
    .replace("/etc/pgbouncer/server.crt", cert)
    .replace("/etc/pgbouncer/server.key", key)
    .replace("/etc/pgbouncer/", "");
  writeFileSync(join(folder.path, "pgbouncer.ini"), [shipped, ...settings, ""].join("\n"));
  writeFileSync(join(folder.path, "userlist.txt"), `"box" "${PASSWORD}"\n`);
  const pooler = spawn(program, ["pgbouncer.ini"], { ...user, cwd: folder.path });
  const exited = once(pooler, "exit");
  atEnd(() => (pooler.kill("SIGKILL"), exited.then(folder.remove)));
  const log = [];
  for await (const line of createInterface(pooler.stderr)) if (log.push(line) && line.includes("process up")) break;
  pooler.stderr.resume();
  if (!log.at(-1)?.includes("process up")) throw new Error(`PgBouncer did not start: ${log.join("\n")}`);
  return `postgres://box:${PASSWORD}@${encodeURIComponent(folder.path)}:6432/ostrakon`;
}

/** As `POSTGRES`. `direct` is the URL that leaves the pooler out. */
export const POOLED = {
  name: "PostgreSQL behind PgBouncer",
  boxes: 2,
  skip: POSTGRES.skip || !program,
  // With this setting, each transaction gets another server connection than the last.
  async create({ settings = ["server_round_robin = 1"], atEnd = onTestFinished } = {}) {
    const { data, url: direct } = await POSTGRES.create();
    const url = await pooled(direct, settings, atEnd);
    return { data, url, direct, location: { url }, flags: ["--data", data, "--database", url] };
  },
};
