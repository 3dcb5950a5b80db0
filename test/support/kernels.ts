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

export const kernels = KERNEL_NAMES.map((kernel) => ({ kernel, skip: kernel === "gmp" && !hasGmp }));
