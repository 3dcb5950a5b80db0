/** The whole numbers from `min` to `max`. */
export const between = (min: number, max: number): number[] => range(max - min + 1).map((i) => min + i);

export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Consecutive pieces of at most `size` items. */
export const chunks = <T>(items: readonly T[], size: number): T[][] =>
  range(Math.ceil(items.length / size)).map((piece) => items.slice(piece * size, (piece + 1) * size));

/** Undoes a flattening: cuts `flat` into lists as long as those in `shape`. */
export function regroup<T>(flat: readonly T[], shape: readonly (readonly unknown[])[]): T[][] {
  let end = 0;
  return shape.map(({ length }) => flat.slice(end, (end += length)));
}

/** The positions of equal keys, together, in order of first appearance. */
export function positionsByKey<K>(keys: readonly K[]): Map<K, number[]> {
  const positions = new Map<K, number[]>();
  keys.forEach((key, position) => {
    const known = positions.get(key);
    if (known) known.push(position);
    else positions.set(key, [position]);
  });
  return positions;
}

/** The positions of the jobs on each base. */
export function positionsByBase(jobs: readonly { readonly base: bigint }[]): number[][] {
  let last = { base: -1n, key: "" };
  // Keys are text because a Map hashes only a bigint's lowest word, which a hostile client could make collide.
  const keys = jobs.map(({ base }) => (base === last.base ? last : (last = { base, key: base.toString(16) })).key);
  return [...positionsByKey(keys).values()];
}
