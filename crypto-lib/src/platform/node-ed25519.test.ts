import { createPublicKey, verify } from "node:crypto";
import { ed25519, ED25519_TORSION_SUBGROUP } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, concatBytes, hexToBytes, numberToBytesLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as portable from "./ed25519.js";
import * as native from "./node-ed25519.js";

const { Point } = ed25519;
const L = Point.Fn.ORDER;
const P = Point.Fp.ORDER;
const torsion = ED25519_TORSION_SUBGROUP.map((hex) => Point.fromHex(hex));
const openssl = (signature, message, key) =>
  verify(
    null,
    message,
    createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: Buffer.from(key).toString("base64url") } }),
    signature,
  );

/** Points with a known logarithm, but for a part of small order, and the identity spelled in two other ways. */
const points = (log) => [
  ...torsion.map((small) => ({ log, bytes: Point.BASE.multiply(log).add(small).toBytes() })),
  ...torsion.map((small) => ({ log: 0n, bytes: small.toBytes() })),
  ...[P + 1n, 2n ** 255n + 1n].map((y) => ({ log: 0n, bytes: numberToBytesLE(y, 32) })),
];

test("Node and a browser make the same keys and signatures, and refuse a seed of another length", () => {
  const bytes = fc.uint8Array({ minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(bytes, bytes, (seed, message) => {
      const key = portable.deriveEd25519Key(seed);
      expect([...native.deriveEd25519Key(seed)]).toEqual([...key]);
      expect([...native.signEd25519(message, seed, key)]).toEqual([...portable.signEd25519(message, seed, key)]);
    }),
  );
  for (const { deriveEd25519Key, signEd25519 } of [native, portable])
    for (const seed of [new Uint8Array(31), new Uint8Array(33)]) {
      expect(() => deriveEd25519Key(seed)).toThrow(/32/);
      expect(() => signEd25519(seed, seed, new Uint8Array(32))).toThrow();
    }
});

// Two signatures of one message under different public keys would give the secret away.
test("a wrong public key never enters a signature", () => {
  const [seed, other] = [1, 2].map((byte) => new Uint8Array(32).fill(byte));
  const signWith = (key) => {
    try {
      return [...native.signEd25519(other, seed, native.deriveEd25519Key(key))];
    } catch {
      return "refused";
    }
  };
  expect([[...ed25519.sign(other, seed)], "refused"]).toContainEqual(signWith(other));
});

test("Node and a browser agree on every kind of signature on which OpenSSL's rules differ", () => {
  const message = hexToBytes("07".repeat(32));
  const kinds = new Set();
  for (const A of points(1234567n)) {
    for (const R of points(7654321n)) {
      const S = (R.log + (bytesToNumberLE(sha512(concatBytes(R.bytes, A.bytes, message))) % L) * A.log) % L;
      for (const s of [S, S + L, S + 1n]) {
        const args = [concatBytes(R.bytes, numberToBytesLE(s, 32)), message, A.bytes];
        const verdict = portable.verifyEd25519(...args);
        expect(native.verifyEd25519(...args)).toBe(verdict);
        kinds.add(`${verdict} ${openssl(...args)}`);
      }
    }
  }
  expect(kinds).toEqual(new Set(["true true", "true false", "false true", "false false"]));
});
