/** UCL's paper ships its fixed-base tables from the server. This measures that against building them on the device. */
import { normalizeZ } from "@noble/curves/abstract/curve.js";
import { p256 } from "@noble/curves/nist.js";
import { concatBytes } from "@noble/hashes/utils.js";
import { fromBytes, range, toBytes } from "@ostrakon/crypto-lib";
import { demandCorrect, seeded, timed, type Trial } from "./suite.js";

const { Point } = p256;
type Entry = typeof Point.BASE;

const COORDINATE_BYTES = 32;
/** noble adds a blind of 128 bits to a secret scalar, and its tables cover those too. */
const SCALAR_BITS = 256 + 128;

export interface TableSize {
  readonly window: number;
  readonly rows: number;
  readonly bytes: number;
}

/** The paper's 50 kB, and the size that the engine uses without WebAssembly. */
export const TABLE_SIZES: readonly TableSize[] = [4, 8].map((window) => {
  const rows = Math.ceil(SCALAR_BITS / window) + 1;
  return { window, rows, bytes: rows * 2 ** window * COORDINATE_BYTES };
});

/** What a server would send: for each window, the multiples of its first point, as bare coordinates. */
export function shippedTable({ window, rows }: TableSize, base: Entry = Point.BASE): Uint8Array {
  const entries: Entry[] = [];
  for (let row = 0, first = base; row < rows; row++, first = entries[entries.length - 1].double()) {
    for (let i = 0; i < 2 ** (window - 1); i++) entries.push(i === 0 ? first : entries[entries.length - 1].add(first));
  }
  return concatBytes(
    ...normalizeZ(Point, entries).flatMap(({ X, Y }) => [X, Y].map((c) => toBytes(c, COORDINATE_BYTES))),
  );
}

/** It believes the server. Checking the entries would cost as much as building them. */
function readTable(bytes: Uint8Array): Entry[] {
  const coordinate = (i: number): bigint => fromBytes(bytes.subarray(i * COORDINATE_BYTES, (i + 1) * COORDINATE_BYTES));
  return range(bytes.length / (2 * COORDINATE_BYTES)).map((i) =>
    Point.fromAffine({ x: coordinate(2 * i), y: coordinate(2 * i + 1) }),
  );
}

export const tableTrial = (size: TableSize, shipped: boolean): Trial => ({
  async sample(seed) {
    const base = Point.BASE.multiplyUnsafe(seeded(seed).below(Point.Fn.ORDER));
    const lastScalar = 2n ** BigInt(size.window * size.rows - 1) % Point.Fn.ORDER;
    const expected = base.multiplyUnsafe(lastScalar);
    const bytes = shipped ? shippedTable(size, base) : undefined;
    const { result, ms } = await timed(() =>
      bytes ? readTable(bytes).at(-1) : base.precompute(size.window).multiply(lastScalar),
    );
    demandCorrect(result?.equals(expected) === true);
    return { ms: { "": ms }, note: shipped ? "without the download" : undefined };
  },
});
