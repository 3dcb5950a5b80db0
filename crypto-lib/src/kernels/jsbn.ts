import jsbn from "jsbn";
import type { Kernel } from "./kernel.js";
import { objectMachine } from "./object-machine.js";

const { BigInteger } = jsbn;
type Big = InstanceType<typeof BigInteger>;

const from = (value: bigint): Big => new BigInteger(value.toString(16), 16);
const to = (value: Big): bigint => BigInt(`0x${value.toString(16)}`);

/** Tom Wu's library, which the papers measured. It stands in for a slow device, and is not constant-time. */
export const jsbnKernel: Kernel = {
  name: "jsbn",
  lanes: 1,
  machine(modulus) {
    const m = from(modulus);
    return objectMachine<Big>(modulus, {
      squareCost: 0.8,
      from,
      to,
      multiply: (a, b) => a.multiply(b).mod(m),
      square: (a) => a.square().mod(m),
    });
  },
  // jsbn gives 1 for an exponent of zero, even modulo 1.
  power: (modulus, base, exponent) => to(from(base).modPow(from(exponent), from(modulus))) % modulus,
};
