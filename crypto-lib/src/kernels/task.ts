import type { CurveName, Job } from "../groups/group.js";

/** A modulus, or a curve. */
export type Domain = bigint | CurveName;

/** The exponents that one base is raised to. */
export interface Family {
  readonly base: bigint;
  readonly exponents: readonly bigint[];
  /** How many powers of this base the thread should expect from the whole batch. */
  readonly uses: number;
}

interface Work {
  /** Every exponent is below 2^bits. At least 1. */
  readonly bits: number;
  /** Whether time and addresses must be independent of bases and exponents. */
  readonly secret: boolean;
}

/** Gives one result for each exponent, family by family. */
export interface PowersTask extends Work {
  readonly domain: bigint;
  readonly families: readonly Family[];
  /** A secret base is never remembered or looked up: the time taken would show which base it is. */
  readonly secretBases: boolean;
}

/** Gives one result: the product of the powers. */
export interface ProductTask extends Work {
  readonly domain: bigint;
  readonly terms: readonly Job<bigint>[];
  /** The bases' values never steer a product, so only secret exponents need the slower method. */
  readonly secretExponents: boolean;
}

/** Products of powers on a curve. A lone power is a product of one term. */
export interface CurveTask extends Work {
  readonly curve: CurveName;
  readonly secretBases: boolean;
  /** The limbs of each base in turn. A secret base is listed again for each of its terms. */
  readonly bases: Float64Array;
  /** How many powers of each base the thread should expect from the whole batch. */
  readonly uses: Uint32Array;
  /** For each term, the number of its base. */
  readonly baseOf: Uint32Array;
  /** Four words for each term, the lowest first. */
  readonly scalars: BigUint64Array;
  /** How many terms each product has. */
  readonly lengths: Uint32Array;
  /** Whether to encode the results. A piece of a long product has no use for that. */
  readonly encode: boolean;
}

/** The limbs of each product in turn, and their encodings run together if the task asked for them. */
export interface CurveResults {
  readonly limbs: Float64Array;
  readonly hex: string;
}

/** A slice of work for one thread. Bases are reduced. */
export type Task = PowersTask | ProductTask | CurveTask;
export type Results = bigint[] | CurveResults;
