import fc from "fast-check";
import { expect, test } from "vitest";
import * as native from "./node-sha256.js";
import * as portable from "./sha256.js";

test.for(["createSha256", "createHmacSha256"])("%s gives the same bytes in Node and in a browser", (name) => {
  const bytes = fc.uint8Array({ maxLength: 200, size: "max" });
  fc.assert(
    fc.property(bytes, fc.array(bytes), (key, parts) => {
      const digestBy = (platform) => parts.reduce((hash, part) => hash.update(part), platform[name](key)).digest();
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

test("a browser's HMACs keep apart, though they reuse their hashes", () => {
  const [key, otherKey, text] = [1, 2, 3].map((byte) => new Uint8Array(40).fill(byte));
  const finished = portable.createHmacSha256(key);
  finished.digest();
  const open = [key, otherKey].map((own) => portable.createHmacSha256(own));
  expect(() => finished.update(text)).toThrow("This HMAC has given its digest already.");
  expect(open.map((hash) => hash.update(text)).map((hash) => hash.digest())).toEqual(
    [key, otherKey].map((own) => native.createHmacSha256(own).update(text).digest()),
  );
});
