import * as z from "zod/mini";
import { isCeremonyMessage, signingBaseOf } from "../ceremony/roster.js";
import type { SignedBallot } from "../checkers/checkers.js";
import { credentialKindOf } from "../credentials/credential-kinds.js";
import type { Setup } from "../election.js";
import { hex32, parse, whole } from "../encoding/shapes.js";
import { messageHash, type Message } from "../message.js";
import { demand, UNSIGNED } from "../refusal.js";
import { isSigned } from "../signatures.js";
import { isOfficeMessage } from "./office-messages.js";
import type { ElectionState } from "./state.js";
import type { ValidityCheck } from "../credentials/credential-kind.js";
import { authenticateBallot } from "./voter-signature.js";

const ofVoter = z.object({ credential: hex32 });
const ofGuardian = z.object({ guardian: whole(1) });

/** The key that must have signed a message other than a ballot. This reads one field at most, since anybody can send a body. */
function authorOf(state: ElectionState, { kind, body }: Message): string {
  const { setup, guardians } = state;
  const { keys, codeService } = setup.manifest;
  if (kind === "manifest" || isOfficeMessage(kind)) return keys.office;
  if (kind === "result" || kind === "write-ins" || kind === "spellings") return keys.box;
  if (kind === "confirmations") {
    demand(codeService, "out-of-turn", "This election has no code service.");
    return codeService.key;
  }
  if (kind === "confirmation") {
    const sheet = state.voterWith(parse(ofVoter, body, "The confirmation").credential)?.sheet;
    demand(sheet, "unknown-credential", "The roll has no code sheet for this credential.");
    return sheet.confirmationKey;
  }
  const { guardian } = parse(ofGuardian, body, "A guardian's message");
  demand(guardian <= guardians.length, "out-of-turn", `The office has appointed no guardian ${guardian}.`);
  return guardians[guardian - 1];
}

/** What the check of a message's author rests on, where the office can change that before the message is stored. */
const basisOf = (state: ElectionState, { kind }: Message): object =>
  isCeremonyMessage(kind) ? state.guardians : kind === "ballot" ? state.setup : state;

interface Signed {
  readonly message: Message;
  readonly digest: string;
  readonly bodyJson?: string;
  readonly provenFor?: string;
}

/** A message whose author's signature has been checked. */
export class Authenticated {
  readonly message: Message;
  /** The digest of the body. */
  readonly digest: string;
  /** Only for a ballot that the checkers have read, whose `message` lacks the content: its body in canonical JSON. */
  readonly bodyJson: string | undefined;
  /** Only for such a ballot, in an election that has opened: the voter group for which its proofs hold. */
  readonly provenFor: string | undefined;
  readonly #state: ElectionState;
  readonly #basis: object;
  readonly #checkValidity: ValidityCheck | undefined;

  private constructor(state: ElectionState, basis: object, signed: Signed, checkValidity?: ValidityCheck) {
    this.#state = state;
    this.#basis = basis;
    this.message = signed.message;
    this.digest = signed.digest;
    this.bodyJson = signed.bodyJson;
    this.provenFor = signed.provenFor;
    this.#checkValidity = checkValidity;
  }

  /** Refuses a message that its author has not signed. `digest` is that of its body. */
  static async check(state: ElectionState, message: Message, digest: string): Promise<Authenticated> {
    const basis = basisOf(state, message);
    if (message.kind === "ballot")
      return new Authenticated(
        state,
        basis,
        { message, digest },
        await authenticateBallot(state.setup, message, digest),
      );
    const hash = messageHash(signingBaseOf(state.setup, state, message.kind), message.kind, digest);
    demand(isSigned(authorOf(state, message), hash, message.signature), "bad-signature", UNSIGNED);
    return new Authenticated(state, basis, { message, digest });
  }

  /** Takes the checkers' word for a ballot that they have read under `setup`. */
  static async fromCheckers(state: ElectionState, setup: Setup, ballot: SignedBallot): Promise<Authenticated> {
    const { manifest } = setup;
    const { certificates = [] } = ballot.message.body;
    const checkValidity = await credentialKindOf(manifest).resumeValidityCheck?.(
      manifest,
      certificates,
      ballot.validAt,
    );
    return new Authenticated(state, setup, ballot, checkValidity);
  }

  /** Refuses unless the signing key is valid at `time`, which a certificate may not be. */
  demandValid(state: ElectionState, time: string): void {
    if (state !== this.#state) throw new Error("The message was authenticated for another board.");
    const isCurrent = basisOf(state, this.message) === this.#basis;
    demand(isCurrent, "out-of-turn", "The office has changed the guardians or the draft meanwhile.");
    this.#checkValidity?.(time);
  }
}
