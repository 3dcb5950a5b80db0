import fc from "fast-check";

/** The keys that lead to each value in `tree`, lists and objects included. */
export const pathsIn = (tree) =>
  typeof tree === "object" && tree !== null
    ? Object.entries(tree).flatMap(([key, value]) => [[key], ...pathsIn(value).map((rest) => [key, ...rest])])
    : [];

export const valueAt = (tree, path) => path.reduce((node, key) => node[key], tree);

/** A copy of `tree` with another value at `path`. */
export function withValue(tree, [key, ...rest], value) {
  if (key === undefined) return value;
  const copy = Array.isArray(tree) ? [...tree] : { ...tree };
  copy[key] = withValue(tree[key], rest, value);
  return copy;
}

/** A JSON value with any one part of it replaced by any other JSON. */
export const damagedJson = (tree) =>
  fc
    .tuple(
      fc.constantFrom([], ...pathsIn(tree)),
      fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom([], {}, "", -1)),
    )
    .map(([path, value]) => withValue(tree, path, value));
