/** The receiver's side of CHVote's oblivious transfer, which is the work that Gailly's report outsources. */
import { bytesToHex } from "@noble/hashes/utils.js";
import { answerTransfer, generateKey, openTransfer, queryTransfer, range, smallPrimes } from "@ostrakon/crypto-lib";
import type { EngineOptions, KernelChoice, ModularGroup, OutsourceReport } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { en as words } from "@ostrakon/locales/bench";
import { demandCorrect, demandServed, listIn, numbersIn, seeded, threadsIn, timed } from "./suite.js";
import type { Case, Settings, Trial } from "./suite.js";
import { GROUP_BY_BITS } from "./workload.js";

const MAX_CHOICES = 100;
const MESSAGE_BYTES = 32;

async function trialOf(options: EngineOptions, group: ModularGroup, k: number): Promise<Trial> {
  const reports: OutsourceReport[] = [];
  const outsource = options.outsource && { ...options.outsource, onReport: (r: OutsourceReport) => reports.push(r) };
  // The sender is a server, so it should not take minutes on a slow kernel.
  const [engine, sender] = await Promise.all([createEngine({ ...options, outsource }), createEngine()]);
  return {
    async sample(seed, warmUp) {
      const random = seeded(seed);
      const count = warmUp ? 1 : k;
      const [key] = (await generateKey({ engine: sender, random }, group)).publicKey.parts;
      const transfer = { group, key, options: smallPrimes(group, 2 * count), maxChoices: count };
      const messages = transfer.options.map(() => random.bytes(MESSAGE_BYTES));
      const choices = range(count).map((j) => 2 * j + Number(random.below(2n)));
      const asked = await timed(() => queryTransfer({ engine, random }, transfer, choices));
      const response = await answerTransfer({ engine: sender, random }, transfer, asked.result.query, messages);
      const opened = await timed(() => openTransfer(engine, transfer, asked.result.secret, response));
      demandCorrect(choices.every((choice, j) => bytesToHex(opened.result[j]) === bytesToHex(messages[choice])));
      reports.splice(0).forEach(demandServed);
      return { ms: { query: asked.ms, open: opened.ms } };
    },
    close: () => Promise.all([engine.close(), sender.close()]),
  };
}

export function cases(settings: Settings): Case[] {
  const threads = threadsIn(settings);
  const group = GROUP_BY_BITS[Number(settings.modulus)];
  if (!group) throw new RangeError(words.problems.noGroup({ size: settings.modulus }));
  return listIn(settings.contenders).flatMap((kernel) =>
    listIn(settings.places).flatMap((place) => {
      const outsource = place === "local" ? undefined : { servers: listIn(settings.servers), when: "always" as const };
      return numbersIn(settings.choices, words.transfer.work, MAX_CHOICES).map((k) => ({
        contender: `${kernel}, ${place}`,
        work: k,
        open: () => trialOf({ kernel: kernel as KernelChoice, threads, outsource }, group, k),
      }));
    }),
  );
}
