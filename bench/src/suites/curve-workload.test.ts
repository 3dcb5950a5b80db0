import { expect, test } from "vitest";
import { groups } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { drawWorkload } from "./curve-workload.js";

test.for([
  ["ristretto255", "distinct", 3],
  ["p256", "known", 0],
  ["p28224", "fresh", 1],
])("on %s with %s bases, a wrong, misplaced or missing result shows", async ([curve, bases, pointCount]) => {
  const [group, engine] = [groups[curve], await createEngine({ threads: 0 })];
  const { scalars, points, isRight } = drawWorkload(curve, bases, 3, "seed");
  expect(new Set(points).size).toBe(pointCount);
  const baseOf = (i) => (pointCount ? group.decodeUnchecked(points[i % pointCount]) : group.g);
  const jobs = scalars.map((exponent, i) => ({ base: baseOf(i), exponent }));
  const [a, b, c] = (await engine.exp(group, jobs)).map((point) => group.encode(point));
  await engine.close();
  expect(isRight([a, b, c])).toBe(true);
  for (const wrong of [
    [a, b, group.encode(group.g)],
    [b, a, c],
    [a, b],
  ])
    expect(isRight(wrong)).toBe(false);
});
