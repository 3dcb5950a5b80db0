import { boardFormatOf } from "../formats/boards.js";
import { messageHash, type Message } from "../message.js";
import { demand, UNSIGNED } from "../refusal.js";
import { isSigned } from "../signatures.js";
import type { ElectionState } from "./state.js";
import type { ValidityCheck } from "../credentials/credential-kind.js";
import { authenticateBallot } from "./voter-signature.js";

/** A message whose author's signature has been checked. Only `check` makes one. */
export class Authenticated {
  readonly message: Message;
  readonly #state: ElectionState;
  readonly #checkValidity: ValidityCheck | undefined;

  private constructor(state: ElectionState, message: Message, checkValidity?: ValidityCheck) {
    this.#state = state;
    this.message = message;
    this.#checkValidity = checkValidity;
  }

  /** Refuses a message that its author has not signed. `digest` is that of its body. */
  static async check(state: ElectionState, message: Message, digest: string): Promise<Authenticated> {
    if (message.kind === "ballot")
      return new Authenticated(state, message, await authenticateBallot(state.setup, message, digest));
    const hash = messageHash(state.setup, message.kind, digest);
    const author = boardFormatOf(state.setup.manifest).authorOf(state, message);
    demand(isSigned(author, hash, message.signature), "bad-signature", UNSIGNED);
    return new Authenticated(state, message);
  }

  /** Refuses unless the signing key is valid at `time`, which a certificate may not be. */
  demandValid(state: ElectionState, time: string): void {
    if (state !== this.#state) throw new Error("The message was authenticated for another board.");
    this.#checkValidity?.(time);
  }
}
