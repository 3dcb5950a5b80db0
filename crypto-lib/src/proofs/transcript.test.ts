import { createHash } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hashTranscript } from "./transcript.js";

function plainBytes(item) {
  const framed = (tag, length, ...parts) =>
    Buffer.concat([Buffer.of(tag), Buffer.from(length.toString(16).padStart(8, "0"), "hex"), ...parts]);
  const whole = (tag, bytes) => framed(tag, bytes.length, bytes);
  if (Array.isArray(item)) return framed(3, item.length, ...item.map(plainBytes));
  if (item instanceof Uint8Array) return whole(0, item);
  if (typeof item === "string")
    return item.isWellFormed() ? whole(2, Buffer.from(item)) : whole(4, Buffer.from(JSON.stringify(item)));
  const hex = item.toString(16);
  return whole(1, Buffer.from(hex.padStart(hex.length + (hex.length % 2), "0"), "hex"));
}

test("a transcript's hash is that of its framed items, whatever their lengths", () => {
  const length = fc.oneof(fc.nat(40), fc.integer({ min: 505, max: 520 }), fc.nat(5000));
  const leaf = fc.oneof(
    fc.tuple(fc.constantFrom("a", "é", "€", "😀", "\ud800"), length).map(([sign, count]) => sign.repeat(count)),
    length.map((count) => Uint8Array.from({ length: count }, (_, i) => i + count)),
    fc.bigInt({ min: 0n, max: 2n ** 4200n }),
    fc.nat(),
  );
  const list = (item) => fc.array(item, { maxLength: 12 });
  fc.assert(
    fc.property(fc.oneof(leaf, list(fc.oneof(leaf, list(leaf)))), (item) => {
      expect(Buffer.from(hashTranscript(item))).toEqual(createHash("sha256").update(plainBytes(item)).digest());
    }),
  );
});
