/** Real nginx and Caddy, each started from a configuration on a loopback port that the system chooses. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { scratchFolder } from "./command.js";

function findProgram(name) {
  const path = [...process.env.PATH.split(delimiter), "/usr/sbin"].map((folder) => join(folder, name)).find(existsSync);
  if (!path && process.env.CI) throw new Error(`${name} was not found.`);
  return path;
}

const [nginx, caddy] = ["nginx", "caddy"].map(findProgram);

/** Without the program its tests are reported as skipped. In CI that is a failure. */
export const hasNginx = nginx !== undefined;
export const hasCaddy = caddy !== undefined;

/** A file under `deploy/`, with each key of `substitutions` replaced by its value. A key that it lacks is an error. */
export function shippedConfiguration(path, substitutions) {
  let text = readFileSync(new URL(`../../deploy/${path}`, import.meta.url), "utf8");
  for (const [shipped, own] of Object.entries(substitutions)) {
    if (!text.includes(shipped)) throw new Error(`deploy/${path} does not contain "${shipped}".`);
    text = text.replaceAll(shipped, () => own);
  }
  return text;
}

/** Resolves once `portIn` has found the port in a line of the program's log. Rejects if the program ends first. */
async function supervise(child, folder, portIn) {
  const log = [];
  const closed = once(child, "close").finally(folder.remove);
  const port = await new Promise((resolve, reject) => {
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      const found = portIn(line);
      if (found) resolve(found);
    });
    closed.then(() => reject(new Error(`${child.spawnfile} did not start:\n${log.join("\n")}`)), reject);
  });
  return {
    port,
    url: `http://127.0.0.1:${port}`,
    /** Holds every file that the proxy writes. */
    folder: folder.path,
    log,
    async stop() {
      child.kill("SIGTERM");
      await closed;
    },
  };
}

/**
 * `siteAt(address)` gives what Debian would include from `sites-enabled/`, with `address` as its only `listen`. The
 * settings around it are Debian's, but for paths. Bodies that nginx buffers go to `<folder>/client_body`.
 */
export async function startNginx(siteAt) {
  const folder = scratchFolder();
  // The workers of an nginx that root starts run as another user.
  chmodSync(folder.path, 0o755);
  // nginx refuses port 0, but takes over a listening socket that the variable NGINX names.
  const socket = createServer().listen(0, "127.0.0.1");
  await once(socket, "listening");
  try {
    const { port } = socket.address();
    const temporary = ["client_body", "proxy", "fastcgi", "scgi", "uwsgi"].map((use) => `${use}_temp_path ${use};`);
    const configuration = `
      daemon off;
      pid nginx.pid;
      error_log stderr notice;
      events { worker_connections 768; }
      http {
        sendfile on;
        tcp_nopush on;
        default_type application/octet-stream;
        access_log access.log;
        gzip on;
        ${temporary.join("\n")}
        ${siteAt(`127.0.0.1:${port}`)}
      }`;
    writeFileSync(join(folder.path, "nginx.conf"), configuration);
    const child = spawn(nginx, ["-p", folder.path, "-c", "nginx.conf"], {
      env: { NGINX: "3;" },
      stdio: ["ignore", "ignore", "pipe", socket._handle.fd],
    });
    return await supervise(child, folder, (line) => /start worker process \d/.test(line) && port);
  } finally {
    socket.close();
  }
}

/** `sites` is a Caddyfile without global options, whose sites all have port 0, as in `http://127.0.0.1:0`. */
export function startCaddy(sites) {
  const folder = scratchFolder();
  const options = ["admin off", "auto_https off", "default_bind 127.0.0.1", "grace_period 100ms"];
  writeFileSync(join(folder.path, "Caddyfile"), `{\n\t${options.join("\n\t")}\n}\n\n${sites}`);
  const child = spawn(caddy, ["run", "--config", "Caddyfile", "--adapter", "caddyfile"], {
    cwd: folder.path,
    env: { HOME: folder.path },
    stdio: ["ignore", "ignore", "pipe"],
  });
  return supervise(child, folder, (line) => Number(/"actual_address":"127\.0\.0\.1:(\d+)"/.exec(line)?.[1]));
}
