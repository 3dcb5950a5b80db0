/** Holding a `revocations` message against the list that it carries. This brings node-forge with it. */
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { findSignerFault, KeystoreError, parseRevocationList, validateChain } from "@ostrakon/crypto-lib/keystore";
import type { Certificate, ChainRefusalReason, RevocationList } from "@ostrakon/crypto-lib/keystore";
import { demand, Refusal } from "../refusal.js";
import type { StatedList } from "./list-shape.js";
import { isSelfIssued, outlineOf } from "./outline.js";
import { readCertificate } from "./rules.js";
import type { CertificatePolicy } from "./shapes.js";

/** All of a message that follows from its list. */
export const statementOf = (list: RevocationList): Omit<StatedList, "chain"> => ({
  list: bytesToHex(list.der),
  number: list.number?.toString() ?? null,
  scope: list.scope ? bytesToHex(list.scope) : null,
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

/** What keeps `chain`, in this order and with its last member trusted, from making its first an authority at `at`. */
export function findChainFault(chain: readonly Certificate[], at: Date): ChainRefusalReason | undefined {
  const options = { trusted: chain.slice(-1), intermediates: chain.slice(1, -1), at };
  const outcome = validateChain(chain[0], { ...options, keyUsage: ["keyCertSign"] });
  if (!outcome.valid) return outcome.reason;
  if (chain.some(({ fingerprint }, i) => fingerprint !== outcome.chain.at(i)?.fingerprint)) return "untrusted";
  // validateChain takes the first for a leaf, which no limit on the depth counts.
  let below = 0;
  for (const { der, pathLength = Infinity } of chain) {
    if (below > pathLength) return "path-length";
    if (!isSelfIssued(outlineOf(bytesToHex(der)))) below++;
  }
  return undefined;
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
  const chain = stated.chain.map(readCertificate);
  const isAnchored = policy.authorities.includes(stated.chain[chain.length - 1]);
  // The entry's own time is not settled yet, so the board's rule holds the chain's dates against that.
  const fault = isAnchored ? (findChainFault(chain, list.thisUpdate) ?? findSignerFault(list, chain[0])) : "untrusted";
  demand(!fault, "untrusted-certificate", `The revocation list is not from this election's authority: ${fault ?? ""}.`);
}
