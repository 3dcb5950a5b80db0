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

/** Points with a known logarithm, but for a part of small order, and other spellings of those of small order. */
const points = (log) => [
  ...torsion.map((small) => ({ log, bytes: Point.BASE.multiply(log).add(small).toBytes() })),
  ...torsion.map((small) => ({ log: 0n, bytes: small.toBytes() })),
  ...[P + 1n, 2n ** 255n + 1n, P, 2n ** 255n + P - 1n].map((y) => ({ log: 0n, bytes: numberToBytesLE(y, 32) })),
];

test("Node and a browser make the same keys and signatures, and refuse a seed of another length", () => {
  const bytes = fc.uint8Array({ minLength: 32, maxLength: 32 });
  fc.assert(
    fc.property(bytes, bytes, (seed, message) => {
      expect([...native.deriveEd25519Key(seed)]).toEqual([...portable.deriveEd25519Key(seed)]);
      expect([...native.createEd25519Signer(seed)(message)]).toEqual([...portable.createEd25519Signer(seed)(message)]);
    }),
  );
  for (const { deriveEd25519Key, createEd25519Signer } of [native, portable])
    for (const seed of [new Uint8Array(31), new Uint8Array(33)]) {
      expect(() => deriveEd25519Key(seed)).toThrow(/32/);
      expect(() => createEd25519Signer(seed)(seed)).toThrow(/32/);
    }
});

test("a key that is no point signs nothing", () => {
  const key = numberToBytesLE(2n, 32);
  expect(() => Point.fromBytes(key)).toThrow();
  for (const { verifyEd25519 } of [native, portable])
    expect(verifyEd25519(concatBytes(Point.BASE.toBytes(), numberToBytesLE(1n, 32)), key, key)).toBe(false);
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
