/** The four generators. All reach Dieharder through the same pipe, so the controls test the pipe too. */
import { spawn } from "node:child_process";
import { createCipheriv, randomBytes, randomInt } from "node:crypto";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

const OSTRAKON = fileURLToPath(new URL("../../api/ostrakon.js", import.meta.url));
const CHUNK_BYTES = 2 ** 16;
/** The Scytl paper takes 640,000 32-bit values from each instance. */
const INSTANCE_BYTES = 640_000 * 4;

/** The command ends by itself once this stream is destroyed. */
const ostrakonRandom = (...flags) =>
  spawn(process.execPath, [OSTRAKON, "random", ...flags], { stdio: ["ignore", "pipe", "inherit"] }).stdout;

const endless = (next) =>
  new Readable({
    read() {
      this.push(next(CHUNK_BYTES));
    },
  });

function aesOfb() {
  const cipher = createCipheriv("aes-256-ofb", randomBytes(32), randomBytes(16));
  return (count) => cipher.update(Buffer.alloc(count));
}

/**
 * IBM's RANDU, x → 65539x mod 2^31, from an odd `seed`, as a function from an even count to that many bytes. Only the
 * top 16 bits of each value are used: whole values have constant bits, and a test that sees those has shown little.
 */
export function randu(seed) {
  let state = seed;
  return (count) => {
    const halves = new Uint16Array(count / 2);
    for (let i = 0; i < halves.length; i++) {
      state = Math.imul(state, 65539) & 0x7fffffff;
      halves[i] = state >>> 15;
    }
    return new Uint8Array(halves.buffer);
  };
}

export const GENERATORS = [
  { name: "Fortuna, long", good: true, open: () => ostrakonRandom() },
  { name: "Fortuna, joined", good: true, open: () => ostrakonRandom("--fresh-every", String(INSTANCE_BYTES)) },
  { name: "AES-OFB", good: true, open: () => endless(aesOfb()) },
  { name: "RANDU", good: false, open: () => endless(randu(2 * randomInt(2 ** 30) + 1)) },
];
