import { afterEach, beforeAll, describe, expect, test, vi } from "vitest";
import { seededRandom } from "../../../../test/support/seeded.js";
import { groups } from "../../groups/named.js";
import { Point } from "../../groups/point.js";
import { range } from "../../lists.js";
import { CurveKernel } from "./kernel.js";
import { loadCurve } from "./load.js";
import { CurveMachine } from "./machine.js";
import { p256 } from "./p256.js";
import { ristretto255 } from "./ristretto255.js";

// On Node 20 this turns relaxed SIMD on.
beforeAll(() => void loadCurve("p256", true));

describe.for([
  { group: groups.ristretto255, curve: ristretto255 },
  { group: groups.p256, curve: p256 },
])("$group.name", ({ group, curve }) => {
  const random = seededRandom(group.name);
  const points = [group.g];
  for (const i of range(40)) points.push(group.mul(points[i], points[i]));

  /** Every call into the module with its addresses, and the memory afterwards. */
  function observe({ bases, baseOf, scalar, ...rest }) {
    const machine = new CurveMachine(curve, true);
    const calls = [];
    for (const [name, operation] of Object.entries(machine.operations)) {
      machine.operations[name] = (...args) => {
        calls.push(`${name} ${name.startsWith("scan") ? args.slice(0, 3) : args}`);
        operation(...args);
      };
    }
    new CurveKernel(machine).products({
      bases: Float64Array.from(bases.flatMap((base) => Point.demandOn(group.name, base))),
      baseOf: Uint32Array.from(baseOf),
      uses: Uint32Array.from(bases, () => 1),
      scalars: BigUint64Array.from(baseOf.map(scalar).flatMap((k) => [k, k >> 64n, k >> 128n, k >> 192n])),
      ...{ bits: 256, secret: true, secretBases: false, encode: true, ...rest },
    });
    return { calls: calls.join("\n"), memory: Buffer.from(machine.memory.buffer) };
  }

  const anyScalar = () => random.below(group.q);

  function expectAlike(first, second) {
    expect(first.calls).toContain("scan");
    expect(first.calls === second.calls).toBe(true);
    expect(first.memory.equals(second.memory)).toBe(true);
  }

  // One base gets a table, one shares its doublings, and the others make a product and a lone power.
  const baseOf = [...Array(20).fill(0), 1, 1, 1, 2, 3, 4, 5];
  const mixed = { bases: points.slice(0, 6), baseOf, lengths: Uint32Array.of(...Array(23).fill(1), 3, 1) };

  test("no call, address or remnant in memory depends on secret scalars", () => {
    const usual = observe({ ...mixed, scalar: anyScalar });
    for (const scalar of [0n, group.q - 1n]) expectAlike(usual, observe({ ...mixed, scalar: () => scalar }));
  });

  test("nor on secret bases", () => {
    const task = { baseOf: range(40), lengths: Uint32Array.of(1, 39), secretBases: true, scalar: anyScalar };
    const usual = observe({ ...task, bases: points.slice(1) });
    for (const base of [group.identity, group.g]) expectAlike(usual, observe({ ...task, bases: Array(40).fill(base) }));
  });

  test("public scalars are seen to steer both", () => {
    const [first, second] = range(2).map(() => observe({ ...mixed, scalar: anyScalar, secret: false }));
    expect([first.calls === second.calls, first.memory.equals(second.memory)]).toEqual([false, false]);
  });

  test("a scan does not use its digits as addresses", () => {
    const machine = new CurveMachine(curve, true);
    const [to, table] = [machine.take(), machine.identity];
    machine.operations.scan(to, table, table + machine.cell, 0, 2 ** 30, 0, 0);
    const [chosen, outside] = [to, to + 8].map((lane) => machine.read(lane, []));
    expect(chosen).toEqual(machine.read(table, []));
    expect(outside).toEqual(chosen.map(() => 0));
  });
});

describe("falling back", () => {
  afterEach(() => vi.unstubAllGlobals());

  test.for(["ristretto255", "p256"])("%s takes the narrow limbs where a multiply-add is not fused", async (name) => {
    expect(loadCurve(name, true)).not.toBe(loadCurve(name, false));
    vi.resetModules();
    const { f64x2 } = await import("../wasm/assembler.js");
    f64x2.relaxedMadd = (a, b, c) => f64x2.add(f64x2.mul(a, b), c);
    const unfused = await import("./load.js");
    expect(unfused.loadCurve(name, true)).toBeDefined();
    expect(unfused.loadCurve(name, true)).toBe(unfused.loadCurve(name, false));
  });

  function forbidden() {
    throw new EvalError("Refused by the content security policy.");
  }

  test.for([undefined, { Module: forbidden }])("groups and engines work without WebAssembly, case %#", async (stub) => {
    const { g, mul, encode } = groups.ristretto255;
    const wanted = encode(mul(g, mul(g, g)));
    vi.resetModules();
    vi.stubGlobal("WebAssembly", stub);
    const group = (await import("../../groups/named.js")).groups.ristretto255;
    const engine = await (await import("../../platform/node.js")).createEngine({ threads: 0 });
    const [square] = await engine.exp(group, [{ base: group.decodeUnchecked(encode(g)), exponent: 2n }]);
    expect(group.encode(group.mul(square, group.g))).toBe(wanted);
    expect((await import("./load.js")).loadCurve("ristretto255", true)).toBeUndefined();
    await engine.close();
  });
});
