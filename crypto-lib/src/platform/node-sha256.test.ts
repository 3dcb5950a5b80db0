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
