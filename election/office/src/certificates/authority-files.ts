/** The authorities' certificates that an election file names. */
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Certificate } from "@ostrakon/crypto-lib/keystore";
import { MAX_CERTIFICATE_BYTES } from "@ostrakon/protocol";
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { decodeText, EncodingError } from "../text-encodings.js";

/** Gives each certificate of the named file as the manifest holds it. */
export type AuthorityReader = (name: string) => { certificates: string[] } | { problem: string };

/** Past the keystore's limit, which then refuses it. */
const MOST_BYTES_READ = 2 ** 20 + 1;

function beginningOf(path: string): Uint8Array {
  const buffer = new Uint8Array(MOST_BYTES_READ);
  const file = openSync(path, "r");
  try {
    return buffer.subarray(0, readSync(file, buffer));
  } finally {
    closeSync(file);
  }
}

const DER_SEQUENCE = 0x30;

/** PEM is a text file, which a Windows shell saves in UTF-16. */
function contentOf(path: string): Uint8Array | string {
  const bytes = beginningOf(path);
  return bytes[0] === DER_SEQUENCE || bytes.length === MOST_BYTES_READ ? bytes : decodeText(bytes);
}

/** Names are relative to `folder`. This loads node-forge. */
export async function authorityReader(folder: string): Promise<AuthorityReader> {
  const { KeystoreError, parseCertificates, validateChain } = await import("@ostrakon/crypto-lib/keystore");

  function faultOf(certificate: Certificate): string | undefined {
    if (!certificate.isAuthority || certificate.keyUsage?.includes("keyCertSign") === false)
      return "may not issue certificates. Name the authority's certificate, and not a voter's";
    if (certificate.der.length > MAX_CERTIFICATE_BYTES) return `has more than ${MAX_CERTIFICATE_BYTES} bytes`;
    const outcome = validateChain(certificate, { trusted: [certificate], at: certificate.notBefore });
    return outcome.valid ? undefined : `cannot be relied on: ${outcome.reason}`;
  }

  return (name) => {
    const path = resolve(folder, name);
    try {
      // Reading a pipe would wait for ever.
      if (!statSync(path).isFile()) return { problem: `${path} is not a file` };
      const certificates = parseCertificates(contentOf(path));
      for (const certificate of certificates) {
        const fault = faultOf(certificate);
        if (fault) return { problem: `${certificate.subject.text} in ${name} ${fault}` };
      }
      return { certificates: certificates.map(({ der }) => bytesToHex(der)) };
    } catch (error) {
      if (error instanceof KeystoreError || error instanceof EncodingError)
        return { problem: `${name} is not a file of certificates in PEM or DER. ${error.message.replace(/\.$/, "")}` };
      const { code } = error as NodeJS.ErrnoException;
      if (!code) throw error;
      return { problem: code === "ENOENT" ? `There is no file ${path}` : `${path} cannot be read (${code})` };
    }
  };
}
