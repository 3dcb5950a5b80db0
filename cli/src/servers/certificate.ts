/** A server's TLS certificate: read at the start, and again on SIGHUP. */
import { createPrivateKey, X509Certificate } from "node:crypto";
import { createSecureContext } from "node:tls";
import type { ServiceOptions } from "@ostrakon/server-kit";
import { explain, UsageError } from "../errors.js";
import { readInput } from "../files/input-file.js";
import type { ListenFlags } from "../options.js";
import { reloadOnHangUp } from "../terminal/stop-request.js";

type TlsFiles = NonNullable<ServiceOptions["tls"]>;

const MAX_PEM_BYTES = 2 ** 20;

function orRefuse<T>(read: () => T, refusal: string): T {
  try {
    return read();
  } catch (cause) {
    throw new UsageError(refusal, { cause });
  }
}

/** Undefined if the flags name no files. */
export async function readTls({ tlsCert, tlsKey }: ListenFlags): Promise<TlsFiles | undefined> {
  if (!tlsCert && !tlsKey) return undefined;
  if (!tlsCert || !tlsKey) throw new UsageError("--tls-cert and --tls-key go together.");
  const cert = await readInput(tlsCert, "a certificate chain", MAX_PEM_BYTES);
  const key = await readInput(tlsKey, "a TLS key", MAX_PEM_BYTES);
  const noChain = `${tlsCert} is not a certificate chain in PEM that TLS can use.`;
  const certificate = orRefuse(() => new X509Certificate(cert), noChain);
  orRefuse(() => createSecureContext({ cert }), noChain);
  const privateKey = orRefuse(() => createPrivateKey(key), `${tlsKey} is not a private key in PEM without a password.`);
  // Node would take a key of another algorithm than the certificate's, and then fail every handshake.
  if (!certificate.checkPrivateKey(privateKey)) throw new UsageError(`${tlsKey} is not the key of ${tlsCert}.`);
  return { cert, key };
}

/** Why clients would refuse the certificate for its dates, or undefined if they would not. */
export function validityProblem({ cert }: TlsFiles): string | undefined {
  const { validFrom, validTo } = new X509Certificate(cert);
  const [from, until, now] = [new Date(validFrom), new Date(validTo), new Date()];
  if (now > until) return `The certificate expired on ${until.toISOString()}.`;
  return now < from ? `The certificate is not valid before ${from.toISOString()}.` : undefined;
}

/** Makes SIGHUP read the files again. A signal that comes while the server is starting waits until it listens. */
export function watchCertificate(flags: ListenFlags, log: ServiceOptions["log"]): ServiceOptions["watchTls"] {
  let watchTls: ServiceOptions["watchTls"];
  const listening = new Promise<(tls: TlsFiles) => void>((resolve) => (watchTls = resolve));

  async function reload(): Promise<void> {
    const replace = await listening;
    const tls = await readTls(flags);
    if (!tls) {
      log.warn("Got SIGHUP, but there is no certificate to reload. The server goes on. SIGTERM stops it.");
      return;
    }
    const problem = validityProblem(tls);
    if (problem) throw new UsageError(problem);
    replace(tls);
  }

  // Reloads run one at a time, or a slow reading of older files could end last.
  let reloaded = Promise.resolve();
  reloadOnHangUp(() => {
    reloaded = reloaded.then(reload).catch((error: unknown) => {
      log.error(`The old certificate stays in use. ${explain(error)}`);
    });
  });
  return watchTls;
}
