/** The module's functions that move points between lanes and tables. */
import { chunks, range } from "../../lists.js";
import { count as loop, i32, i32x4, v128, type Code, type Local, type Locals } from "../wasm/assembler.js";
import { Z, type Curve } from "./curve.js";
import { at, limbAt, type Define, type LimbWriter } from "./field.js";

/** More sums than these at once would not fit the registers. */
const SUMS = 9;

const pair = (first: Local, second: Local): Code => v128.firstLanes(i32x4.splat(first.get), i32x4.splat(second.get));

export function defineMoves(define: Define, curve: Curve, count: number): void {
  const limbs = range(count * curve.identity.length);
  const coordinateOf = (limb: number): number => Math.floor(limb / count);

  /** Stores limb `i`, with its sign bit flipped in the lanes that want the inverse. */
  function signer(w: LimbWriter, to: Local, sign0: Local, sign1: Local): (limb: Code, i: number) => Code {
    const flip = w.keep(v128.and(pair(sign0, sign1), w.number(-0)));
    return (limb, i) =>
      v128.store(limbAt(at(to), i), curve.negated.includes(coordinateOf(i)) ? v128.xor(limb, flip) : limb);
  }

  /** The wanted limbs lie `stride` bytes apart. */
  const gather =
    (wantedLimbs: readonly number[], stride: number) =>
    (w: LimbWriter, { parameters: [to, a, b, sign0, sign1] }: Locals): void => {
      const store = signer(w, to, sign0, sign1);
      w.body.push(wantedLimbs.map((i, n) => store(v128.loadLanes([a.get, stride * n], [b.get, stride * n]), i)));
    };

  function scatter(w: LimbWriter, { parameters: [a, b, from] }: Locals): void {
    for (const i of limbs) {
      const limb = w.keep(v128.load(limbAt(at(from), i)));
      w.body.push([a, b].map((to, lane) => v128.storeLane(limbAt(at(to), i), limb, lane)));
    }
  }

  const scan =
    (wantedLimbs: readonly number[]) =>
    (w: LimbWriter, locals: Locals): void => {
      const [to, table, end, offset0, offset1, sign0, sign1] = locals.parameters;
      const store = signer(w, to, sign0, sign1);
      w.body.push([offset0, offset1].map((offset) => offset.set(i32.add(offset.get, table.get))));
      const [wanted, entry, mask] = [w.keep(pair(offset0, offset1)), locals.i32(), locals.v128()];
      const sums = range(SUMS).map(() => locals.v128());
      for (const some of chunks(wantedLimbs, SUMS)) {
        const read = some.map((i, n) =>
          sums[n].set(v128.or(sums[n].get, v128.and(mask.get, v128.load(limbAt(at(entry), i))))),
        );
        w.body.push(
          some.map((_, n) => sums[n].set(v128.zero)),
          loop(entry, table.get, end.get, 16 * limbs.length, [
            mask.set(i32x4.eq(wanted, i32x4.splat(entry.get))),
            read,
          ]),
          some.map((i, n) => store(sums[n].get, i)),
        );
      }
    };

  define(5, gather(limbs, 16), "gather");
  define(3, scatter, "scatter");
  define(7, scan(limbs), "scan");
  if (!curve.addAffine) return;
  const withoutZ = limbs.filter((i) => coordinateOf(i) !== Z);
  define(5, gather(withoutZ, 8), "gatherPacked");
  define(7, scan(withoutZ), "scanAffine");
}
