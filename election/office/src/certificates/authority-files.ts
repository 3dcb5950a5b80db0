/** The authorities' certificates that an election file names. */
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Certificate } from "@ostrakon/crypto-lib/keystore";
import { MAX_CERTIFICATE_BYTES } from "@ostrakon/protocol";
import { failure, type Failure } from "../file-problem.js";
import { decodeText, EncodingError } from "../text-encodings.js";

/** Gives each certificate of the named file as the manifest holds it. */
export type AuthorityReader = (name: string) => { certificates: string[] } | Failure;

/** One byte more than the keystore takes, so that it refuses a longer file. */
const MAX_BYTES_READ = 2 ** 20 + 1;

function readBeginning(path: string): Uint8Array {
  const buffer = new Uint8Array(MAX_BYTES_READ);
  const file = openSync(path, "r");
  try {
    return buffer.subarray(0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}

const DER_SEQUENCE = 0x30;

/** PEM is a text file, which a Windows shell saves in UTF-16. */
export const asPemOrDer = (bytes: Uint8Array): Uint8Array | string =>
  bytes[0] === DER_SEQUENCE ? bytes : decodeText(bytes);

function readPemOrDer(path: string): Uint8Array | string {
  const bytes = readBeginning(path);
  return bytes.length === MAX_BYTES_READ ? bytes : asPemOrDer(bytes);
}

/** Names are relative to `folder`. This loads node-forge. */
export async function loadAuthorityReader(folder: string): Promise<AuthorityReader> {
  const { KeystoreError, parseCertificates, validateChain } = await import("@ostrakon/crypto-lib/keystore");

  function checkAuthority(certificate: Certificate, file: string): Failure | undefined {
    const params = { subject: certificate.subject.text, file };
    if (!certificate.isAuthority || certificate.keyUsage?.includes("keyCertSign") === false)
      return failure("not-an-authority", params);
    if (certificate.der.length > MAX_CERTIFICATE_BYTES)
      return failure("authority-too-large", { ...params, limit: MAX_CERTIFICATE_BYTES });
    const outcome = validateChain(certificate, { trusted: [certificate], at: certificate.notBefore });
    return outcome.valid ? undefined : failure("authority-invalid", { ...params, detail: outcome.reason });
  }

  return (file) => {
    const path = resolve(folder, file);
    try {
      // Reading a pipe would wait for ever.
      if (!statSync(path).isFile()) return failure("authority-not-a-file", { file: path });
      const certificates = parseCertificates(readPemOrDer(path));
      for (const certificate of certificates) {
        const refused = checkAuthority(certificate, file);
        if (refused) return refused;
      }
      return { certificates: certificates.map(({ der }) => bytesToHex(der)) };
    } catch (error) {
      if (error instanceof EncodingError) return failure("not-certificates", { file });
      if (error instanceof KeystoreError)
        return failure("not-certificates", { file, detail: error.message.replace(/\.$/, "") });
      const { code } = error as NodeJS.ErrnoException;
      if (!code) throw error;
      return failure("authority-unreadable", { file: path, cause: code });
    }
  };
}
