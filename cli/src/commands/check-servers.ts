import { bitLength, serverListProblem, unvalidatedGroup, type ModularGroup } from "@ostrakon/crypto-lib";
import { checkServer, MAX_MODULUS_BITS, type ServerCheck } from "@ostrakon/exp-server";
import { withContext } from "../context.js";
import { EXIT, UsageError } from "../errors.js";
import { printable, printableJson } from "../terminal/printable.js";
import { modularGroupNamed, originOf } from "./exp-server.js";

export interface CheckServersFlags {
  readonly origin?: string;
  readonly group: string;
  readonly modulus?: string;
  readonly json?: boolean;
}

const ORIGINS = {
  all: "Open to pages of every origin.",
  this: "Open to the booth's origin.",
  others: "Not open to every page. Name the booth with --origin to check that one.",
};

/** Modulo a shorter number, a random power could well be zero, which no client takes for an answer. */
const MIN_MODULUS_BITS = 256;

function groupToTest({ group: name, modulus }: CheckServersFlags): ModularGroup {
  if (modulus === undefined) {
    const group = modularGroupNamed(name);
    if (group) return group;
    throw new UsageError(`"${name}" is not a modular group, such as ffdhe3072. For a number in hex, use --modulus.`);
  }
  const p = /^[0-9a-f]+$/i.test(modulus) ? BigInt(`0x${modulus}`) : 0n;
  const bits = bitLength(p);
  if (p % 2n === 0n || bits < MIN_MODULUS_BITS || bits > MAX_MODULUS_BITS) {
    throw new UsageError(`--modulus takes an odd number in hex, of ${MIN_MODULUS_BITS} to ${MAX_MODULUS_BITS} bits.`);
  }
  // The order is unknown, so exponents are as long as the modulus.
  return unvalidatedGroup(`the ${bits}-bit modulus`, { p, q: p, g: 2n }, "other");
}

function describe({ server, problems, origins, buffering, speed }: ServerCheck, group: string): string {
  const lines =
    problems.length > 0 ? problems.map(printable) : ["Reachable and correct.", ORIGINS[origins ?? "others"]];
  if (buffering === "streamed") lines.push("No proxy holds its requests back.");
  if (buffering === "unknown")
    lines.push("It is no Ostrakon server, so ask its operator whether a proxy writes requests to disk.");
  if (speed) {
    const [ms, distinct, oneBase] = [speed.roundTripMs, speed.distinctPerSecond, speed.oneBasePerSecond].map(
      Math.round,
    );
    lines.push(`Round trip ${ms} ms. With ${group}, ${distinct} powers a second, or ${oneBase} on one base.`);
  }
  return [`${problems.length > 0 ? "FAILED" : "OK"} ${server}`, ...lines].join("\n  ");
}

export async function checkServers(servers: string[], flags: CheckServersFlags): Promise<void> {
  const listProblem = serverListProblem(servers);
  if (listProblem) throw new UsageError(listProblem);
  const group = groupToTest(flags);
  const origin = flags.origin === undefined ? undefined : originOf(flags.origin);
  const checks: ServerCheck[] = [];
  await withContext(async (context) => {
    for (const server of servers) checks.push(await checkServer(context, server, group, origin));
  });
  const valid = checks.every(({ problems }) => problems.length === 0);
  console.log(
    flags.json
      ? printableJson({ valid, servers: checks })
      : checks.map((check) => describe(check, group.name)).join("\n"),
  );
  process.exitCode = valid ? EXIT.fine : EXIT.failed;
}
