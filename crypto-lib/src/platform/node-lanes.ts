/** The `native` kernel: the addon's vector lanes, with GMP for what they cannot take. */
import { bitLength } from "../integers.js";
import { windowProduct } from "../kernels/algorithms/window.js";
import { KernelUnavailableError, type Kernel, type Machine } from "../kernels/kernel.js";
import { Workspace } from "../kernels/workspace.js";
import { range } from "../lists.js";
import { gmpKernel, loadGmpAddon, type GmpAddon, type Variant } from "./gmp.js";

const MAX_MODULUS_BITS = 8192;
/** A real group's size, and four small ones that leave each possible number of rows for a product's last pass. */
const TRIAL_BITS = [4096, 400, 450, 500, 550];
const TRIAL_PLAN = { bits: 4, width: 2, secret: true, cost: 0 };

function laneMachine(addon: GmpAddon, { name, lanes }: Variant, modulus: bigint): Machine {
  const machine = new addon.LaneMachine(name, modulus);
  const cellBytes = machine.cellBytes();
  return {
    lanes,
    radix: 1n << BigInt(machine.radixBits()),
    cellBytes,
    costs: { square: 0.77, scan: 3.6 / cellBytes },
    reserve: machine.reserve.bind(machine),
    write: machine.write.bind(machine),
    read: machine.read.bind(machine),
    wipe: machine.wipe.bind(machine),
    run(programs) {
      machine.run(...programs.map(({ words }) => words));
    },
  };
}

/** A compiler's or a processor's fault would give wrong powers and no error. Each lane has a power of its own. */
function agreesWithGmp(addon: GmpAddon, variant: Variant, bits: number): boolean {
  const top = 1n << BigInt(bits - 1);
  const modulus = top | (3n ** BigInt(bits) % top);
  const workspace = new Workspace(laneMachine(addon, variant, modulus), modulus);
  const jobs = range(variant.lanes).map((lane) => ({
    base: modulus - 1n - modulus / BigInt(7 + lane),
    exponent: BigInt(15 - lane),
  }));
  const powers = workspace.compute(
    jobs.map((job) => windowProduct(workspace, TRIAL_PLAN, [job])),
    true,
  );
  return jobs.every(({ base, exponent }, lane) => powers[lane] === addon.powm(base, exponent, modulus));
}

/** On the fastest of the addon's variants that passes its trial. */
export function nativeKernel(addon = loadGmpAddon()): Kernel {
  // A checkout keeps its compiled addon when its sources change.
  if (!Object.hasOwn(addon, "variants")) throw new KernelUnavailableError("The addon is outdated. Run `npm rebuild`.");
  const variant = addon.variants.find((candidate) => TRIAL_BITS.every((bits) => agreesWithGmp(addon, candidate, bits)));
  if (!variant) {
    const tried = addon.variants.map(({ name }) => name).join(" and ");
    throw new KernelUnavailableError(
      tried
        ? `The native kernel gave wrong results with ${tried}. Run \`npm rebuild\` with the compiler's default flags.`
        : "The native kernel needs a processor with AVX-512 IFMA, AVX2 and FMA, or NEON. This one has none of them.",
    );
  }
  const gmp = gmpKernel();
  const fitsLanes = (modulus: bigint): boolean =>
    modulus % 2n === 1n && modulus > 1n && bitLength(modulus) <= MAX_MODULUS_BITS;
  return {
    name: "native",
    lanes: variant.lanes,
    machine: (modulus) => (fitsLanes(modulus) ? laneMachine(addon, variant, modulus) : gmp.machine(modulus)),
    power: gmp.power,
  };
}
