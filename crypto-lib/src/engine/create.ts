import { createRandom, type Random } from "@ostrakon/prng";
import { OutsourcingEngine } from "../outsourcing/engine.js";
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
  const engine = new LocalEngine(await Pool.start(platform, options));
  return settings ? new OutsourcingEngine({ engine, random: options.random ?? createRandom() }, settings) : engine;
}
