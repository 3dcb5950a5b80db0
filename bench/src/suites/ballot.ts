import { groups, range, type Context, type EngineOptions, type Group, type GroupName } from "@ostrakon/crypto-lib";
import type { KernelChoice, OutsourceOptions, OutsourceReport } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { en as words } from "@ostrakon/locales/bench";
import { newSigningKey, prepareBallot, setUp, verifyBallot, withKeys } from "@ostrakon/protocol";
import type { Election, Element, Manifest } from "@ostrakon/protocol";
import { contestOf, manifestOf } from "./manifest.js";
import { demandServed, listIn, numbersIn, seeded, threadsIn, timed } from "./suite.js";
import type { Case, Settings, Trial } from "./suite.js";

const MAX_CHOICES = 10;

/** Under a fresh key, whose table is yet to be built. */
async function electionOf({ engine, random }: Context, manifest: Manifest): Promise<Election> {
  const group: Group<Element> = groups[manifest.group];
  const jobs = range(2).map(() => ({ base: group.g, exponent: random.below(group.q) }));
  return withKeys(setUp(manifest), await engine.exp(group, jobs, { outsource: "never" }));
}

function outsourcingInWords(reports: readonly OutsourceReport[]): string {
  if (reports.length === 0) return "";
  const powers = reports.reduce((sum, { outsourced }) => sum + outsourced, 0);
  return `, ${words.ballot.outsourced({ powers, reasons: [...new Set(reports.map(({ reason }) => reason))].join(", ") })}`;
}

/** A ballot of one contest. Verifying it is both a measurement and the check. */
export async function ballotTrial(options: EngineOptions, group: GroupName, size: number): Promise<Trial> {
  const reports: OutsourceReport[] = [];
  const outsource: OutsourceOptions | undefined = options.outsource && {
    ...options.outsource,
    onReport: (report) => reports.push(report),
  };
  const engine = await createEngine({ ...options, outsource });
  // What only checks the ballot should not take minutes on a slow kernel.
  const checker = options.kernel === "jsbn" ? await createEngine() : engine;
  return {
    async sample(seed, warmUp) {
      const context = { engine, random: seeded(seed) };
      const count = warmUp ? Math.min(size, 5) : size;
      const contests = [contestOf("contest", count, { min: 0, max: Math.min(count, MAX_CHOICES) })];
      const election = await electionOf(context, manifestOf({ scheme: "homomorphic", group, contests }));
      const [{ options: offered, choose }] = election.manifest.contests;
      const voter = { key: newSigningKey(context.random), group: "all" };
      const choices = { contest: offered.slice(0, choose.max).map(({ id }) => id) };
      const prepared = await timed(() => prepareBallot(context, election, voter));
      const sealed = await timed(async () => {
        const message = await prepared.result.seal(choices, null);
        return { ballot: message.body, bytes: JSON.stringify(message).length };
      });
      const verified = await timed(() => verifyBallot(checker, election, voter, sealed.result.ballot));
      const own = reports.splice(0);
      own.forEach(demandServed);
      return {
        ms: { prepare: prepared.ms, "after Cast": sealed.ms, ...(checker === engine && { verify: verified.ms }) },
        note: `${Math.round(sealed.result.bytes / 1000)} kB${outsourcingInWords(own)}`,
      };
    },
    close: () => Promise.all([engine.close(), checker.close()]),
  };
}

export function cases(settings: Settings): Case[] {
  const threads = threadsIn(settings);
  const servers = listIn(settings.servers);
  const when = settings.when as OutsourceOptions["when"];
  const outsource = when === "never" ? undefined : { servers, when };
  return listIn(settings.contenders).flatMap((kernel) =>
    numbersIn(settings.options, words.ballot.options, 1000).map((size) => ({
      contender: kernel,
      work: size,
      open: () =>
        ballotTrial({ kernel: kernel as KernelChoice, threads, outsource }, settings.group as GroupName, size),
    })),
  );
}
