/** The cryptography of a ballot check. It runs in a worker, or in the page where there is none. */
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { Refusal } from "@ostrakon/protocol";
import { checkBallot, compareInvitation, compareVoter, readChallenge } from "@ostrakon/protocol/verification";
import type { Challenge, CheckedBallot, CheckFailure, Comparison } from "@ostrakon/protocol/verification";
import type { VoterComparison } from "@ostrakon/protocol/verification";
import { UnavailableError } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";

export type ProblemCode = CheckFailure["problem"] | "no-link" | "damaged-link" | "unreachable" | "device-failed";
export type Outcome = CheckedBallot | { readonly problem: ProblemCode };

export class Checker {
  readonly #link: string;
  #checked: CheckedBallot | undefined;

  constructor(link: string) {
    this.#link = link;
  }

  async check(ports: MessagePort[]): Promise<Outcome> {
    let challenge: Challenge;
    try {
      challenge = readChallenge(this.#link);
    } catch (error) {
      if (error instanceof Refusal) return { problem: "damaged-link" };
      throw error;
    }
    const engine = await createEngine({ ports });
    try {
      const outcome = await checkBallot(engine, new BoxClient(challenge.boxUrl, fetch), challenge);
      if (!("problem" in outcome)) this.#checked = outcome;
      return outcome;
    } catch (error) {
      if (error instanceof UnavailableError) return { problem: "unreachable" };
      throw error;
    } finally {
      await engine.close();
    }
  }

  compare(invitation: string): Comparison {
    return compareInvitation(this.#ballot(), invitation);
  }

  compareIdentity(identity: string): VoterComparison {
    return compareVoter(this.#ballot(), identity);
  }

  #ballot(): CheckedBallot {
    if (!this.#checked) throw new Error("No ballot has been checked.");
    return this.#checked;
  }
}
