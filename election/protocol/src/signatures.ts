import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import { deriveEd25519Key, signEd25519, verifyEd25519 } from "@ostrakon/crypto-lib/ed25519";
import type { Random } from "@ostrakon/prng";

/** An Ed25519 key pair, in hex. */
export interface SigningKey {
  readonly secret: string;
  readonly public: string;
}

/** The RSA key of a voter's certificate. */
export interface CertifiedKey {
  /** The voter's credential. */
  readonly public: string;
  readonly certificates: string[];
  sign(hash: Uint8Array): string;
}

export type VoterKey = SigningKey | CertifiedKey;

const ED25519_DIGITS = 128;

export const signingKeyFrom = (seed: Uint8Array): SigningKey => ({
  secret: bytesToHex(seed),
  public: bytesToHex(deriveEd25519Key(seed)),
});

export const newSigningKey = (random: Random): SigningKey => signingKeyFrom(random.bytes(32));

export const sign = (key: SigningKey, hash: Uint8Array): string =>
  bytesToHex(signEd25519(hash, hexToBytes(key.secret), hexToBytes(key.public)));

export const isSigned = (publicKey: string, hash: Uint8Array, signature: string): boolean =>
  signature.length === ED25519_DIGITS && verifyEd25519(hexToBytes(signature), hash, hexToBytes(publicKey));
