/** A server's address as people write it: `https://Exp.Example.org/`, `https://bücher.example:443`. */

/** Narrower than `new URL`, which also reads `https:a.example`, and a backslash as a slash. */
const ADDRESS = /^(?<origin>https?:\/\/(?<host>[^\s/\\?#@%]+))(?<path>\/\S*)?$/i;

/** Gives the one spelling that a manifest takes. Anything doubtful stays as it is, for the manifest's check to refuse. */
export function asServerAddress(value: unknown): unknown {
  const parts: Partial<Record<string, string>> | undefined =
    typeof value === "string" ? ADDRESS.exec(value)?.groups : undefined;
  const { origin = "", host = "", path = "" } = parts ?? {};
  if (!URL.canParse(origin)) return value;
  const url = new URL(origin);
  // `new URL` reads 010.0.0.1 as 8.0.0.1, which is hardly the server that was meant.
  if (/^[\d.]+$/.test(url.hostname) && url.hostname !== host.split(":")[0]) return value;
  return url.origin + path.replace(/(?<!\/)\/+$/, "");
}
