/** The voter's side of a ballot, whatever the scheme. */
import { bytesToHex } from "@noble/hashes/utils.js";
import * as z from "zod/mini";
import { hashTranscript, type Context, type Engine } from "@ostrakon/crypto-lib";
import { chainShape } from "./certificates/shapes.js";
import { marksOf, type Choices } from "./choices.js";
import type { Election } from "./election.js";
import { hex32 } from "./encoding/shapes.js";
import { identifierHash } from "./hashes.js";
import { contestsOf } from "./manifest/manifest.js";
import { signBallot, type Message } from "./message.js";
import { demand } from "./refusal.js";
import type { CodeTicket } from "./schemes/return-codes/messages.js";
import type { SheetKeys } from "./schemes/return-codes/sheet.js";
import type { BallotFrame, Preparation, PrepareOptions } from "./schemes/scheme.js";
import { schemeOf } from "./schemes/schemes.js";
import { signingKeyFrom, type VoterKey } from "./signatures.js";

export const ballotShape = z.strictObject({
  /** The voter's public key. */
  credential: hex32,
  /** Random. A ballot with an annex has the public half of its one-time key here. */
  salt: hex32,
  /** The tracker of the voter's last ballot. Signing it keeps an old ballot from being played again. */
  replaces: z.nullable(hex32),
  tracker: hex32,
  content: z.unknown(),
  certificates: z.optional(chainShape),
});
export type Ballot = z.infer<typeof ballotShape>;

/** The identifier comes from the credential, so a ballot's proofs fail under any other. */
export function ballotFrameOf(election: Election, voterGroup: string, credential: string, salt: string): BallotFrame {
  const identifier = hashTranscript(["ostrakon ballot identifier 1", credential, salt]);
  return { election, contests: contestsOf(election.manifest, voterGroup), HI: identifierHash(election.HE, identifier) };
}

/** All that a ballot's tracker depends on, besides the election. It gives the vote away. */
export interface Opening {
  readonly credential: string;
  readonly salt: string;
  readonly voterGroup: string;
  readonly ballotNonce: Uint8Array;
  readonly choices: Choices;
}

export interface PreparedBallot {
  /** Optional. Lets the scheme get ahead on the choices made so far. */
  choose(choices: Choices): Promise<void>;
  /** Finishes and signs the ballot. This works once: two ballots from one preparation would give the vote away. */
  seal(choices: Choices, replaces: string | null): Promise<Message<Ballot>>;
  /** The sealed ballot's opening, if its scheme has challenges. Whoever reveals it must never send the ballot, nor have sent it. */
  opening(): Opening | undefined;
  /** What it takes to get the sealed ballot's return codes, if it has an annex. Keep it until the confirmation. */
  ticket(): CodeTicket | undefined;
}

export async function prepareBallot(
  context: Context,
  election: Election,
  voter: { readonly key: VoterKey; readonly group: string },
  options: PrepareOptions = {},
): Promise<PreparedBallot> {
  const credential = voter.key.public;
  const scheme = schemeOf(election.manifest);
  const seed = context.random.bytes(32);
  // The office knows the credential's key, so a request for codes needs one that only this device has.
  const oneTimeKey = scheme.hasAnnex && signingKeyFrom(seed);
  const salt = oneTimeKey?.public ?? bytesToHex(seed);
  const frame = ballotFrameOf(election, voter.group, credential, salt);
  let unused: Preparation | undefined = await scheme.prepare(context, frame, options, voter.key);
  let opening: Opening | undefined;
  let ticket: CodeTicket | undefined;
  return {
    opening: () => opening,
    ticket: () => ticket,
    async choose(choices) {
      await unused?.choose?.(marksOf(frame.contests, choices, { isUnfinished: true }));
    },
    async seal(choices, replaces) {
      const marks = marksOf(frame.contests, choices);
      const preparation = unused;
      if (!preparation) throw new Error("This preparation has been used. Prepare a new ballot.");
      unused = undefined;
      const { content, tracker, annex } = await preparation.seal(marks);
      const { ballotNonce } = preparation;
      opening = ballotNonce && { credential, salt, voterGroup: voter.group, ballotNonce, choices };
      ticket = oneTimeKey && annex && { tracker, secret: oneTimeKey.secret, annex };
      return signBallot(election, voter.key, { credential, salt, replaces, tracker, content });
    },
  };
}

/** Refuses a ballot that is not well formed for this voter. The board decides whether it may be cast. */
export async function verifyBallot(
  engine: Engine,
  election: Election,
  voter: { readonly group: string; readonly sheet?: SheetKeys },
  ballot: Ballot,
): Promise<void> {
  const frame = ballotFrameOf(election, voter.group, ballot.credential, ballot.salt);
  const tracker = await schemeOf(election.manifest).verifyBallot(engine, frame, ballot.content, voter.sheet);
  demand(tracker === ballot.tracker, "mismatch", "The tracker is not that of the ballot's ciphertexts.");
}
