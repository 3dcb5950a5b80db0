import {
  bitLength,
  KERNEL_NAMES,
  type EngineOptions,
  type KernelChoice,
  type OutsourceOptions,
} from "@ostrakon/crypto-lib";
import type { OutsourceReport, Secrecy } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { en as words } from "@ostrakon/locales/bench";
import {
  demandCorrect,
  demandServed,
  listIn,
  numberIn,
  numbersIn,
  threadsIn,
  timed,
  type Case,
  type Settings,
  type Trial,
} from "./suite.js";
import { digestOf, GROUP_BY_BITS, windowPower, workloadOf, type Shape, type Workload } from "./workload.js";

interface Contender {
  run(workload: Workload): bigint[] | Promise<bigint[]>;
  note?(): string | undefined;
  close?(): Promise<void>;
}

const WARM_UP_JOBS = 4;

async function onEngine(options: EngineOptions, secret: Secrecy = "exponent"): Promise<Contender> {
  let report: OutsourceReport | undefined;
  const outsource = options.outsource && {
    ...options.outsource,
    onReport: (latest: OutsourceReport) => (report = latest),
  };
  const engine = await createEngine({ ...options, outsource });
  return {
    async run({ group, jobs, bits }) {
      const results = await engine.exp(group, jobs, { bits, secret });
      if (report) demandServed(report);
      return results;
    },
    note: () => (outsource?.when === "auto" ? report?.reason : undefined),
    close: () => engine.close(),
  };
}

async function onGmpWasm(): Promise<Contender> {
  const { binding: gmp } = await (await import("gmp-wasm")).init();
  const [result, b, e, m] = [gmp.mpz_t(), gmp.mpz_t(), gmp.mpz_t(), gmp.mpz_t()];
  for (const number of [result, b, e, m]) gmp.mpz_init(number);
  return {
    run({ group, jobs }) {
      gmp.mpz_set_string(m, group.p.toString(16), 16);
      return jobs.map(({ base, exponent }) => {
        gmp.mpz_set_string(b, base.toString(16), 16);
        gmp.mpz_set_string(e, exponent.toString(16), 16);
        gmp.mpz_powm(result, b, e, m);
        return BigInt(`0x${gmp.mpz_to_string(result, 16)}`);
      });
    },
  };
}

function contenders(settings: Settings): Readonly<Partial<Record<string, () => Promise<Contender>>>> {
  const threads = threadsIn(settings);
  const kernel = settings.clientKernel as KernelChoice | undefined;
  const outsourced =
    (check: OutsourceOptions["check"], when: OutsourceOptions["when"] = "always", secret?: Secrecy) =>
    () =>
      onEngine({ threads, kernel, outsource: { servers: listIn(settings.servers), when, check } }, secret);
  const plain: Contender = {
    run: ({ group, jobs }) => jobs.map(({ base, exponent }) => windowPower(base, exponent, group.p)),
  };
  return {
    ...Object.fromEntries(KERNEL_NAMES.map((name) => [name, () => onEngine({ kernel: name, threads })])),
    "plain-bigint": () => Promise.resolve(plain),
    "gmp-wasm": onGmpWasm,
    "one-server": outsourced("none", "always", "none"),
    "split-unchecked": outsourced("none"),
    "split-decoys": outsourced("decoys"),
    "split-checked": outsourced("batch"),
    "split-auto": outsourced("batch", "auto"),
  };
}

async function trialOf(open: () => Promise<Contender>, shape: Shape): Promise<Trial> {
  const contender = await open();
  return {
    async sample(seed, warmUp) {
      const workload = workloadOf(warmUp ? { ...shape, count: Math.min(shape.count, WARM_UP_JOBS) } : shape, seed);
      const { result, ms } = await timed(() => contender.run(workload));
      demandCorrect(workload.isCorrect(result));
      return { ms: { "": ms }, note: contender.note?.(), digest: digestOf(result) };
    },
    close: async () => contender.close?.(),
  };
}

export function cases(settings: Settings): Case[] {
  const known = contenders(settings);
  const sizes = listIn(settings.modulus).map(Number);
  const bits = /^\s*(full)?\s*$/i.test(settings.exponent)
    ? undefined
    : numberIn(settings.exponent, words.exponentiation.exponent, 8192);
  const counts = numbersIn(settings.batch, words.exponentiation.batch, 10_000);
  return sizes.flatMap((size) =>
    listIn(settings.contenders).flatMap((name) => {
      const [group, open] = [GROUP_BY_BITS[size], known[name]];
      if (!group) throw new RangeError(words.problems.noGroup({ size }));
      if (!open) throw new RangeError(words.problems.noBenchmark({ name }));
      const most = bitLength(group.q);
      if (bits && bits > most) throw new RangeError(words.problems.longExponent({ size, most }));
      return counts.map((count) => ({
        contender: sizes.length > 1 ? `${name}, ${size} bits` : name,
        work: count,
        open: () => trialOf(open, { group, bits, count, fixedBase: settings.bases === "fixed" }),
      }));
    }),
  );
}
