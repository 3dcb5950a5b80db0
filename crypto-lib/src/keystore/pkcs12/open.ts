import { equalBytes } from "@noble/ciphers/utils.js";
import { hmac } from "@noble/hashes/hmac.js";
import type { Certificate } from "../certificates/certificate.js";
import { parseBer, type Node } from "../encoding/asn1.js";
import { KeystoreError, unsupported } from "../errors.js";
import { readPrivateKey, type PrivateKey } from "../keys/keys.js";
import { arePair, identifyPrivate, identifyPublic } from "../keys/pairing.js";
import { checkLimit, LIMITS } from "../limits.js";
import { deriver, iterationBudget, type Charge, type Derive } from "./derivation.js";
import { decrypt, type Encrypted } from "./encrypted.js";
import { passwordCandidates } from "./passwords.js";
import { readBags, readEnvelope, type Part } from "./structure.js";

/** A private key in a keystore. */
export interface KeystoreKey {
  /** The key itself. */
  readonly privateKey: PrivateKey;
  /** The certificate for this key, if the keystore has one. */
  readonly certificate?: Certificate;
  /** What key managers show for it: PKCS#12's friendly name. */
  readonly name?: string;
}

/** What a PKCS#12 file holds. */
export interface Keystore {
  /** The private keys, in the file's order. */
  readonly keys: readonly KeystoreKey[];
  /** All certificates, those of the keys included, in the file's order. None has been validated. */
  readonly certificates: readonly Certificate[];
  /** Whether a MAC vouched for the file. Without one, anybody could have changed it. */
  readonly authenticated: boolean;
}

/** Options of {@link openKeystore}. */
export interface OpenKeystoreOptions {
  /** How many password iterations the file may ask for in all. Default 3,000,000. */
  readonly maxIterations?: number;
}

type Item = Extract<Part, { kind: "key" | "certificate" }>;

/** Nothing if the key is wrong. One wrong key in 256 gives good padding, and then what comes out is not ASN.1. */
async function decryptToTree(encrypted: Encrypted, derive: Derive): Promise<Node | undefined> {
  const plaintext = await decrypt(encrypted, derive);
  try {
    return plaintext && parseBer(plaintext);
  } catch (error) {
    if (error instanceof KeystoreError && error.code === "malformed") return undefined;
    throw error;
  }
}

/** Nothing if some part does not decrypt. */
async function decryptAll(parts: readonly Part[], derive: Derive, charge: Charge): Promise<Item[] | undefined> {
  const items: Item[] = [];
  const pending = [...parts];
  for (let part = pending.shift(); part; part = pending.shift()) {
    if (part.kind === "key" || part.kind === "certificate") {
      items.push(part);
      continue;
    }
    const tree = await decryptToTree(part.encrypted, derive);
    if (!tree) return undefined;
    if (part.kind === "encrypted-bags") pending.unshift(...readBags(tree, charge));
    else items.push({ kind: "key", privateKey: readPrivateKey(tree), labels: part.labels });
    checkLimit(items.length + pending.length, LIMITS.items, "items in the keystore");
  }
  return items;
}

/** Pairs keys with certificates by their numbers. The file's labels only break ties, or stand in for missing numbers. */
function assemble(items: readonly Item[], authenticated: boolean): Keystore {
  const held = items
    .filter((item) => item.kind === "certificate")
    .map((item) => ({ ...item, identity: identifyPublic(item.certificate.publicKey) }));
  const keys = items
    .filter((item) => item.kind === "key")
    .map(({ privateKey, labels: { name, localKeyId } }) => {
      const own = identifyPrivate(privateKey);
      const labelled = held.filter(({ labels }) => localKeyId !== undefined && labels.localKeyId === localKeyId);
      const match =
        labelled.find(({ identity }) => arePair(own, identity) ?? true) ??
        held.find(({ identity }) => arePair(own, identity));
      return { privateKey, certificate: match?.certificate, name: name ?? match?.labels.name };
    });
  return { keys, certificates: held.map(({ certificate }) => certificate), authenticated };
}

/**
 * Opens a PKCS#12 file (`.p12` or `.pfx`). For a file without a password, pass the empty string.
 * Its structure, algorithms and cost are checked before any time goes into the password.
 * @throws {@link KeystoreError} with `wrong-password`, `unsupported`, `malformed` or `limit-exceeded`.
 */
export async function openKeystore(
  file: Uint8Array,
  password: string,
  options: OpenKeystoreOptions = {},
): Promise<Keystore> {
  const { maxIterations = LIMITS.iterations } = options;
  if (!Number.isSafeInteger(maxIterations) || maxIterations < 1) {
    throw new RangeError("`maxIterations` is a positive whole number.");
  }
  const charge = iterationBudget(maxIterations);
  const { content, mac, parts } = readEnvelope(file, charge);
  for (const derive of passwordCandidates(password).map(deriver)) {
    if (mac && !equalBytes(hmac(mac.key.hash.digest, await derive(mac.key), content), mac.tag)) continue;
    const items = await decryptAll(parts, derive, charge);
    if (items) return assemble(items, mac !== undefined);
    // The MAC has proved this password right, so asking the user to type it again would never help.
    if (mac) throw unsupported("A keystore whose contents have another password than its MAC");
  }
  throw new KeystoreError("wrong-password", "The password is wrong, or the keystore is damaged.");
}
