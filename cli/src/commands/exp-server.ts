import { groups, type ModularGroup } from "@ostrakon/crypto-lib";
import { DEFAULT_LIMITS, startExpServer } from "@ostrakon/exp-server";
import { UsageError } from "../errors.js";
import type { ServerFlags } from "../options.js";
import { runUntilStopped, serviceOptions } from "../servers/serving.js";

export interface ExpServerFlags extends ServerFlags {
  readonly requireGmp?: boolean | string;
  readonly origins?: string[];
  readonly moduli?: string[];
  readonly maxBatch?: number;
  readonly maxBody?: number;
  readonly maxWork?: number;
  readonly maxQueue?: number;
}

/** The origin of a web address, as a browser would send it. */
export function originOf(text: string): string {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new UsageError(`"${text}" is not an origin like https://vote.example.org.`);
}

export const modularGroupNamed = (name: string): ModularGroup | undefined =>
  Object.values(groups).find((group): group is ModularGroup => group.name === name && group.kind === "modular");

function modulusOf(text: string): bigint {
  const group = modularGroupNamed(text);
  if (group) return group.p;
  if (/^[0-9a-f]+$/i.test(text)) return BigInt(`0x${text}`);
  throw new UsageError(`"${text}" is neither the name of a modular group nor a number in hex.`);
}

/** From the environment a switch comes as text. */
const isOn = (value: boolean | string = false): boolean => !/^(false|no|off|0|)$/i.test(String(value));

export async function expServer(flags: ExpServerFlags): Promise<void> {
  const server = await startExpServer({
    ...(await serviceOptions("exp-server", flags)),
    requireGmp: isOn(flags.requireGmp),
    threads: flags.threads,
    origins: flags.origins?.length ? flags.origins.map(originOf) : undefined,
    moduli: flags.moduli?.length ? flags.moduli.map(modulusOf) : undefined,
    limits: {
      batch: flags.maxBatch ?? DEFAULT_LIMITS.batch,
      bodyBytes: flags.maxBody ?? DEFAULT_LIMITS.bodyBytes,
      work: flags.maxWork ?? DEFAULT_LIMITS.work,
      queue: flags.maxQueue ?? DEFAULT_LIMITS.queue,
    },
  });
  await runUntilStopped(server);
}
