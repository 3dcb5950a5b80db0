import fc from "fast-check";

const pathsIn = (value) =>
  typeof value === "object" && value !== null
    ? [[], ...Object.entries(value).flatMap(([key, item]) => pathsIn(item).map((path) => [key, ...path]))]
    : [[]];

function replaced(value, [key, ...rest], by) {
  if (key === undefined) return by;
  const item = replaced(value[key], rest, by);
  return Array.isArray(value) ? value.with(Number(key), item) : { ...value, [key]: item };
}

/** A JSON value with any one part of it replaced by any other JSON. */
export const damagedJson = (value) =>
  fc
    .tuple(fc.constantFrom(...pathsIn(value)), fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.constantFrom([], {}, "", -1)))
    .map(([path, by]) => replaced(value, path, by));
