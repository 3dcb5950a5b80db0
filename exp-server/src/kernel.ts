import { KernelUnavailableError, type KernelName, type Pool } from "@ostrakon/crypto-lib";
import { createPool } from "@ostrakon/crypto-lib/engine";

export const ADDON_KERNELS: readonly KernelName[] = ["native", "gmp"];

export interface KernelOptions {
  /** The default is one for each core. */
  readonly threads?: number;
  /** Refuses to start without the addon. Otherwise WebAssembly runs in its place. */
  readonly requireGmp?: boolean;
}

/** A pool on the fastest kernel that can run. Unless that is `native`, the warning says why not. */
export async function startPool({ threads, requireGmp }: KernelOptions): Promise<{ pool: Pool; warning?: string }> {
  try {
    return { pool: await createPool({ kernel: "native", threads }) };
  } catch (error) {
    if (!(error instanceof KernelUnavailableError)) throw error;
    return { pool: await createPool({ kernel: requireGmp ? "gmp" : "auto", threads }), warning: error.message };
  }
}
