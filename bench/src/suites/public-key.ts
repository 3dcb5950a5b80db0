/** ElGamal, Schnorr and RSA at 2048 bits. Each round does an operation and its opposite, which checks both. */
import { bytesToHex } from "@noble/hashes/utils.js";
import forge from "node-forge";
import { claimOf, decrypt, encrypt, generateKey, groups, knowsLog, prove, verify } from "@ostrakon/crypto-lib";
import { SHORT_EXPONENT_BITS, type Context, type KernelChoice } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { demandCorrect, seeded, timed, type Sample, type Trial } from "./suite.js";
import { fromForge, subtle, toForge } from "./symmetric.js";

const group = groups.ffdhe2048;

type Round = (context: Context) => Promise<Sample["ms"]>;

const elGamal =
  (short: boolean): Round =>
  async (context) => {
    const key = await generateKey(context, group);
    const message = (2n + context.random.below(group.q)) ** 2n % group.p;
    const sealed = await timed(() => encrypt(context, key.publicKey, [message], { short }));
    const opened = await timed(() => decrypt(context.engine, key, sealed.result.ciphertext));
    demandCorrect(opened.result[0] === message);
    return { encrypt: sealed.ms, decrypt: opened.ms };
  };

const schnorr =
  (short: boolean): Round =>
  async (context) => {
    const x = short ? context.random.bigint(SHORT_EXPONENT_BITS) : context.random.below(group.q);
    const [y] = await context.engine.exp(group, [{ base: group.g, exponent: x }]);
    const claim = claimOf(group, [knowsLog(group.g, y)], "benchmark", short ? [SHORT_EXPONENT_BITS] : undefined);
    const proved = await timed(() => prove(context, claim, [x]));
    const verified = await timed(() => verify(context.engine, claim, proved.result));
    demandCorrect(verified.result);
    return { prove: proved.ms, verify: verified.ms };
  };

export const ON_THE_ENGINE: Readonly<Record<string, Round>> = {
  ElGamal: elGamal(false),
  "ElGamal, short exponent": elGamal(true),
  Schnorr: schnorr(false),
  "Schnorr, short exponent": schnorr(true),
};

export async function engineTrial(kernel: KernelChoice, round: Round): Promise<Trial> {
  const engine = await createEngine({ kernel, threads: 1 });
  return {
    sample: async (seed) => ({ ms: await round({ engine, random: seeded(seed) }) }),
    close: () => engine.close(),
  };
}

type Transform = (bytes: Uint8Array<ArrayBuffer>) => Uint8Array<ArrayBuffer> | Promise<Uint8Array<ArrayBuffer>>;

const rsaTrial = (seal: Transform, open: Transform): Trial => ({
  async sample(seed) {
    const message = Uint8Array.from(seeded(seed).bytes(32));
    const sealed = await timed(() => seal(message));
    const opened = await timed(() => open(sealed.result));
    demandCorrect(bytesToHex(opened.result) === bytesToHex(message));
    return { ms: { encrypt: sealed.ms, decrypt: opened.ms } };
  },
});

export const RSA: Readonly<Partial<Record<string, () => Promise<Trial>>>> = {
  "node-forge": () => {
    const { publicKey, privateKey } = forge.pki.rsa.generateKeyPair(2048);
    return Promise.resolve(
      rsaTrial(
        (bytes) => fromForge(publicKey.encrypt(toForge(bytes), "RSA-OAEP")),
        (bytes) => fromForge(privateKey.decrypt(toForge(bytes), "RSA-OAEP")),
      ),
    );
  },
  webcrypto: async () => {
    const algorithm = { name: "RSA-OAEP", hash: "SHA-1", modulusLength: 2048, publicExponent: Uint8Array.of(1, 0, 1) };
    const { publicKey, privateKey } = await subtle().generateKey(algorithm, false, ["encrypt", "decrypt"]);
    return rsaTrial(
      async (bytes) => new Uint8Array(await subtle().encrypt(algorithm, publicKey, bytes)),
      async (bytes) => new Uint8Array(await subtle().decrypt(algorithm, privateKey, bytes)),
    );
  },
};
