import fc from "fast-check";
import { afterAll, vi } from "vitest";
import { rememberPowers, rememberSignatures } from "./remembering.js";

// Files share a process. Each needs its own copy of the scaffolding, which holds seeded generators and registers hooks.
vi.resetModules();
vi.restoreAllMocks();
vi.unstubAllGlobals();
vi.unstubAllEnvs();
vi.useRealTimers();

afterAll(rememberPowers());
afterAll(rememberSignatures());

fc.configureGlobal({ seed: Number(process.env.OSTRAKON_TEST_SEED ?? 508), numRuns: 40 });
