import { serverListProblem } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { checkServer, type ServerCheck } from "@ostrakon/exp-server";
import { createRandom } from "@ostrakon/prng";
import { EXIT, UsageError } from "../errors.js";
import { modularGroupNamed, originOf } from "./exp-server.js";

export interface CheckFlags {
  readonly origin?: string;
  readonly group: string;
  readonly json?: boolean;
}

const ORIGINS = {
  all: "Open to pages of every origin.",
  this: "Open to the booth's origin.",
  others: "Not open to every page. Name the booth with --origin to check that one.",
};

function describe({ server, problems, origins, speed }: ServerCheck, group: string): string {
  const lines = problems.length > 0 ? [...problems] : ["Reachable and correct.", ORIGINS[origins ?? "others"]];
  if (speed) {
    const [ms, distinct, oneBase] = [speed.roundTripMs, speed.distinctPerSecond, speed.oneBasePerSecond].map(
      Math.round,
    );
    lines.push(`Round trip ${ms} ms. In ${group}, ${distinct} powers a second, or ${oneBase} on one base.`);
  }
  return [`${problems.length > 0 ? "FAILED" : "OK"} ${server}`, ...lines].join("\n  ");
}

export async function checkServers(servers: string[], flags: CheckFlags): Promise<void> {
  const listProblem = serverListProblem(servers);
  if (listProblem) throw new UsageError(listProblem);
  const group = modularGroupNamed(flags.group);
  if (!group) throw new UsageError(`"${flags.group}" is not a modular group, such as electionguard4096 or ffdhe3072.`);
  const origin = flags.origin === undefined ? undefined : originOf(flags.origin);
  const context = { engine: await createEngine(), random: createRandom() };
  const checks: ServerCheck[] = [];
  for (const server of servers) checks.push(await checkServer(context, server, group, origin));
  await context.engine.close();
  const ok = checks.every(({ problems }) => problems.length === 0);
  console.log(
    flags.json
      ? JSON.stringify({ ok, servers: checks }, undefined, 2)
      : checks.map((check) => describe(check, group.name)).join("\n"),
  );
  process.exitCode = ok ? EXIT.fine : EXIT.failed;
}
