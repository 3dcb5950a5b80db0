import * as node from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decryptAes, decryptRsa, deriveKey, encryptAes, encryptRsa, generateRsaKeyPair } from "ostrakon/keystore";
import { parsePrivateKey, parsePublicKey, signRsa, verifyRsa } from "ostrakon/keystore";
import { verdict } from "../support/damage.js";
import { seededRandom } from "../support/seeded.js";

const random = seededRandom("primitives");
const message = random.bytes(100);
const flipped = (bytes, i) => Uint8Array.from(bytes, (byte, j) => (j === i ? byte ^ 1 : byte));
const numberOf = (bytes) => BigInt(`0x${Buffer.from(bytes).toString("hex")}`);
const bytesOf = (number, length) => Buffer.from(number.toString(16).padStart(2 * length, "0"), "hex");
const ours = await generateRsaKeyPair({ bits: 2048, random: seededRandom("key") });
const key = node.createPrivateKey({ key: Buffer.from(ours.privateKey.pkcs8), format: "der", type: "pkcs8" });
const imported = (pair) => ({
  privateKey: parsePrivateKey(pair.privateKey.export({ type: "pkcs8", format: "pem" })),
  publicKey: parsePublicKey(pair.publicKey.export({ type: "spki", format: "pem" })),
});
const PSS = { padding: node.constants.RSA_PKCS1_PSS_PADDING, saltLength: 32 };

describe("RSA", () => {
  test("a new key has prime factors and the asked length, and depends only on the random source", async () => {
    const { p, q } = key.export({ format: "jwk" });
    expect([p, q].map((factor) => node.checkPrimeSync(Buffer.from(factor, "base64url")))).toEqual([true, true]);
    expect(key.asymmetricKeyDetails).toEqual({ modulusLength: 2048, publicExponent: 65537n });
    expect(await generateRsaKeyPair({ bits: 2048, random: seededRandom("key") })).toEqual(ours);
    await expect(generateRsaKeyPair({ bits: 1024 })).rejects.toThrow(RangeError);
  });

  test.each(["pem", "der"])("keys are read from PKCS#1 and PKCS#8 in %s", (format) => {
    for (const type of ["pkcs1", "pkcs8"])
      expect(parsePrivateKey(key.export({ type, format }))).toEqual(ours.privateKey);
    for (const type of ["pkcs1", "spki"]) {
      expect(parsePublicKey(node.createPublicKey(key).export({ type, format }))).toEqual(ours.publicKey);
    }
  });

  test("signatures agree with Node's, and fit only their message and padding", () => {
    const property = fc.property(fc.uint8Array({ minLength: 1, maxLength: 300 }), fc.nat(255), (data, at) => {
      const pkcs1 = signRsa(ours.privateKey, data, { padding: "pkcs1", random });
      expect(Buffer.from(pkcs1)).toEqual(node.sign("sha256", data, key));
      expect(node.verify("sha256", data, { key, ...PSS }, signRsa(ours.privateKey, data, { random }))).toBe(true);
      const pss = node.sign("sha256", data, { key, ...PSS });
      for (const [padding, right, other] of [
        ["pss", pss, pkcs1],
        ["pkcs1", pkcs1, pss],
      ]) {
        const holds = (signature, on = data) => verifyRsa(ours.publicKey, on, signature, { padding });
        expect(holds(right)).toBe(true);
        const wrong = [other, flipped(right, at), right.subarray(at + 1), Uint8Array.of(0, ...right)];
        expect([holds(right, flipped(data, 0)), ...wrong.map((one) => holds(one))]).not.toContain(true);
      }
    });
    fc.assert(property, { numRuns: 8 });
  });

  test("with a modulus of 2049 bits, neither s + n nor an encoding with a bit too many verifies", () => {
    const pair = node.generateKeyPairSync("rsa", { modulusLength: 2049, publicExponent: 3 });
    const { privateKey, publicKey } = imported(pair);
    const n = numberOf(Buffer.from(pair.publicKey.export({ format: "jwk" }).n, "base64url"));
    expect(n >> 2048n).toBe(1n);
    const raw = { key: pair.privateKey, padding: node.constants.RSA_NO_PADDING };
    let signature, overlong;
    do {
      signature = node.sign("sha256", message, { key: pair.privateKey, ...PSS });
      overlong = numberOf(node.publicEncrypt(raw, signature)) + (1n << 2048n);
    } while (overlong >= n);
    const tried = [signature, signRsa(privateKey, message), bytesOf(numberOf(signature) + n, 257)];
    tried.push(node.privateDecrypt(raw, bytesOf(overlong, 257)));
    expect(tried.map((one) => verifyRsa(publicKey, message, one))).toEqual([true, true, false, false]);
  });

  test("a key with a wrong CRT exponent gives no signature, which would reveal its factors", async () => {
    const dP = Buffer.from(key.export({ format: "jwk" }).dp, "base64url");
    const { pkcs8 } = ours.privateKey;
    const faulty = parsePrivateKey(flipped(pkcs8, Buffer.from(pkcs8).indexOf(dP) + 50));
    expect(await verdict(() => signRsa(faulty, message))).toBe("malformed");
  });

  test("short keys, keys of other kinds and encrypted keys are refused", async () => {
    const short = imported(node.generateKeyPairSync("rsa", { modulusLength: 1024 }));
    const ec = imported(node.generateKeyPairSync("ec", { namedCurve: "P-256" }));
    for (const [{ privateKey, publicKey }, code] of [
      [short, "weak-key"],
      [ec, "unsupported"],
    ]) {
      expect(await verdict(() => signRsa(privateKey, message))).toBe(code);
      expect(await verdict(() => verifyRsa(publicKey, message, message))).toBe(code);
    }
    for (const type of ["pkcs1", "pkcs8"]) {
      const pem = key.export({ type, format: "pem", cipher: "aes-256-cbc", passphrase: "secret" });
      expect(await verdict(() => parsePrivateKey(pem))).toBe("unsupported");
    }
  });

  test.each([0, 32, 190])("OAEP agrees with Node's on %i bytes", (length) => {
    const [plaintext, label] = [random.bytes(length), random.bytes(length % 7)];
    const oaep = { key, oaepHash: "sha256", oaepLabel: label };
    const sealed = encryptRsa(ours.publicKey, plaintext, { label, random });
    expect(node.privateDecrypt(oaep, sealed)).toEqual(Buffer.from(plaintext));
    expect(decryptRsa(ours.privateKey, node.publicEncrypt(oaep, plaintext), { label })).toEqual(plaintext);
  });

  test("OAEP refuses all bad ciphertexts alike", async () => {
    const sealed = encryptRsa(ours.publicKey, message, { random });
    const labelled = encryptRsa(ours.publicKey, message, { random, label: message });
    for (const bad of [flipped(sealed, 9), labelled, sealed.subarray(1), new Uint8Array(256), Buffer.alloc(256, 255)]) {
      expect(await verdict(() => decryptRsa(ours.privateKey, bad))).toBe("decryption-failed");
    }
    expect(() => encryptRsa(ours.publicKey, new Uint8Array(191))).toThrow(RangeError);
  });

  test("salts and seeds come from the given source", () => {
    const draw = (seed) => ({ random: seededRandom(seed) });
    for (const make of [(o) => signRsa(ours.privateKey, message, o), (o) => encryptRsa(ours.publicKey, message, o)]) {
      expect(make(draw("a"))).toEqual(make(draw("a")));
      expect(make(draw("a"))).not.toEqual(make(draw("b")));
    }
  });
});

