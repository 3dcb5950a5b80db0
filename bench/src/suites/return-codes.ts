/** The test election of the Scytl paper, section 6.2: all that a voter's device computes, from the code to the receipt. */
import { decrypt, encrypt, generateKey, groups, range, smallPrimes } from "@ostrakon/crypto-lib";
import type { Engine, KernelChoice, ModularGroup } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { checkElection, credentialOf, newSigningKey, newVotingCode, prepareBallot } from "@ostrakon/protocol";
import { verifyBallot } from "@ostrakon/protocol";
import type { Manifest } from "@ostrakon/protocol";
import { ballotFrameOf, confirmationKeyOf, returnKeyDigest, verifyAnnex } from "@ostrakon/protocol/return-codes";
import { demandAnswer, SentBallot } from "@ostrakon/transport";
import { contestOf, manifestOf } from "./manifest.js";
import { standIns } from "./stand-ins.js";
import { demandCorrect, listIn, seeded, threadsIn, timed, type Case, type Settings, type Trial } from "./suite.js";

const group = groups.ffdhe2048;
/** Options, and how many are chosen: one party and 5 candidates, then one party and 41 candidates. */
const CONTESTS = [
  [4, 1],
  [12, 5],
  [4, 1],
  [60, 41],
];
const SLOTS = CONTESTS.reduce((sum, [, chosen]) => sum + chosen, 0);
/** The fewest that a team has. Each row needs only the first. */
const TEAM_KEYS = 2;

export interface Variant {
  readonly exponents: NonNullable<Manifest["exponents"]>;
  /** Whether slots may stay blank, which takes a power for each in advance. The voter fills them all either way. */
  readonly blanks: boolean;
}

/** `checker` makes the keys and verifies the ballot, so that `engine` sees the voter's jobs alone. */
export const electionTrial = (engine: Engine, checker: Engine, { exponents, blanks }: Variant): Trial => ({
  async sample(seed) {
    const random = seeded(seed);
    const serverKey = newSigningKey(random);
    const { parts } = (await generateKey({ engine: checker, random }, group, TEAM_KEYS + SLOTS)).publicKey;
    const encoded = parts.map((part) => group.encode(part));
    const [keys, slotKeys] = [encoded.slice(0, TEAM_KEYS), encoded.slice(TEAM_KEYS)];
    const manifest = manifestOf({
      scheme: "return-codes",
      group: "ffdhe2048",
      exponents,
      contests: CONTESTS.map(([options, max], i) => contestOf(`c${i}`, options, { min: blanks ? 0 : max, max })),
      keys: { office: serverKey.public, box: serverKey.public },
      codeService: { url: "https://codes.example", key: serverKey.public, slotKeys },
    });
    const [votingCode, confirmationCode] = [newVotingCode(random), newVotingCode(random)];

    const prepared = await timed(async () => {
      const voter = { key: credentialOf(manifest.id, votingCode), group: "all" };
      const election = await checkElection(engine, { manifest, keys });
      return { voter, election, ballot: await prepareBallot({ engine, random }, election, voter) };
    });
    const { voter, election, ballot } = prepared.result;
    const clicks = manifest.contests.flatMap(({ id, options, choose }) =>
      options.slice(0, choose.max).map((option) => [id, option.id]),
    );
    const choices: Record<string, string[]> = {};
    const click = ([contest, option]: readonly string[]): Promise<void> => {
      (choices[contest] ??= []).push(option);
      return ballot.choose(choices);
    };
    const choosing = await timed(async () => {
      for (const each of clicks.slice(0, -1)) await click(each);
    });
    const sealed = await timed(() => click(clicks[SLOTS - 1]).then(() => ballot.seal(choices, null)));

    const { body } = sealed.result;
    const ticket = ballot.ticket();
    const sheet = {
      returnKey: returnKeyDigest((ticket?.annex as { returnKey: string }).returnKey),
      confirmationKey: confirmationKeyOf(manifest.id, confirmationCode).public,
    };
    const servers = standIns(election, serverKey, sheet);
    const exchange = await timed(async () => {
      demandAnswer(await servers.box.send(election.manifest, sealed.result));
      const sent = new SentBallot(servers, election, voter.key);
      demandAnswer(await sent.codes(ticket));
      demandAnswer(await sent.confirm(confirmationCode));
    });
    await verifyBallot(checker, election, { ...voter, sheet }, body);
    const frame = ballotFrameOf(election, voter.group, body.credential, body.salt);
    await verifyAnnex(checker, frame, body.content, ticket?.annex, sheet);
    return {
      ms: {
        "sign in and prepare": prepared.ms,
        "47 choices": choosing.ms,
        "last choice and seal": sealed.ms,
        "receipts and confirmation": exchange.ms - servers.ms,
      },
      note: `${Math.round(JSON.stringify([body, ticket?.annex]).length / 1000)} kB`,
    };
  },
});

interface Encryption {
  readonly group: ModularGroup;
  readonly size: number;
}

const ENCRYPTIONS: Readonly<Partial<Record<string, Encryption>>> = {
  "multi-key": { group, size: SLOTS },
  "one-key": { group, size: 1 },
  "default-group": { group: groups.ffdhe3072, size: 1 },
};

export function nameOf(work: string): string {
  const own = ENCRYPTIONS[work];
  if (!own) return "Election";
  return `Encrypting under ${own.size === 1 ? "one key" : `${own.size} keys`} of ${8 * own.group.elementBytes} bits`;
}

/** Under a fresh key each time, as a voter's device meets it. */
const encryptionTrial = (engine: Engine, checker: Engine, short: boolean, { group, size }: Encryption): Trial => ({
  async sample(seed) {
    const random = seeded(seed);
    const key = await generateKey({ engine: checker, random }, group, size);
    const messages = smallPrimes(group, size);
    const { result, ms } = await timed(() => encrypt({ engine, random }, key.publicKey, messages, { short }));
    const opened = await decrypt(checker, key, result.ciphertext);
    demandCorrect(range(size).every((i) => opened[i] === messages[i]));
    return { ms: { "": ms } };
  },
});

export function cases(settings: Settings): Case[] {
  const threads = threadsIn(settings);
  return listIn(settings.works).flatMap((work) =>
    listIn(settings.contenders).flatMap((kernel) =>
      (listIn(settings.exponents) as Variant["exponents"][]).map((exponents) => ({
        contender: `${kernel}, ${exponents}`,
        work: nameOf(work),
        async open() {
          const engines = await Promise.all([
            createEngine({ kernel: kernel as KernelChoice, threads }),
            createEngine({ threads }),
          ]);
          const encryption = ENCRYPTIONS[work];
          const trial = encryption
            ? encryptionTrial(...engines, exponents === "short", encryption)
            : electionTrial(...engines, { exponents, blanks: settings.blanks !== "no" });
          return { ...trial, close: () => Promise.all(engines.map((engine) => engine.close())) };
        },
      })),
    ),
  );
}
