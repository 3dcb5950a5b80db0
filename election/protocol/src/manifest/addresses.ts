/**
 * Servers' addresses in a manifest (docs/manifest.md). `new URL` cannot judge them: runtimes disagree about host names,
 * so a verifier could refuse what the box took. It also reads `https:a.example`, which a page sends to its own origin.
 */
import { isLoopback } from "@ostrakon/crypto-lib";
import { flawAt, type Flaw, type JsonPath } from "../encoding/flaws.js";

const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
/** A last label that is a number would be read as part of an IPv4 address. */
const NAME = String.raw`(?:[a-z\d-]+\.)*[a-z][a-z\d-]*`;
const HOST = String.raw`${NAME}|${OCTET}(?:\.${OCTET}){3}|\[[\da-f:]+\]`;
const ADDRESS = new RegExp(String.raw`^(https?)://(${HOST})(?::([1-9]\d{0,4}))?(?:/[\w.~%!$&'()*+,;=:@/-]*)?$`);
const MAX_PORT = 65_535;

interface Address {
  readonly secure: boolean;
  readonly host: string;
  readonly port: number;
}

/** The one spelling of RFC 5952, on which all runtimes agree. */
function isShortestIpv6(host: string): boolean {
  try {
    return new URL(`https://${host}`).hostname === host;
  } catch {
    return false;
  }
}

function readAddress(text: string): Address | undefined {
  const parts = ADDRESS.exec(text);
  if (!parts) return undefined;
  const [secure, host] = [parts[1] === "https", parts[2]];
  const port = Number(parts.at(3) ?? (secure ? 443 : 80));
  return port <= MAX_PORT && (!host.startsWith("[") || isShortestIpv6(host)) ? { secure, host, port } : undefined;
}

/** The origin of an address from a manifest that has been parsed. */
export const originOf = (address: string): string =>
  address
    .split("/", 3)
    .join("/")
    .replace(address.startsWith("https:") ? /:443$/ : /:80$/, "");

/** Why a manifest cannot list these servers together, or undefined if it can. */
export function findAddressFlaw(texts: readonly string[], at: JsonPath): Flaw | undefined {
  const seen = new Set<string>();
  for (const text of texts) {
    const address = readAddress(text);
    // The flaw does not quote the address, since it may hold a password.
    if (!address) return flawAt(at, "bad-address");
    const { secure, host, port } = address;
    if (!secure && !isLoopback(host)) return flawAt(at, "needs-https", { address: text });
    const server = `${secure} ${isLoopback(host) ? "loopback" : host} ${port}`;
    if (seen.has(server)) return flawAt(at, "duplicate-server", { origin: originOf(text) });
    seen.add(server);
  }
  return undefined;
}
