import { bytesToHex } from "@noble/hashes/utils.js";
import { chunks } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { credentialOf, MAX_ROLL_CHANGES, newSigningKey, setUp, signMessage } from "@ostrakon/protocol";
import type {
  BoxClient,
  Manifest,
  Message,
  OfficeBody,
  OfficeKind,
  Outcome,
  Receipt,
  Setup,
  SigningKey,
} from "@ostrakon/protocol";
import { manifestOf, type Draft } from "./draft.js";

/** A voter, whose code is made and kept before the roll hears of it, so that no failure can lose it. */
export interface Enrolment {
  readonly code: string;
  readonly weight: number;
  readonly group: string;
}

/** The receipt, for a sender who has no use for a refusal. */
export function demandAccepted(outcome: Outcome): Receipt {
  if (!outcome.accepted) throw new Error(`The ballot box refused (${outcome.reason}): ${outcome.detail}`);
  return outcome.receipt;
}

/** The election officer's voice on one election's board. */
export class Office {
  readonly #box: BoxClient;
  readonly #key: SigningKey;
  readonly #setup: Setup;
  /** Counted here, from receipts: with the box's own count, it could drop a message and have its number used again. */
  #accepted = 0;
  #unanswered: Message | undefined;

  private constructor(box: BoxClient, key: SigningKey, manifest: Manifest) {
    this.#box = box;
    this.#key = key;
    this.#setup = setUp(manifest);
  }

  /** Puts a new election onto a box, under a new office key. */
  static async found(
    box: BoxClient,
    draft: Draft,
    { random, operatorToken, trial }: { random: Random; operatorToken: string; trial: boolean },
  ): Promise<Office> {
    const key = newSigningKey(random);
    const keys = { office: key.public, box: await box.key() };
    const manifest = manifestOf(draft, { id: bytesToHex(random.bytes(16)), keys, trial });
    demandAccepted(await box.create(signMessage(setUp(manifest), key, "manifest", manifest), operatorToken));
    return new Office(box, key, manifest);
  }

  get manifest(): Manifest {
    return this.#setup.manifest;
  }

  /** Signs a message as the office's next, and sends it. One whose answer was lost is sent again first. */
  async say<Kind extends OfficeKind>(kind: Kind, body: Omit<OfficeBody<Kind>, "sequence">): Promise<Receipt> {
    if (this.#unanswered) await this.#deliver(this.#unanswered);
    return demandAccepted(
      await this.#deliver(signMessage(this.#setup, this.#key, kind, { ...body, sequence: this.#accepted + 1 })),
    );
  }

  /** Puts voters on the roll. Only the public keys of their codes reach the box. */
  async enrol(voters: readonly Enrolment[]): Promise<void> {
    const entries = voters.map(({ code, weight, group }) => {
      return { credential: { kind: "code" as const, key: credentialOf(this.manifest.id, code).public }, weight, group };
    });
    // In the order of the officer's list, the public roll would show who has voted.
    entries.sort((a, b) => (a.credential.key < b.credential.key ? -1 : 1));
    for (const added of chunks(entries, MAX_ROLL_CHANGES)) await this.say("roll", { added, replaced: [] });
  }

  async #deliver(message: Message): Promise<Outcome> {
    this.#unanswered = message;
    const outcome = await this.#box.send(this.manifest, message);
    this.#unanswered = undefined;
    if (outcome.accepted) this.#accepted++;
    return outcome;
  }
}
