// A user's program that imports every entry point. It prints what it found as JSON.
import { createEngine, createRandom, decryptNumbers, encryptNumbers, generateKey, groups } from "ostrakon";
import { KernelUnavailableError } from "ostrakon";
import type { Context } from "ostrakon";
import * as prebuilt from "ostrakon/browser";
import { decryptAes, deriveKey, encryptAes } from "ostrakon/keystore";
import { FortunaGenerator } from "ostrakon/prng";

const engine = await createEngine();
const context: Context = { engine, random: createRandom() };
const key = await generateKey(context, groups.ffdhe2048, 2);
const { ciphertext } = await encryptNumbers(context, key.publicKey, [3, 4]);
const numbers: number[] = await decryptNumbers(engine, key, ciphertext, 10);
await engine.close();

const askingForGmp = await createEngine({ kernel: "gmp", threads: 0 }).then(
  ({ kernel }) => kernel,
  (error: unknown) => error instanceof KernelUnavailableError && error.message,
);

// Its engine needs a browser, and test/install/examples.spec.ts runs that.
const product: bigint = prebuilt.groups.ffdhe2048.mul(4n, 9n);

const generator = new FortunaGenerator();
generator.reseed(new TextEncoder().encode("a seed for this example, and no secret"));
const aesKey = await deriveKey("a password", generator.bytes(16));
const text = new TextDecoder().decode(decryptAes(aesKey, encryptAes(aesKey, new TextEncoder().encode("ostrakon"))));

const randomBytes = generator.bytes(48).length;
console.log(
  JSON.stringify({ kernel: engine.kernel, askingForGmp, numbers, product: Number(product), text, randomBytes }),
);
