/** Words for a request that got no answer. Node gives the cause as a code. */

interface Failure {
  readonly code?: unknown;
  readonly name?: string;
  readonly message?: string;
  readonly address?: string;
  readonly cause?: Failure;
  /** One for each address of the host. */
  readonly errors?: readonly Failure[];
}

type Causes = readonly (readonly [RegExp, string])[];

/** Something answered at that address, or the request never left, so no proxy is missing. */
const PROTOCOL_CAUSES: Causes = [
  [/^CERT_HAS_EXPIRED$/, "its certificate has expired, or this machine's clock is wrong"],
  [/^CERT_NOT_YET_VALID$/, "its certificate is not valid yet, or this machine's clock is wrong"],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "its certificate is for another name"],
  [
    /SELF_SIGNED_CERT|^UNABLE_TO_(GET_ISSUER|VERIFY_LEAF)|^CERT_UNTRUSTED$/,
    "its certificate is not trusted. The server must send its whole chain, and NODE_EXTRA_CA_CERTS must name the file of a private authority",
  ],
  [
    /^ERR_SSL_(WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG)$|^EPROTO .*(wrong version number|packet length too long)/,
    "it does not speak TLS on that port",
  ],
  [/^ERR_SSL_|^EPROTO /, "the TLS handshake failed. The server may have no certificate for that name"],
  [/^HPE_|^HTTPParserError$/, "it does not speak HTTP on that port"],
  [/^unexpected redirect$/, "it redirects to another address"],
  [/^bad port$/, "browsers and Node refuse to use that port"],
];

const NETWORK_CAUSES: Causes = [
  [/^ENOTFOUND$/, "its host name is unknown"],
  [/^EAI_/, "its host name could not be looked up"],
  [/^ECONNREFUSED$/, "the connection was refused, so nothing may be listening on that port"],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/, "the connection was cut off"],
  [/^(ETIMEDOUT|UND_ERR_\w+_TIMEOUT|TimeoutError)$/, "it did not answer in time"],
  [/^E(HOST|NET)UNREACH$/, "there is no route to its network"],
];

/** Names the variable and never its value, which may hold a password. */
function proxyNote({ address, errors }: Failure): string {
  const variable = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"].find((name) => process.env[name]);
  if (!variable) return "";
  const flag = "--use-env-proxy";
  const isAskedFor =
    process.env.NODE_USE_ENV_PROXY === "1" || [...process.execArgv, process.env.NODE_OPTIONS].join().includes(flag);
  if (isAskedFor && process.allowedNodeEnvironmentFlags.has(flag))
    return `. The fault may lie with the proxy in ${variable}`;
  if (/^(127\.|::1$)/.test(address ?? errors?.[0]?.address ?? "")) return "";
  return `. ${variable} is set, but Node uses a proxy only with NODE_USE_ENV_PROXY=1, in release 22.21, 24.5 or later`;
}

/**
 * Why `fetch` or `node:http` threw `error`, as the rest of a sentence about the server, with no full stop: "cannot be
 * reached: its host name is unknown". It repeats nothing that the server sent.
 */
export function connectionFault(error: unknown): string {
  const outer = (error ?? {}) as Failure;
  const failure = outer.cause ?? outer;
  const { name = "", message = "" } = failure;
  const code = typeof failure.code === "string" ? failure.code : "";
  const signs = [code, name, message, `${code} ${message}`];
  const causeIn = (causes: Causes): string | undefined =>
    causes.find(([pattern]) => signs.some((sign) => pattern.test(sign)))?.[1];

  const protocolCause = causeIn(PROTOCOL_CAUSES);
  if (protocolCause) return `cannot be reached: ${protocolCause}`;
  const cause = causeIn(NETWORK_CAUSES) ?? code;
  return `cannot be reached${cause && `: ${cause}`}${proxyNote(failure)}`;
}
