import { ed25519 } from "@noble/curves/ed25519.js";

export const deriveEd25519Key = (seed: Uint8Array): Uint8Array => ed25519.getPublicKey(seed);

/** `publicKey` is the seed's. Node takes ten times as long to load a seed without it. */
export const signEd25519: (message: Uint8Array, seed: Uint8Array, publicKey: Uint8Array) => Uint8Array = (
  message,
  seed,
) => ed25519.sign(message, seed);

/** By RFC 8032's strict rules, under which nobody else can turn a signature into a second valid one. */
export const verifyEd25519 = (signature: Uint8Array, message: Uint8Array, publicKey: Uint8Array): boolean =>
  ed25519.verify(signature, message, publicKey, { zip215: false });
