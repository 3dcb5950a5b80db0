import { createRandom, type Random } from "@ostrakon/prng";
import { toSettings, type OutsourceOptions } from "../outsourcing/options.js";
import type { Platform, PoolOptions } from "../pool/workers.js";
import { Pool } from "../pool/pool.js";
import type { Engine } from "./engine.js";
import { LocalEngine } from "./local.js";

/** How an engine computes, and where. */
export interface EngineOptions extends PoolOptions {
  /** Exp-servers that may take on work, and the rules for using them. Without this, everything stays local. */
  readonly outsource?: OutsourceOptions;
  /** The source of shares and check weights. The default is a Fortuna instance of the engine's own. */
  readonly random?: Random;
}

export async function startEngine(platform: Platform, options: EngineOptions): Promise<Engine> {
  const settings = options.outsource && toSettings(options.outsource);
  // A vote without exp-servers has no bytes to spare for this. It comes first, so that a failed import leaves no workers.
  const outsourcing = settings && (await import("../outsourcing/engine.js"));
  const engine = new LocalEngine(await Pool.start(platform, options));
  if (!outsourcing) return engine;
  return new outsourcing.OutsourcingEngine({ engine, random: options.random ?? createRandom() }, settings);
}
