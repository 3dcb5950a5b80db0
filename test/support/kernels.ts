import { KERNEL_NAMES } from "@ostrakon/crypto-lib";
import { loadGmpAddon } from "@ostrakon/crypto-lib/gmp";

function gmpIsBuilt() {
  try {
    return Boolean(loadGmpAddon());
  } catch (error) {
    if (process.env.CI) throw error;
    return false;
  }
}

/** Without the addon its tests are reported as skipped. In CI that is a failure. */
export const hasGmp = gmpIsBuilt();

/** The native kernel's variants that this processor can run. */
export const variants = hasGmp ? (loadGmpAddon().variants ?? []) : [];

/** What `auto` takes in Node, if the addon is built. */
export const addonKernel = variants.length > 0 ? "native" : "gmp";

const missing = { gmp: !hasGmp, native: variants.length === 0 };
export const kernels = KERNEL_NAMES.map((kernel) => ({ kernel, skip: missing[kernel] ?? false }));
