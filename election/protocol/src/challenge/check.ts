/** The second device's side of a challenge, for the page and the command. */
import type { Engine } from "@ostrakon/crypto-lib";
import { ballotFrameOf } from "../ballot.js";
import { marksOf } from "../choices.js";
import type { Answer } from "../contests/answer.js";
import { contestKindOf } from "../contests/contest-kinds.js";
import type { Election } from "../election.js";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { demand, Refusal } from "../refusal.js";
import { checkElection, type Status } from "../board/status.js";
import { schemeOf } from "../schemes/schemes.js";
import { parseOpening, type Challenge } from "./link.js";

/** A ballot that was encrypted again. It proves nothing until its `tracker` is compared with the booth's. */
export interface CheckedBallot extends Pick<Challenge, "boxUrl" | "fingerprint" | "credential"> {
  readonly manifest: Manifest;
  readonly voterGroup: string;
  /** Every contest on the ballot. */
  readonly contests: readonly { readonly contest: Contest; readonly answer: Answer }[];
  readonly tracker: string;
}

export interface CheckFailure {
  readonly problem: "unknown-election" | "wrong-election" | "invalid-ballot";
  readonly detail: string;
}

async function encrypt(engine: Engine, election: Election, challenge: Challenge): Promise<CheckedBallot> {
  const { manifest } = election;
  const { encryptAgain } = schemeOf(manifest);
  demand(encryptAgain, "malformed", "In this election, ballots are checked with return codes.");
  const { credential, salt, voterGroup, ballotNonce, choices } = parseOpening(manifest, challenge);
  const frame = ballotFrameOf(election, voterGroup, credential, salt);
  const marks = marksOf(frame.contests, choices);
  // Derive what is shown from the marks that are encrypted, so that the tracker covers all of it.
  const contests = frame.contests.map((contest, i) => ({
    contest,
    answer: contestKindOf(contest).decode(contest, marks[i]),
  }));
  const tracker = await encryptAgain(engine, frame, ballotNonce, marks);
  const { boxUrl, fingerprint } = challenge;
  return { boxUrl, fingerprint, credential, manifest, voterGroup, contests, tracker };
}

function failure(problem: CheckFailure["problem"], error: unknown): CheckFailure {
  if (error instanceof Refusal) return { problem, detail: error.message };
  throw error;
}

/** Encrypts the challenged ballot again. The box is asked for the election, and is told nothing about the ballot. */
export async function checkBallot(
  engine: Engine,
  box: { status(election: string): Promise<Status | undefined> },
  challenge: Challenge,
): Promise<CheckedBallot | CheckFailure> {
  const status = await box.status(challenge.electionId);
  if (!status) return { problem: "unknown-election", detail: "The ballot box has no such election." };
  let election: Election;
  try {
    election = await checkElection(engine, status, challenge.fingerprint);
    demand(election.manifest.id === challenge.electionId, "mismatch", "The ballot box serves another election.");
  } catch (error) {
    return failure("wrong-election", error);
  }
  return encrypt(engine, election, challenge).catch((error: unknown) => failure("invalid-ballot", error));
}
