import fc from "fast-check";
import { expect, test } from "vitest";
import { p, q } from "../support/electionguard-1/arithmetic.js";
import { jsonOf, startVerifier } from "../support/electionguard-1/files.js";
import { pathsIn, valueAt, withValue } from "../support/json-trees.js";
import { writeRecord } from "../support/electionguard-1/record.js";
import { shifted } from "../support/electionguard-1/tampering.js";
import { countCpuSeconds } from "../support/processor-time.js";

const { verify } = await startVerifier();
const honest = writeRecord();
const file = fc.constantFrom(...Object.keys(honest));

/** What the format leaves out of every hash and proof. */
const UNCHECKED = /^manifest.json candidates|extended_data$|^(encrypted_)?tally.json object_id$/;
const checked = pathsIn(honest).filter((path) => path.length > 1 && !UNCHECKED.test(path.join(" ")));
const isLeaf = (value) => value === null || typeof value !== "object";

/** Draws the kind of field first, or the many shares would crowd out all else. */
function anyOf(paths) {
  const kinds = new Map();
  for (const path of paths) {
    const kind = [path[0].split("/")[0], path.findLast((key) => !/^\d+$/.test(key))].join();
    kinds.set(kind, [...(kinds.get(kind) ?? []), path]);
  }
  return fc.noBias(fc.constantFrom(...kinds.values()).chain((own) => fc.constantFrom(...own)));
}

function another(value, by) {
  if (typeof value === "bigint") return value < q ? (value + BigInt(by)) % q : value < p ? shifted(value) : value + 2n;
  if (typeof value === "boolean") return !value;
  return value === null ? "text" : value + by;
}

test("no checked value can be changed unnoticed", () =>
  fc.assert(
    fc.asyncProperty(
      anyOf(checked.filter((path) => isLeaf(valueAt(honest, path)))),
      fc.integer({ min: 1, max: 9 }),
      async (path, by) => {
        const verdict = await verify(withValue(honest, path, another(valueAt(honest, path), by)));
        if (path[0].startsWith("encryption_devices")) expect(verdict.warnings[0].reason).toBe("broken-chain");
        else expect(verdict.valid).toBe(false);
      },
    ),
    { numRuns: 150 },
  ));

test("a value of another type is malformed, and its place is named", () => {
  const typeOf = (value) => (Array.isArray(value) ? "list" : typeof value).replace("bigint", "string");
  const present = checked.filter((path) => valueAt(honest, path) !== null);
  return fc.assert(
    fc.asyncProperty(anyOf(present), fc.jsonValue({ maxDepth: 2 }), async (path, value) => {
      fc.pre(value !== null && typeOf(value) !== typeOf(valueAt(honest, path)));
      const verdict = await verify(withValue(honest, path, value));
      expect(verdict).toMatchObject({ valid: false, file: path[0], step: 1, reason: "malformed" });
      expect(verdict.message).toContain(`At ${path.slice(1).join(".")}: `);
    }),
    { numRuns: 100 },
  );
});

test("a file of noise, of other JSON, or cut short is malformed", () => {
  const cutShort = (text) => fc.nat(text.length - 1).map((length) => text.slice(0, length));
  const damaged = file.chain((path) =>
    fc.tuple(
      fc.constant(path),
      fc.oneof(
        fc.uint8Array(),
        fc.string({ unit: "binary" }),
        fc.json({ maxDepth: 3 }),
        cutShort(jsonOf(honest[path])),
      ),
    ),
  );
  return fc.assert(
    fc.asyncProperty(damaged, async ([path, content]) => {
      expect(await verify({ ...honest, [path]: content })).toMatchObject({ file: path, step: 1, reason: "malformed" });
    }),
    { numRuns: 100 },
  );
});

test.each([
  ["deep nesting", "too-large", () => "[".repeat(5e6)],
  ["millions of values", "too-large", () => `[${"[],".repeat(5e6)}[]]`],
  ["a huge file", "too-large", () => new Uint8Array(2 ** 27 + 1)],
  ["a long list of wrong items", "malformed", () => ({ ...honest["manifest.json"], contests: Array(4e5).fill({}) })],
  ["UTF-16", "malformed", () => Buffer.from(`\ufeff${jsonOf(honest["manifest.json"])}`, "utf16le")],
  ["a repeated key", "malformed", () => `{"type":"other",${jsonOf(honest["manifest.json"]).slice(1)}`],
])("%s is refused quickly", async (_, reason, make) => {
  const record = { ...honest, "manifest.json": make() };
  const cpuSeconds = countCpuSeconds();
  expect(await verify(record)).toMatchObject({ file: "manifest.json", step: 1, reason });
  expect(cpuSeconds()).toBeLessThan(3);
});

test.each(["", "0x0A", "-1", " 0A", "0A\n", "1_0", "0".repeat(2049)])("hex like %#: is malformed", async (text) => {
  const record = withValue(honest, ["context.json", "manifest_hash"], text);
  expect(await verify(record)).toMatchObject({ file: "context.json", reason: "malformed" });
});
