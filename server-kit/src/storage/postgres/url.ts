/** What a PostgreSQL URL says: the database's name, and how the connection is protected. */
import { readFileSync } from "node:fs";
import { BlockList, isIP } from "node:net";
import type { ConnectionOptions } from "node:tls";
import type { ClientConfig } from "pg";
import { codeOf, StorageError } from "../errors.js";

/** An `@` after the host means that a password's `/`, `?` or `#` was not escaped, and part of it would pass for the host. */
const URL_SHAPE =
  /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?((?:\[[\da-f:.]+\]|[^:/?#@]*)(?::\d+)?(?:\/[^?#@]*)?)(?:\?[^#@]*)?$/i;
const SEVERAL_HOSTS = /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?[^/?#@]*,[^@]*$|[?&]host=[^&@]*,/i;

/** What a database may be called in a message: its URL without the user, the password and the parameters. */
export function postgresName(url: string): string {
  if (SEVERAL_HOSTS.test(url)) {
    throw new StorageError(
      "The database's URL names several hosts, and Ostrakon takes one. Give an address that always leads to the primary server, such as a DNS name or a proxy.",
    );
  }
  const place = URL_SHAPE.exec(url)?.[1];
  if (place !== undefined) return `postgres://${place}`;
  throw new StorageError(
    "A database's URL has the form postgres://user:password@host:5432/name. In the password, write / ? # @ % as %2F %3F %23 %40 %25.",
  );
}

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet("127.0.0.0", 8);
LOOPBACK.addAddress("::1", "ipv6");

const isLocal = (host: string): boolean =>
  /^(\/|localhost$)/i.test(host) || LOOPBACK.check(host, isIP(host) === 6 ? "ipv6" : "ipv4");

const SSL_MODES = ["verify-full", "verify-ca", "require", "prefer", "allow", "no-verify", "disable"];

function pemFile(parameter: string, path: string | null): string | undefined {
  if (path === null) return undefined;
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    throw new StorageError(`${parameter} names ${path}, which cannot be read (${codeOf(error)}).`);
  }
  if (!text.includes("-----BEGIN ")) throw new StorageError(`${parameter} names ${path}, which is not in PEM format.`);
  return text;
}

/** The key that signs receipts crosses this connection, so only the URL can make a remote one weaker than verify-full. */
function tlsFor(host: string, parameters: URLSearchParams): ConnectionOptions | false {
  const isAskedFor =
    [...parameters].some(([name, value]) => name.startsWith("ssl") && value !== "0") ||
    (process.env.PGSSLMODE ?? "disable") !== "disable";
  const mode = parameters.get("sslmode") ?? (isLocal(host) && !isAskedFor ? "disable" : "verify-full");
  if (!SSL_MODES.includes(mode)) throw new StorageError(`sslmode must be one of ${SSL_MODES.join(", ")}.`);
  if (mode === "disable") return false;
  const authority = parameters.get("sslrootcert");
  const ca = authority === "system" ? undefined : pemFile("sslrootcert", authority);
  return {
    ca,
    cert: pemFile("sslcert", parameters.get("sslcert")),
    key: pemFile("sslkey", parameters.get("sslkey")),
    rejectUnauthorized: mode !== "no-verify",
    // A public authority signs for anybody, so without the operator's own the name is all that identifies the server.
    ...(mode === "verify-ca" && ca && { checkServerIdentity: () => undefined }),
  };
}

/** `hostOf` tells where pg would connect, which a parameter or a variable can also decide. */
export function clientConfigOf(url: string, hostOf: (config: ClientConfig) => string): ClientConfig {
  const [place, query = ""] = url.split(/\?(.*)/s);
  // pg lets these override what is decided here.
  const others = query.split("&").filter((pair) => !pair.startsWith("ssl"));
  const connectionString = `${place}?${others.join("&")}`;
  const parameters = new URLSearchParams(query);
  return {
    connectionString,
    ssl: tlsFor(hostOf({ connectionString }), parameters),
    ...(parameters.get("sslnegotiation") === "direct" && { sslnegotiation: "direct" }),
  };
}
