import fc from "fast-check";
import sjcl from "sjcl";
import { afterEach, describe, expect, test, vi } from "vitest";
import { readVectors, vectorsFolder } from "../../test/support/vectors.js";
import { NotSeededError } from "./generator.js";
import { createAccumulator, createRandom, FortunaAccumulator, FortunaGenerator } from "./index.js";

const hex = (bytes) => Buffer.from(bytes).toString("hex");
const toBits = sjcl.codec.hex.toBits;
const fromBits = sjcl.codec.hex.fromBits;
const sha256d = (text) => fromBits(sjcl.hash.sha256.hash(sjcl.hash.sha256.hash(toBits(text))));

/** The generator as Ferguson and Schneier describe it, on sjcl's AES and SHA-256, in hex. */
function oracle() {
  let key = "00".repeat(32);
  let counter = 0n;
  const blocks = (count) => {
    const aes = new sjcl.cipher.aes(toBits(key));
    const block = () => Buffer.from((counter++).toString(16).padStart(32, "0"), "hex").reverse();
    return Array.from({ length: count }, () => fromBits(aes.encrypt(toBits(hex(block()))))).join("");
  };
  return {
    reseed(seed) {
      key = sha256d(key + seed);
      counter++;
    },
    read(count) {
      const output = blocks(Math.ceil(count / 16)).slice(0, 2 * count);
      key = blocks(2);
      return output;
    },
  };
}

function seededPair(seed) {
  const [ours, theirs] = [new FortunaGenerator(), oracle()];
  ours.reseed(seed);
  theirs.reseed(hex(seed));
  return [ours, theirs];
}

const event = (byte, bits = 2) => ({ source: 7, data: new Uint8Array(32).fill(byte), bits });

afterEach(() => vi.unstubAllGlobals());

describe("generator", () => {
  test("agrees with the oracle over any mix of reads and reseeds", () => {
    const steps = fc.array(fc.oneof(fc.nat(5000), fc.uint8Array()), { maxLength: 12 });
    fc.assert(
      fc.property(fc.uint8Array(), steps, (seed, steps) => {
        const [ours, theirs] = seededPair(seed);
        for (const step of [...steps, 20]) {
          if (typeof step === "number") expect(hex(ours.bytes(step))).toBe(theirs.read(step));
          else {
            ours.reseed(step);
            theirs.reseed(hex(step));
          }
        }
      }),
    );
  });

  test("takes a new key after each MiB", () => {
    const [ours, theirs] = seededPair(Uint8Array.of(1));
    expect(hex(ours.bytes(2 ** 20 + 40)) === theirs.read(2 ** 20) + theirs.read(40)).toBe(true);
  });

  test("refuses to run unseeded, and refuses bad arguments", () => {
    const generator = new FortunaGenerator();
    expect(() => generator.bytes(1)).toThrow(NotSeededError);
    expect(() => generator.reseed("text")).toThrow(/Uint8Array/);
    for (const count of [-1, 0.5, NaN]) expect(() => generator.bytes(count)).toThrow(/whole number/);
  });
});

describe("accumulator", () => {
  test("reseeds from pool i on every 2^i-th occasion, at most every 100 ms", () => {
    let now = 0;
    const ours = new FortunaAccumulator(() => now);
    const theirs = oracle();
    const pools = Array(32).fill("");
    ours.seed(new Uint8Array(32));
    theirs.reseed("00".repeat(32));
    for (const used of [1, 2, 1, 3, 1, 2, 1, 4]) {
      for (let i = 0; i < 64; i++) {
        ours.addEvent(event(i));
        pools[i % 32] += `0720${hex(event(i).data)}`;
      }
      if (now > 0) expect(hex(ours.bytes(8))).toBe(theirs.read(8));
      now += 100;
      theirs.reseed(pools.slice(0, used).map(sha256d).join(""));
      pools.fill("", 0, used);
      expect(hex(ours.bytes(8))).toBe(theirs.read(8));
    }
  });

  test("is ready at once with getRandomValues, and differs between instances", () => {
    expect(hex(createAccumulator().bytes(16))).not.toBe(hex(createAccumulator().bytes(16)));
  });

  test("without getRandomValues, waits for 256 bits and then uses every pool", () => {
    vi.stubGlobal("crypto", undefined);
    expect(createAccumulator().ready).toBe(false);
    const outputs = [1, 2].map((last) => {
      const accumulator = new FortunaAccumulator();
      for (let i = 0; i < 127; i++) accumulator.addEvent(event(i));
      expect(() => accumulator.bytes(1)).toThrow("Only 254 of 256 bits");
      accumulator.addEvent(event(last));
      return hex(accumulator.bytes(16));
    });
    expect(outputs[0]).not.toBe(outputs[1]);
  });

  test("refuses an estimate above the data's length, and a short seed", () => {
    expect(() => new FortunaAccumulator().addEvent(event(0, 257))).toThrow(/estimate/);
    expect(() => new FortunaAccumulator().seed(new Uint8Array(31))).toThrow(/32 bytes/);
  });
});

test("below() is uniform where reduction would not be", () => {
  const random = createRandom(seededPair(Uint8Array.of(2))[0]);
  const counts = [0, 0, 0];
  for (let i = 0; i < 3000; i++) counts[Number(random.below(192n) / 64n)]++;
  for (const count of counts) expect(Math.abs(count - 1000)).toBeLessThan(100);
  expect(random.below(1n)).toBe(0n);
});

describe.skipIf(!vectorsFolder)("PyCrypto's vectors", () => {
  test("generator", () => {
    const generator = new FortunaGenerator();
    for (const { reseed, read, out } of readVectors("fortuna-pycrypto.json").generator) {
      if (reseed) generator.reseed(Buffer.from(reseed, "hex"));
      else expect(hex(generator.bytes(read))).toBe(out);
    }
  });

  test("accumulator", () => {
    const { read, out } = readVectors("fortuna-pycrypto.json").accumulator;
    const accumulator = new FortunaAccumulator();
    for (let i = 0; i < 64; i++) accumulator.addEvent({ ...event(0x58, 256), source: 42 });
    expect(hex(accumulator.bytes(read))).toBe(out);
  });
});
