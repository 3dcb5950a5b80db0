import type { Engine } from "@ostrakon/crypto-lib";
import { findExceededLimit } from "@ostrakon/crypto-lib/json-limits";
import { ballotShape, verifyBallot, type Ballot } from "../ballot.js";
import { isSignedByBox, readEntry } from "../board/entry.js";
import { authenticateBallot } from "../board/voter-signature.js";
import type { Election, Setup } from "../election.js";
import { canonicalJson, digestOfJson } from "../encoding/canonical.js";
import { tryParseJson } from "../encoding/json-text.js";
import { messageShape, type Message } from "../message.js";
import { Refusal } from "../refusal.js";
import { addUp } from "../tally/ballot-sums.js";
import type { Checkers, Checks, FirstBallot, Posted, SignedBallot } from "./checkers.js";

const isBallot = ({ kind, body }: Message): boolean => kind === "ballot" && ballotShape.safeParse(body).success;

async function unlessRefused<T>(work: () => T | Promise<T>): Promise<T | undefined> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

async function authenticate(
  setup: Setup,
  { kind, body, signature }: Message,
  { bodyJson, digest, time }: { bodyJson: string; digest: string; time: string },
): Promise<SignedBallot> {
  const message = { kind, body, signature };
  const checkValidity = await authenticateBallot(setup, message, digest);
  // The board refuses a key that is not valid, but only after the ballot's rule.
  const validAt = await unlessRefused(() => (checkValidity?.(time), time));
  return { message: { ...message, body: { ...(body as Ballot), content: null } }, bodyJson, digest, validAt };
}

/** `whole` is the body with its content. */
async function read(
  setup: Setup,
  { text, limits, time }: Posted,
): Promise<{ signed: SignedBallot; whole: Ballot } | undefined> {
  const message = findExceededLimit(text, limits) ? undefined : messageShape.safeParse(tryParseJson(text)).data;
  if (!message || !isBallot(message)) return undefined;
  // The body will lie one level deep in its entry, where it must still be within the limit.
  const bodyJson = canonicalJson(message.body, 1);
  const signed = await authenticate(setup, message, { bodyJson, digest: digestOfJson(bodyJson), time });
  return { signed, whole: message.body as Ballot };
}

async function readFirstBallot(
  engine: Engine,
  election: Election,
  first: FirstBallot,
): Promise<SignedBallot | undefined> {
  const { credential, group } = first;
  const ballot = await read(election, first);
  if (ballot?.whole.credential !== credential) return ballot?.signed;
  const provenFor = await unlessRefused(() =>
    verifyBallot(engine, election, { group }, ballot.whole).then(() => group),
  );
  return { ...ballot.signed, provenFor };
}

const readBallotEntry: Checks["readBallotEntry"] = (setup, line) =>
  unlessRefused(async () => {
    const { entry, receipt, bodyJson } = readEntry(line);
    if (!isBallot(entry) || !isSignedByBox(setup.manifest.keys.box, receipt)) return undefined;
    return {
      ballot: await authenticate(setup, entry, { bodyJson, digest: receipt.digest, time: entry.time }),
      receipt,
    };
  });

/** Does the checks on the calling thread, and leaves only their powers to the engine. */
export const localCheckers = (engine: Engine): Checkers => ({
  get threads() {
    return Math.max(1, engine.threads);
  },
  readPosted: async (setup, posted) => (await read(setup, posted))?.signed,
  readFirstBallot: (election, first) => readFirstBallot(engine, election, first),
  readBallotEntry,
  verifyProofs: (election, { voter, bodyJson }) =>
    verifyBallot(engine, election, voter, JSON.parse(bodyJson) as Ballot),
  addUp: (election, ballots) => addUp(engine, election, ballots),
});
