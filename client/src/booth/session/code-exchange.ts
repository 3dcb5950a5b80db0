/** With return codes: from a ballot on the board to its finalisation code. Other elections never load this. */
import type { Election, SigningKey } from "@ostrakon/protocol";
import { SentBallot, type BoxPort, type Finalised, type Refused, type ReturnCodes } from "@ostrakon/transport";
import { CodeServiceClient } from "@ostrakon/transport/http";
import type { Attempt, ProblemCode } from "./api.js";
import { failureOfError } from "./failures.js";

/** After any other refusal, asking again may help. */
const PROBLEM_OF_REFUSAL: Readonly<Partial<Record<string, ProblemCode>>> = {
  "no-ticket": "no-ticket",
  "no-codes": "no-codes",
  "already-sent": "no-codes",
  "invalid-proof": "no-codes",
  mismatch: "no-codes",
  "unknown-credential": "unknown-credential",
  closed: "closed",
  "keys-lost": "service-failed",
  duplicate: "service-failed",
};

export class CodeExchange {
  readonly #sent: SentBallot;

  constructor(box: BoxPort, serviceUrl: string, election: Election, key: SigningKey) {
    this.#sent = new SentBallot({ box, service: new CodeServiceClient(serviceUrl, fetch) }, election, key);
  }

  async fetchCodes(ticket: unknown): Promise<Attempt<ReturnCodes>> {
    try {
      let answer = await this.#sent.codes(ticket);
      // Another tab has just confirmed, and the box now says so. If it does not, it has lost that confirmation.
      if (!answer.accepted && answer.reason === "duplicate") answer = await this.#sent.codes(ticket);
      return answer.accepted ? answer : { problem: PROBLEM_OF_REFUSAL[answer.reason] ?? "codes-unreachable" };
    } catch (error) {
      return failureOfError(error, "codes-unreachable");
    }
  }

  confirm(code: string): Promise<Finalised | Refused> {
    return this.#sent.confirm(code);
  }
}
