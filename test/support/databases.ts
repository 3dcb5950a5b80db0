/** The two kinds of database. PostgreSQL is a real server, in a cluster that lasts as long as one test file. */
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import pg from "pg";
import { afterAll } from "vitest";
import { root, scratchFolder } from "./command.js";

const DEBIAN = "/usr/lib/postgresql";
const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).sort((a, b) => b - a) : [];
const binaries = [
  ...process.env.PATH.split(delimiter),
  ...versions.map((version) => join(DEBIAN, version, "bin")),
].find((folder) => ["initdb", "postgres"].every((name) => existsSync(join(folder, name))));
if (!binaries && process.env.CI) throw new Error("PostgreSQL's programs were not found.");

/** Without it its tests are reported as skipped. In CI that is a failure. */
export const hasPostgres = binaries !== undefined;
export const PASSWORD = "correct-horse-battery";

/** The worst that a box may meet: a server that answers a commit long before writing it. */
const SETTINGS = ["synchronous_commit=off", "wal_writer_delay=10s", "unix_socket_directories=", "lc_messages=C"];
/** The tests' databases are tiny and short-lived. */
const FRUGAL = ["shared_buffers=8MB", "autovacuum=off", "max_logical_replication_workers=0", "jit=off"];

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const [uid, gid] = ["-u", "-g"].map((flag) => Number(execFileSync("id", [flag, "nobody"])));
  return { uid, gid };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(text).finally(() => client.end())).rows;
}

/** Makes the folder `data` in `options.cwd`. initdb takes a second, so its result is kept, and copied from then on. */
function createDataFolder(options) {
  const initdb = join(binaries, "initdb");
  const flags = ["-U", "box", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize=1"];
  const recipe = JSON.stringify([initdb, statSync(initdb).mtimeMs, flags, PASSWORD, options.uid]);
  const cache = join(root, "node_modules/.cache/ostrakon-postgres");
  const [data, kept] = [join(options.cwd, "data"), join(cache, createHash("sha256").update(recipe).digest("hex"))];
  const copy = (from, to) => void execFileSync("cp", ["-Rp", from, to]);
  if (existsSync(kept)) return copy(kept, data);

  writeFileSync(join(options.cwd, "password"), PASSWORD);
  execFileSync(initdb, ["-D", "data", "--pwfile=password", ...flags], { ...options, stdio: "pipe" });
  // Other test processes must never see half a copy, and one of them may finish its own first.
  const partial = `${kept}.${process.pid}`;
  mkdirSync(cache, { recursive: true });
  copy(data, partial);
  try {
    renameSync(partial, kept);
  } catch (error) {
    if (!existsSync(kept)) throw error;
    rmSync(partial, { recursive: true });
  }
}

async function startCluster() {
  const folder = scratchFolder();
  const options = { ...unprivileged(), cwd: folder.path };
  if (options.uid) chownSync(folder.path, options.uid, options.gid);
  createDataFolder(options);
  const port = await freePort();
  const urlOf = (name) => `postgres://box:${PASSWORD}@127.0.0.1:${port}/${name}`;
  let [server, exited, databases] = [undefined, undefined, 0];

  async function start(...settings) {
    const flags = [...SETTINGS, ...FRUGAL, ...settings].flatMap((setting) => ["-c", setting]);
    server = spawn(join(binaries, "postgres"), ["-D", "data", "-h", "127.0.0.1", "-p", port, ...flags], options);
    exited = once(server, "exit");
    const log = [];
    for await (const line of createInterface(server.stderr)) {
      if (log.push(line) && line.includes("ready to accept connections")) break;
    }
    server.stderr.resume();
    if (!log.at(-1)?.includes("ready to accept")) throw new Error(`PostgreSQL did not start: ${log.join("\n")}`);
  }
  /** PostgreSQL's immediate shutdown, which loses whatever it has not written. */
  const crash = () => (server.kill("SIGQUIT"), exited);

  await start();
  return {
    start,
    crash,
    /** Restarts it with a certificate and its key. */
    async useTls(certificate, key) {
      for (const [name, pem] of Object.entries({ "data/server.crt": certificate, "data/server.key": key })) {
        writeFileSync(join(folder.path, name), pem, { mode: 0o600 });
        if (options.uid) chownSync(join(folder.path, name), options.uid, options.gid);
      }
      await crash();
      await start("ssl=on");
    },
    async create(clauses = "") {
      const name = `test${++databases}`;
      await query(urlOf("postgres"), `create database ${name} ${clauses}`);
      return urlOf(name);
    },
    remove: () => crash().then(folder.remove),
  };
}

const scratch = scratchFolder();
let [cluster, places] = [undefined, 0];
afterAll(async () => {
  await (await cluster)?.remove();
  scratch.remove();
});

export const postgres = () => (cluster ??= startCluster());

/** A path that is not in use yet. */
export const newPath = () => join(scratch.path, String(++places));

/** Each `create` gives a new database, as a `location` for `openStore` and as `flags` for a command. */
export const SQLITE = {
  name: "SQLite",
  boxes: 1,
  skip: false,
  async create() {
    const data = newPath();
    return { data, location: join(data, "box.sqlite"), flags: ["--data", data] };
  },
};

export const POSTGRES = {
  name: "PostgreSQL",
  boxes: 2,
  skip: !hasPostgres,
  async create() {
    const data = newPath();
    const url = await (await postgres()).create();
    return { data, url, location: { url }, flags: ["--data", data, "--database", url] };
  },
};

export const DATABASES = [SQLITE, POSTGRES];
