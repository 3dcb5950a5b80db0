import { X509Certificate } from "node:crypto";
import { networkInterfaces } from "node:os";
import type { ServiceOptions } from "@ostrakon/server-kit";

const EVERYWHERE = ["0.0.0.0", "[::]"];

export const isLoopback = (url: string): boolean => /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(url).hostname);

/** Rewrites `url` for another device, with a name from the certificate, or this machine's address for 0.0.0.0. */
export function reachable(url: string, tls: ServiceOptions["tls"]): string {
  const parsed = new URL(url);
  const certificate = tls && new X509Certificate(tls.cert);
  const address = Object.values(networkInterfaces())
    .flat()
    .find((each) => each?.family === "IPv4" && !each.internal)?.address;
  if (EVERYWHERE.includes(parsed.hostname)) parsed.hostname = address ?? "127.0.0.1";
  const bare = parsed.hostname.replace(/^\[|\]$/g, "");
  const covered = /^[\d.]+$|:/.test(bare) ? certificate?.checkIP(bare) : certificate?.checkHost(bare);
  const name = /DNS:([\w.-]+)/.exec(certificate?.subjectAltName ?? "")?.[1];
  if (!covered && name) parsed.hostname = name;
  return parsed.origin;
}
