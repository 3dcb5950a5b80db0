/** Hashes, key derivation and AES, in each library. Ostrakon's are those of @noble. */
import { gcm } from "@noble/ciphers/aes.js";
import { hmac } from "@noble/hashes/hmac.js";
import { pbkdf2 } from "@noble/hashes/pbkdf2.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";
import forge from "node-forge";
import sjcl from "sjcl";

type Bytes = Uint8Array<ArrayBuffer>;

export interface Inputs {
  readonly key: Bytes;
  readonly nonce: Bytes;
  readonly data: Bytes;
  /** `data` under AES-128-GCM, with its tag. */
  readonly sealed: Bytes;
}

/** Takes the inputs into the library's own form, and returns the operation to time, and a way to read its result. */
type Operation = (inputs: Inputs) => { run: () => unknown; hex: (result: unknown) => string };

export const SYMMETRIC = ["SHA-256", "HMAC-SHA-256", "PBKDF2", "AES-128-GCM encrypt", "AES-128-GCM decrypt"] as const;
export type Library = Readonly<Record<(typeof SYMMETRIC)[number], Operation>>;

const PBKDF2_ROUNDS = 1000;
const TAG_BYTES = 16;

function library<In, Out>(
  convert: (bytes: Bytes) => In,
  hex: (result: Out) => string,
  operations: Record<keyof Library, (inputs: Record<keyof Inputs, In>) => Out | Promise<Out>>,
): Library {
  const wrap =
    (name: keyof Library): Operation =>
    ({ key, nonce, data, sealed }) => {
      const own = { key: convert(key), nonce: convert(nonce), data: convert(data), sealed: convert(sealed) };
      return { run: () => operations[name](own), hex: (result) => hex(result as Out) };
    };
  return Object.fromEntries(SYMMETRIC.map((name) => [name, wrap(name)])) as Library;
}

const noble = library<Bytes, Uint8Array>((bytes) => bytes, bytesToHex, {
  "SHA-256": ({ data }) => sha256(data),
  "HMAC-SHA-256": ({ key, data }) => hmac(sha256, key, data),
  PBKDF2: ({ key, nonce }) => pbkdf2(sha256, key, nonce, { c: PBKDF2_ROUNDS, dkLen: 32 }),
  "AES-128-GCM encrypt": ({ key, nonce, data }) => gcm(key, nonce).encrypt(data),
  "AES-128-GCM decrypt": ({ key, nonce, sealed }) => gcm(key, nonce).decrypt(sealed),
});

const stanford = library<sjcl.BitArray, sjcl.BitArray>(
  (bytes) => sjcl.codec.hex.toBits(bytesToHex(bytes)),
  (bits) => sjcl.codec.hex.fromBits(bits),
  {
    "SHA-256": ({ data }) => sjcl.hash.sha256.hash(data),
    "HMAC-SHA-256": ({ key, data }) => new sjcl.misc.hmac(key).mac(data),
    PBKDF2: ({ key, nonce }) => sjcl.misc.pbkdf2(key, nonce, PBKDF2_ROUNDS, 256),
    "AES-128-GCM encrypt": ({ key, nonce, data }) => sjcl.mode.gcm.encrypt(new sjcl.cipher.aes(key), data, nonce),
    "AES-128-GCM decrypt": ({ key, nonce, sealed }) => sjcl.mode.gcm.decrypt(new sjcl.cipher.aes(key), sealed, nonce),
  },
);

/** node-forge holds bytes as the characters of a string. */
export const toForge = (bytes: Uint8Array): string => forge.util.hexToBytes(bytesToHex(bytes));
export const fromForge = (text: string): Bytes => hexToBytes(forge.util.bytesToHex(text));

function throughForge(cipher: forge.cipher.BlockCipher, options: forge.cipher.StartOptions, input: string): string {
  cipher.start(options);
  cipher.update(forge.util.createBuffer(input));
  return cipher.finish() ? cipher.output.getBytes() : "";
}

const nodeForge = library<string, string>(toForge, forge.util.bytesToHex, {
  "SHA-256": ({ data }) => forge.md.sha256.create().update(data).digest().getBytes(),
  "HMAC-SHA-256": ({ key, data }) => {
    const mac = forge.hmac.create();
    mac.start("sha256", key);
    mac.update(data);
    return mac.digest().getBytes();
  },
  PBKDF2: ({ key, nonce }) => forge.pkcs5.pbkdf2(key, nonce, PBKDF2_ROUNDS, 32, "sha256"),
  "AES-128-GCM encrypt": ({ key, nonce, data }) => {
    const cipher = forge.cipher.createCipher("AES-GCM", key);
    return throughForge(cipher, { iv: nonce }, data) + cipher.mode.tag.getBytes();
  },
  "AES-128-GCM decrypt": ({ key, nonce, sealed }) => {
    const tag = forge.util.createBuffer(sealed.slice(-TAG_BYTES));
    return throughForge(forge.cipher.createDecipher("AES-GCM", key), { iv: nonce, tag }, sealed.slice(0, -TAG_BYTES));
  },
});

export function subtle(): SubtleCrypto {
  if (!isSecureContext) throw new Error("WebCrypto needs HTTPS or localhost.");
  return crypto.subtle;
}

const imported = (key: Bytes, algorithm: string | HmacImportParams, use: KeyUsage): Promise<CryptoKey> =>
  subtle().importKey("raw", key, algorithm, false, [use]);

const webCrypto = library<Bytes, ArrayBuffer>(
  (bytes) => bytes,
  (buffer) => bytesToHex(new Uint8Array(buffer)),
  {
    "SHA-256": ({ data }) => subtle().digest("SHA-256", data),
    "HMAC-SHA-256": async ({ key, data }) =>
      subtle().sign("HMAC", await imported(key, { name: "HMAC", hash: "SHA-256" }, "sign"), data),
    PBKDF2: async ({ key, nonce: salt }) => {
      const parameters = { name: "PBKDF2", hash: "SHA-256", salt, iterations: PBKDF2_ROUNDS };
      return subtle().deriveBits(parameters, await imported(key, "PBKDF2", "deriveBits"), 256);
    },
    "AES-128-GCM encrypt": async ({ key, nonce: iv, data }) =>
      subtle().encrypt({ name: "AES-GCM", iv }, await imported(key, "AES-GCM", "encrypt"), data),
    "AES-128-GCM decrypt": async ({ key, nonce: iv, sealed }) =>
      subtle().decrypt({ name: "AES-GCM", iv }, await imported(key, "AES-GCM", "decrypt"), sealed),
  },
);

export const LIBRARIES: Readonly<Record<string, Library>> = {
  ostrakon: noble,
  sjcl: stanford,
  "node-forge": nodeForge,
  webcrypto: webCrypto,
};

export function inputsFrom(bytes: (count: number) => Uint8Array): Inputs {
  const [key, nonce, data] = [16, 12, 1024].map((count) => Uint8Array.from(bytes(count)));
  return { key, nonce, data, sealed: Uint8Array.from(gcm(key, nonce).encrypt(data)) };
}
