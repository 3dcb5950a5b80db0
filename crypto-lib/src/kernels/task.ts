import type { CurveName, Job } from "../groups/group.js";

/** A modulus, or a curve whose points are packed into numbers. */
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
  readonly domain: Domain;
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

/** A slice of work for one thread. Bases are reduced. */
export type Task = PowersTask | ProductTask;
