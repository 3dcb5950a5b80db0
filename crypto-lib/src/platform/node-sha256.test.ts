import { createHmac } from "node:crypto";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as native from "./node-sha256.js";
import * as portable from "./sha256.js";

test("createSha256 gives the same bytes in Node and in a browser", () => {
  const bytes = fc.uint8Array({ maxLength: 200, size: "max" });
  fc.assert(
    fc.property(fc.array(bytes), (parts) => {
      const digestBy = (platform) => parts.reduce((hash, part) => hash.update(part), platform.createSha256()).digest();
      expect(digestBy(native)).toStrictEqual(digestBy(portable));
    }),
  );
});

test("sha256 gives the same bytes in Node and in a browser", () => {
  fc.assert(
    fc.property(fc.uint8Array({ maxLength: 200, size: "max" }), (bytes) => {
      expect(native.sha256(bytes.subarray(1))).toStrictEqual(portable.sha256(bytes.slice(1)));
    }),
  );
});

test("a text has the same hash in Node and in a browser", () => {
  for (const text of ["", "abc", "é€😀", "half a pair: \ud800"])
    expect(native.sha256OfText(text)).toBe(portable.sha256OfText(text));
});

test("both HMACs are OpenSSL's, for short and long keys and messages", () => {
  const bytes = fc.oneof(
    fc.uint8Array({ maxLength: 130, size: "max" }),
    fc.nat(5000).map((n) => new Uint8Array(n).fill(n)),
  );
  fc.assert(
    fc.property(bytes, fc.array(bytes, { maxLength: 4 }), (key, parts) => {
      const expected = new Uint8Array(createHmac("sha256", key).update(Buffer.concat(parts)).digest());
      for (const { hmacSha256 } of [native, portable]) expect(hmacSha256(key, parts)).toStrictEqual(expected);
    }),
  );
});
