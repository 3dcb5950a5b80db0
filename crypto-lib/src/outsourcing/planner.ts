/** The decision behind `when: "auto"`. It measures with public numbers only, and looks only at a batch's shape. */
import { product, type Job, type ModularGroup } from "../groups/group.js";
import { positionsByBase, range } from "../lists.js";
import { slicePowers, sliceProduct, type Batch } from "../pool/slices.js";
import { WEIGHT_BITS } from "./batch-check.js";
import { piecesOf, type Exchange } from "./exchange.js";
import type { OutsourceReport } from "./options.js";
import { randomShare } from "./split.js";
import { post, roundTripsFor, ServerFaultError } from "./wire.js";

export type Decision = Pick<OutsourceReport, "reason" | "predicted" | "faults">;

/** Below this, sending shares of a secret away is not worth the trust that it takes. */
const MIN_LOCAL_MS = 2000;
const MIN_SPEED_UP = 2;
/** How long a measurement of the servers, or the memory of a fault, is relied on. */
const MEMORY_MS = 60_000;
const CALIBRATION_BITS = 192;
/** Early rounds run before the code is optimised, so the best round counts. */
const CALIBRATION_ROUNDS = 3;
const MAX_ROUNDS = 50;
/** A fast device gets more rounds, since its optimiser needs about as long as a slow one's. */
const CALIBRATION_MS = 40;
/** A device can seem slow just because its page is being drawn, and its voter would be asked for nothing. */
const SECOND_LOOK_MS = 500;
/** A sample that left some of a kernel's lanes idle would make it seem slow. */
const MAX_LANES = 8;
const MULTIPLICATIONS_TO_RECOMBINE = 6;
const TIMED_MULTIPLICATIONS = 200;

interface ServerSpeed {
  readonly roundTripMs: number;
  readonly msPerJob: number;
  readonly at: number;
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** The batch check, in the kernel's multiplications. */
function checkingCost(group: ModularGroup, batch: Batch, threads: number): number {
  const { jobs, secretBases } = batch;
  const weighted = { ...batch, domain: group.p, bits: WEIGHT_BITS, secretExponents: false };
  const bases = secretBases ? jobs.length : positionsByBase(jobs).length;
  const oneForEachBase = { ...batch, domain: group.p, jobs: jobs.slice(0, bases), secretExponents: true };
  const onGenerator = { ...batch, jobs: jobs.map(() => ({ base: group.g, exponent: 0n })), secretBases: false };
  return (
    sliceProduct(weighted, threads).remainingCost +
    sliceProduct(oneForEachBase, threads).remainingCost +
    (secretBases && group.cofactor !== "none" ? slicePowers(onGenerator, threads).remainingCost : 0) +
    (group.cofactor === "other" ? slicePowers({ ...batch, secretBases: true }, threads).remainingCost : 0)
  );
}

/** Recombining runs on BigInt whatever the kernel. */
function recombiningMs(group: ModularGroup, jobs: number): number {
  const began = performance.now();
  product(
    group,
    range(TIMED_MULTIPLICATIONS + 1).map(() => group.p / 3n),
  );
  return ((performance.now() - began) / TIMED_MULTIPLICATIONS) * MULTIPLICATIONS_TO_RECOMBINE * jobs;
}

export class Planner {
  readonly #msPerMultiplication = new Map<bigint, number>();
  readonly #serverSpeeds = new Map<string, ServerSpeed>();
  #faultAt = -Infinity;

  noteFault(): void {
    this.#faultAt = performance.now();
  }

