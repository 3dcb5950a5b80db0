import { ed25519 } from "@noble/curves/ed25519.js";

export const deriveEd25519Key = (seed: Uint8Array): Uint8Array => ed25519.getPublicKey(seed);

export type Ed25519Signer = (message: Uint8Array) => Uint8Array;

export const createEd25519Signer =
  (seed: Uint8Array): Ed25519Signer =>
  (message) =>
    ed25519.sign(message, seed);

/** By RFC 8032's strict rules, under which nobody else can turn a signature into a second valid one. */
export const verifyEd25519 = (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean =>
  ed25519.verify(signature, message, publicKey, { zip215: false });
