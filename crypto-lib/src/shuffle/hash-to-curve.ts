/**
 * RFC 9380's hashes to ristretto255 and P-256. noble's ready-made hashers share their modules with the curves, so a
 * bundler would hand them to every page that has a curve, the booth included.
 */
import { expand_message_xmd, hash_to_field, mapToCurveSimpleSWU } from "@noble/curves/abstract/hash-to-curve.js";
import { ed25519, ristretto255 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import { sha256, sha512 } from "@noble/hashes/sha2.js";
import { pointOf } from "../groups/curves.js";
import type { Point } from "../groups/point.js";
import { fromBytes } from "../integers.js";
import type { NoblePoint } from "../kernels/curves/noble.js";

const SQRT_M1 = 19681161376707505956807079304988542015446066515923890162744021073123829784752n;
const SQRT_AD_MINUS_ONE = 25063068953384623474111414158702152701244531502492656460079210482610430750235n;

const tagOf = (suite: string): string => `ostrakon-shuffle-generators-2-with-${suite}`;

/** MAP of RFC 9496, section 4.3.4, for public input. */
function mapToRistrettoVartime(bytes: Uint8Array): NoblePoint {
  const { Fp } = ristretto255.Point;
  const { d, p } = ed25519.Point.CURVE();
  const abs = (x: bigint): bigint => (x % 2n === 0n ? x : Fp.neg(x));
  const t = Fp.create(BigInt.asUintN(255, fromBytes(bytes.slice().reverse())));
  const r = Fp.create(SQRT_M1 * t * t);
  const u = Fp.create((r + 1n) * (1n - d * d));
  const v = Fp.create((-1n - r * d) * (r + d));

  // SQRT_RATIO_M1(u, v), section 4.2.
  const guess = Fp.create(u * v ** 3n * Fp.pow(Fp.create(u * v ** 7n), (p - 5n) / 8n));
  const check = Fp.create(v * guess * guess);
  const flipped = check === Fp.neg(u);
  const wasSquare = check === u || flipped;
  const root = abs(flipped || check === Fp.create(-u * SQRT_M1) ? Fp.mul(guess, SQRT_M1) : guess);

  const [s, c] = wasSquare ? [root, -1n] : [Fp.neg(abs(Fp.mul(root, t))), r];
  const N = c * (r - 1n) * (d - 1n) ** 2n - v;
  const [w0, w1, w2, w3] = [2n * s * v, N * SQRT_AD_MINUS_ONE, 1n - s * s, 1n + s * s].map((w) => Fp.create(w));
  return new ristretto255.Point(new ed25519.Point(Fp.mul(w0, w3), Fp.mul(w2, w1), Fp.mul(w1, w3), Fp.mul(w0, w2)));
}

function hashToRistretto(message: Uint8Array): Point {
  const bytes = expand_message_xmd(message, tagOf("ristretto255_XMD:SHA-512_R255MAP_RO_"), 64, sha512);
  const sum = mapToRistrettoVartime(bytes.subarray(0, 32)).add(mapToRistrettoVartime(bytes.subarray(32)));
  return pointOf("ristretto255", sum);
}

function p256Hasher(): (message: Uint8Array) => Point {
  const { a, b, p } = p256.Point.CURVE();
  const map = mapToCurveSimpleSWU(p256.Point.Fp, { A: a, B: b, Z: p - 10n });
  const suite = { DST: tagOf("P256_XMD:SHA-256_SSWU_RO_"), p, m: 1, k: 128, expand: "xmd", hash: sha256 } as const;
  return (message) => {
    const [Q0, Q1] = hash_to_field(message, 2, suite).map(([u]) => p256.Point.fromAffine(map(u)));
    return pointOf("p256", Q0.add(Q1));
  };
}

/** The hash to a curve, under the tag of a shuffle's generators. */
export function hasherFor(curve: string): (message: Uint8Array) => Point {
  if (curve === "ristretto255") return hashToRistretto;
  if (curve === "p256") return p256Hasher();
  throw new RangeError(`A shuffle needs a standard hash to the curve, and ${curve} has none.`);
}
