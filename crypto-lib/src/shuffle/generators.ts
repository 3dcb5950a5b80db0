/** The generators of a shuffle's commitments. Whoever knew a logarithm between them could change votes unseen. */
import type { Engine } from "../engine/engine.js";
import { isSafePrime, type Group, type GroupOperations } from "../groups/group.js";
import { unvalidatedGroup } from "../groups/modular.js";
import { bitLength, fromBytes } from "../integers.js";
import { chunks, range } from "../lists.js";
import type { RunOptions } from "../pool/pool.js";
import { elementBytes, hashTranscript, stretch, type Hashable } from "../proofs/transcript.js";
import { hasherFor } from "./hash-to-curve.js";

type Progress = (done: number) => void;

/** 32 MiB of numbers for a group of 4096 bits. */
const MAX_KEPT_GENERATORS = 2 ** 16;
const POINTS_BETWEEN_PAUSES = 64;

/** The first generators of the latest group, with its seed. */
let kept: { readonly id: bigint; readonly list: readonly unknown[] } | undefined;
const keptFor = (id: bigint): readonly unknown[] => (kept?.id === id ? kept.list : []);

/** Released records fix the seed of a safe-prime group. Elsewhere p alone does not name the group. */
const seedOf = <E>(group: Group<E>): Uint8Array =>
  hashTranscript(
    isSafePrime(group)
      ? ["ostrakon shuffle generators 1", group.p]
      : ["ostrakon shuffle generators 2", group.p, group.q, elementBytes(group, group.g)],
  );

/** Hashes that are wider than p, each to the power (p - 1) / q. */
async function hashToSubgroup(
  engine: Engine,
  group: Group<bigint>,
  seed: Uint8Array,
  indices: readonly number[],
  onProgress: Progress,
): Promise<bigint[]> {
  const { name, p, q } = group;
  const roots = indices.map((i) => fromBytes(stretch([seed, i], group.elementBytes + 16)) % p);
  if (isSafePrime(group)) return roots.map((root) => group.mul(root, root));
  // The engine takes only exponents below a group's order, so it is given all the numbers modulo p as the group.
  const units = unvalidatedGroup(name, { p, q: p - 1n, g: 1n }, "other");
  const exponent = (p - 1n) / q;
  const jobs = roots.map((base) => ({ base, exponent }));
  // A server that answered with powers of g would know every logarithm.
  return engine.exp(units, jobs, { secret: "none", outsource: "never", bits: bitLength(exponent), onProgress });
}

async function hashToPoints(
  { name }: GroupOperations<unknown>,
  seed: Uint8Array,
  indices: readonly number[],
  onProgress: Progress,
): Promise<unknown[]> {
  const hashToCurve = hasherFor(name);
  const points = [];
  for (const some of chunks(indices, POINTS_BETWEEN_PAUSES)) {
    // The engine's workers cannot hash, and a long list would hold up this thread for a minute.
    if (points.length > 0) await new Promise((resolve) => setTimeout(resolve));
    points.push(...some.map((i) => hashToCurve(hashTranscript([seed, i]))));
    onProgress(points.length);
  }
  return points;
}

async function hashToElements<E>(
  engine: Engine,
  group: Group<E>,
  seed: Uint8Array,
  indices: readonly number[],
  onProgress: Progress,
): Promise<E[]> {
  const elements = (await (group.kind === "curve"
    ? hashToPoints(group, seed, indices, onProgress)
    : hashToSubgroup(engine, group as unknown as Group<bigint>, seed, indices, onProgress))) as E[];
  if (elements.some((element) => group.equals(element, group.identity))) {
    throw new RangeError(`A shuffle's generator in ${group.name} is the identity, which would commit to nothing.`);
  }
  return elements;
}

/** An element that follows from `item`, and whose logarithm nobody knows. It is h for the seed that `item` hashes to. */
export const hashToGroup = async <E>(engine: Engine, group: Group<E>, item: Hashable): Promise<E> =>
  (await hashToElements(engine, group, hashTranscript(item), [0], () => undefined))[0];

/** h, then h_1 to h_count. Progress counts all `count + 1` of them. */
export async function generators<E>(
  engine: Engine,
  group: Group<E>,
  count: number,
  { onProgress }: Pick<RunOptions, "onProgress"> = {},
): Promise<E[]> {
  const total = count + 1;
  const seed = seedOf(group);
  const id = fromBytes(seed);
  const known = keptFor(id).slice(0, total) as E[];
  const missing = range(total).slice(known.length);
  const progress: Progress = (done) => {
    if (done < missing.length) onProgress?.(known.length + done, total);
  };
  const all = known.concat(await hashToElements(engine, group, seed, missing, progress));
  // Squares cost too little to be worth their memory. Another call may have kept a longer list in the meantime.
  if (!isSafePrime(group) && total > keptFor(id).length) kept = { id, list: all.slice(0, MAX_KEPT_GENERATORS) };
  onProgress?.(total, total);
  return all;
}
