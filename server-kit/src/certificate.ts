import { X509Certificate } from "node:crypto";

/** The certificate chain and its key, in PEM. */
export interface TlsFiles {
  readonly cert: string | Buffer;
  readonly key: string | Buffer;
}

/** The certificate's names and expiry, for the log. */
export function describeCertificate({ cert }: TlsFiles): { names: string; expires: string } {
  const { subjectAltName = "none", validTo } = new X509Certificate(cert);
  return { names: subjectAltName, expires: new Date(validTo).toISOString() };
}
