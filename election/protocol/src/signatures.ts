import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import type { Random } from "@ostrakon/prng";

/** An Ed25519 key pair, in hex. */
export interface SigningKey {
  readonly secret: string;
  readonly public: string;
}

export const signingKeyFrom = (seed: Uint8Array): SigningKey => ({
  secret: bytesToHex(seed),
  public: bytesToHex(ed25519.getPublicKey(seed)),
});

export const newSigningKey = (random: Random): SigningKey => signingKeyFrom(random.bytes(32));

export const sign = (key: SigningKey, hash: Uint8Array): string =>
  bytesToHex(ed25519.sign(hash, hexToBytes(key.secret)));

/** By RFC 8032's strict rules, under which nobody else can turn a signature into a second valid one. */
export const isSigned = (publicKey: string, hash: Uint8Array, signature: string): boolean =>
  ed25519.verify(hexToBytes(signature), hash, hexToBytes(publicKey), { zip215: false });
