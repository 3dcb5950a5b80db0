/** Holding a `revocations` message against the list that it carries. This brings node-forge with it. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { findSignerFault, KeystoreError, parseRevocationList, validateChain } from "@ostrakon/crypto-lib/keystore";
import type { RevocationList } from "@ostrakon/crypto-lib/keystore";
import { demand, Refusal } from "../refusal.js";
import type { StatedList } from "./list-shape.js";
import { readAuthorities, readCertificate } from "./rules.js";
import type { CertificatePolicy } from "./shapes.js";

/** All of a message that follows from its list. */
export const statementOf = (list: RevocationList): Omit<StatedList, "chain"> => ({
  list: bytesToHex(list.der),
  number: list.number?.toString() ?? null,
  scope: list.scope ? bytesToHex(sha256(list.scope)) : null,
  issued: list.thisUpdate.toISOString(),
  nextUpdate: list.nextUpdate.toISOString(),
  serials: [...new Set(list.serialNumbers)].sort(),
});

function readList(hex: string): RevocationList {
  try {
    return parseRevocationList(hexToBytes(hex));
  } catch (error) {
    if (!(error instanceof KeystoreError)) throw error;
    throw new Refusal("malformed", `The revocation list cannot be read. ${error.message}`);
  }
}

/** Refuses unless an authority of the election, or one below it, has signed a list that says what the message states. */
export function verifyList(policy: CertificatePolicy, stated: StatedList): void {
  const list = readList(stated.list);
  const { list: der, ...facts } = statementOf(list);
  // The reader also takes PEM, which another verifier would not.
  demand(der === stated.list, "malformed", "The revocation list is not in DER.");
  for (const [field, value] of Object.entries(facts)) {
    const same = JSON.stringify(stated[field as keyof typeof facts]) === JSON.stringify(value);
    demand(same, "mismatch", `The message's "${field}" is not what its revocation list says.`);
  }
  const [signer, ...intermediates] = stated.chain.map(readCertificate);
  // The entry's own time is not settled yet, and box and verifier must judge by the same one.
  const outcome = validateChain(signer, { trusted: readAuthorities(policy), intermediates, at: list.thisUpdate });
  const fault = outcome.valid ? findSignerFault(list, signer) : outcome.reason;
  demand(!fault, "untrusted-certificate", `The revocation list is not from this election's authority: ${fault ?? ""}.`);
}
