import { bytesToHex } from "@noble/hashes/utils.js";
import { chunks } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { credentialOf, MAX_ROLL_CHANGES, newSigningKey, newVotingCode, setUp, signMessage } from "@ostrakon/protocol";
import type {
  BoxClient,
  Manifest,
  OfficeBody,
  OfficeKind,
  Outcome,
  Receipt,
  Setup,
  SigningKey,
} from "@ostrakon/protocol";
import { manifestOf, type Draft } from "./draft.js";

export interface Enrolment {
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

  constructor(box: BoxClient, key: SigningKey, manifest: Manifest) {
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

  /** Signs a message as the office's next, and sends it. */
  async say<Kind extends OfficeKind>(kind: Kind, body: Omit<OfficeBody<Kind>, "sequence">): Promise<Receipt> {
    const status = await this.#box.status(this.manifest.id);
    if (!status) throw new Error("The ballot box does not have this election.");
    const message = signMessage(this.#setup, this.#key, kind, { ...body, sequence: status.officeMessages + 1 });
    return demandAccepted(await this.#box.send(this.manifest, message));
  }

  /** Adds voters to the roll, and gives their voting codes in the same order. Only public keys reach the box. */
  async enrol(random: Random, voters: readonly Enrolment[]): Promise<string[]> {
    const codes = voters.map(() => newVotingCode(random));
    const entries = voters.map(({ weight, group }, i) => {
      return {
        credential: { kind: "code" as const, key: credentialOf(this.manifest.id, codes[i]).public },
        weight,
        group,
      };
    });
    // In the order of the officer's list, the public roll would show who has voted.
    entries.sort((a, b) => (a.credential.key < b.credential.key ? -1 : 1));
    for (const added of chunks(entries, MAX_ROLL_CHANGES)) await this.say("roll", { added, replaced: [] });
    return codes;
  }
}