test.each([
  ["an ArrayBuffer", new ArrayBuffer(32)],
  ["a text", "x".repeat(32)],
])("%s in place of bytes is a TypeError, not an empty input or a wrong key", (_name, wrong) => {
  const secret = random.bytes(32);
  const [rsa, aes] = [encryptRsa(ours.publicKey, message), encryptAes(secret, message)];
  for (const call of [
    () => encryptRsa(ours.publicKey, wrong),
    () => encryptRsa(ours.publicKey, message, { label: wrong }),
    () => decryptRsa(ours.privateKey, wrong),
    () => decryptRsa(ours.privateKey, rsa, { label: wrong }),
    () => verifyRsa(ours.publicKey, message, wrong),
    () => verifyRsa(ours.publicKey, wrong, message),
    () => decryptAes(wrong, aes),
    () => decryptAes(secret, wrong),
    () => decryptAes(secret, aes, { associatedData: wrong }),
  ]) {
    expect(call).toThrow(TypeError);
  }
});

test("PBKDF2 agrees with Node's, and has a limit", async () => {
  const derived = await deriveKey("Grüße 世界", message, { iterations: 1234, length: 48 });
  expect(Buffer.from(derived)).toEqual(node.pbkdf2Sync("Grüße 世界", message, 1234, 48, "sha256"));
  expect(await verdict(() => deriveKey("x", message, { iterations: 2 ** 31 }))).toBe("limit-exceeded");
  await expect(deriveKey("x", new Uint8Array(7))).rejects.toThrow(RangeError);
});

test.each([16, 24, 32])("AES-GCM with a key of %i bytes agrees with Node's, and notices changes", async (length) => {
  const [secret, associatedData] = [random.bytes(length), random.bytes(5)];
  const sealed = encryptAes(secret, message, { associatedData, random });
  const decipher = node.createDecipheriv(`aes-${8 * length}-gcm`, secret, sealed.subarray(0, 12));
  decipher.setAAD(associatedData).setAuthTag(sealed.subarray(-16));
  expect(Buffer.concat([decipher.update(sealed.subarray(12, -16)), decipher.final()])).toEqual(Buffer.from(message));
  expect(decryptAes(secret, sealed, { associatedData })).toEqual(message);
  expect(encryptAes(secret, message)).not.toEqual(encryptAes(secret, message));
  expect(await verdict(() => decryptAes(secret, sealed))).toBe("decryption-failed");
  for (const bad of [flipped(sealed, 0), flipped(sealed, 50), sealed.subarray(0, 27), new Uint8Array()]) {
    expect(await verdict(() => decryptAes(secret, bad, { associatedData }))).toBe("decryption-failed");
  }
});