  /** `mayAsk` is consulted before the servers are first measured. */
  async decide(exchange: Exchange, batch: Batch, mayAsk: () => Promise<boolean>): Promise<Decision> {
    const { group } = exchange.grid;
    const threads = Math.max(1, exchange.context.engine.threads);
    const cost = slicePowers(batch, threads).remainingCost;
    const unitMs = this.#msPerMultiplication.get(group.p) ?? (await this.#measureDevice(exchange, threads, cost));
    const localMs = unitMs * cost;
    const stayLocal = (reason: Decision["reason"]): Decision => ({ reason, predicted: { localMs }, faults: [] });
    if (localMs <= MIN_LOCAL_MS) return stayLocal("device-fast-enough");
    const checkingMs = unitMs * checkingCost(group, batch, threads) + recombiningMs(group, batch.jobs.length);
    if (checkingMs * MIN_SPEED_UP > localMs) return stayLocal("servers-too-slow");
    if (performance.now() - this.#faultAt < MEMORY_MS) return stayLocal("servers-faulty");
    if (!(await mayAsk())) return stayLocal("declined");

    try {
      const pieces = piecesOf(batch, exchange.grid, exchange.decoys);
      const { roundTripMs, msPerJob } = await this.#serverSpeed(exchange, pieces[0].commonBase, batch.jobs.length);
      const shape = { modulus: group.p, exponentBits: exchange.grid.exponentBits };
      const roundTrips = pieces.reduce(
        (sum, { positions, commonBase }) =>
          sum + roundTripsFor({ ...shape, commonBase }, positions.length * (exchange.decoys + 1)),
        0,
      );
      const serversMs = roundTrips * roundTripMs + batch.jobs.length * (exchange.decoys + 1) * msPerJob + checkingMs;
      const reason = serversMs * MIN_SPEED_UP <= localMs ? "servers-faster" : "servers-too-slow";
      return { reason, predicted: { localMs, serversMs }, faults: [] };
    } catch (error) {
      if (!(error instanceof ServerFaultError)) throw error;
      return { ...stayLocal("servers-faulty"), faults: [error.fault] };
    }
  }

  /** Wall-clock time for one multiplication, with all threads at work. */
  async #measureDevice(
    { context, grid: { group }, signal }: Exchange,
    threads: number,
    wantedCost: number,
  ): Promise<number> {
    const bits = CALIBRATION_BITS;
    const lanes = context.engine.kernel === "native" ? MAX_LANES : 2;
    const jobs = range(lanes * threads).map(() => ({ base: group.g, exponent: context.random.bigint(bits) % group.q }));
    const run = (): Promise<unknown> => context.engine.exp(group, jobs, { secret: "both", bits, signal });
    const batch = { domain: group.p, jobs, bits, secretBases: true, secretExponents: true };
    const cost = slicePowers(batch, threads).remainingCost;
    let unitMs = Infinity;
    const budgetMs = (): number => (unitMs * wantedCost > MIN_LOCAL_MS ? SECOND_LOOK_MS : CALIBRATION_MS);
    for (let round = 0, spent = 0; round < CALIBRATION_ROUNDS || (spent < budgetMs() && round < MAX_ROUNDS); round++) {
      const ms = await timed(run);
      unitMs = Math.min(unitMs, ms / cost);
      spent += ms;
    }
    this.#msPerMultiplication.set(group.p, unitMs);
    return unitMs;
  }

  /** That of the slowest server, on a sample of random jobs of the batch's shape. */
  async #serverSpeed(exchange: Exchange, commonBase: boolean, jobCount: number): Promise<ServerSpeed> {
    const { context, grid, servers, timeoutMs, signal } = exchange;
    const { group, exponentBits } = grid;
    const key = `${group.p.toString(16)} ${exponentBits} ${commonBase} ${servers.length}`;
    const known = this.#serverSpeeds.get(key);
    if (known && performance.now() - known.at < MEMORY_MS) return known;

    const shape = { modulus: group.p, exponentBits, commonBase };
    const ask = (jobs: Job<bigint>[]): Promise<number> =>
      timed(() => Promise.all(servers.map((s) => post(s, { ...shape, jobs }, timeoutMs, signal))));
    const sample = range(Math.min(MAX_LANES * Math.ceil(jobCount / 16 / MAX_LANES), 64)).map(() => ({
      base: commonBase ? group.g : 1n + context.random.below(group.p - 1n),
      exponent: grid.columns > 1 ? randomShare(context, grid) : context.random.bigint(exponentBits),
    }));
    const trivial = [{ base: group.g, exponent: 1n }];
    // The first request also pays for the connection.
    const roundTripMs = Math.min(await ask(trivial), await ask(trivial));
    // A common base's table is built once, so it is the second sample that shows the cost of a job.
    const sampleMs = Math.min(await ask(sample), commonBase ? await ask(sample) : Infinity);
    const msPerJob = Math.max(0, sampleMs - roundTripsFor(shape, sample.length) * roundTripMs) / sample.length;
    const speed = { roundTripMs, msPerJob, at: performance.now() };
    this.#serverSpeeds.set(key, speed);
    return speed;
  }
}
