import { bytesToHex } from "@noble/hashes/utils.js";
import { chunks, type Context } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import {
  credentialOf,
  depositHash,
  MAX_ROLL_CHANGES,
  newSigningKey,
  setUp,
  sign,
  signMessage,
} from "@ostrakon/protocol";
import type {
  BoxClient,
  Election,
  Manifest,
  Message,
  OfficeBody,
  OfficeKind,
  Outcome,
  Receipt,
  Setup,
  SigningKey,
} from "@ostrakon/protocol";
import { CodeOffice, type CodeService } from "./code-office.js";
import type { Issued } from "./code-sheets.js";
import { manifestOf, type Draft } from "./draft.js";

/** A voter, whose code is made and kept before the roll hears of it, so that no failure can lose it. */
export interface Enrolment {
  readonly code: string;
  readonly weight: number;
  readonly group: string;
  /** In an election with return codes. */
  readonly issued?: Issued;
}

interface Founding {
  readonly random: Random;
  /** The box's. */
  readonly operatorToken: string;
  readonly trial: boolean;
  readonly codeService?: CodeService;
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
  readonly #codes: CodeOffice | undefined;
  /** Counted here, from receipts: with the box's own count, it could drop a message and have its number used again. */
  #accepted = 0;
  #unanswered: Message | undefined;

  private constructor(box: BoxClient, key: SigningKey, manifest: Manifest, codes: CodeOffice | undefined) {
    this.#codes = codes;
    this.#box = box;
    this.#key = key;
    this.#setup = setUp(manifest);
  }

  /** Puts a new election onto a box, under a new office key. */
  static async found(
    box: BoxClient,
    draft: Draft,
    { random, operatorToken, trial, codeService }: Founding,
  ): Promise<Office> {
    const needsCodes = draft.scheme === "return-codes";
    if (needsCodes && !codeService) throw new RangeError("An election with return codes needs a code service.");
    const codes = needsCodes && codeService ? new CodeOffice(codeService, random) : undefined;
    const [id, key] = [bytesToHex(random.bytes(16)), newSigningKey(random)];
    const keys = { office: key.public, box: await box.key() };
    const manifest = manifestOf(draft, { id, keys, trial, codeService: await codes?.describe(id, draft) });
    demandAccepted(await box.create(signMessage(setUp(manifest), key, "manifest", manifest), operatorToken));
    return new Office(box, key, manifest, codes);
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

  /** For an election with return codes, gives each voter a sheet. Keep the sheets before enrolling their voters. */
  async withSheets(
    context: Context,
    voters: readonly Enrolment[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Enrolment[]> {
    const issued = await this.#codes?.issue(context, this.#setup, voters, onProgress);
    return voters.map((voter, i) => ({ ...voter, issued: issued?.[i] }));
  }

  /** Puts voters on the roll, once the election has its key. Only the public keys of their codes reach the box. */
  async enrol(election: Election, voters: readonly Enrolment[]): Promise<void> {
    const { id } = this.manifest;
    const sorted = voters
      .map((voter) => ({ ...voter, key: credentialOf(id, voter.code).public }))
      // In the order of the officer's list, the public roll would show who has voted.
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    for (const part of chunks(sorted, MAX_ROLL_CHANGES)) {
      // A voter on the roll can vote at once, so the code service and the box must be ready first.
      if (this.#codes) {
        const issued = part.flatMap((voter) => voter.issued ?? []);
        await this.#codes.hand(election, issued);
        const codes = issued.map(({ forService: { credential }, forBox: sealed }) => ({ credential, sealed }));
        await this.#box.deposit(id, { codes, signature: sign(this.#key, depositHash(this.#setup, codes)) });
      }
      const added = part.map(({ key, issued, weight, group }) => {
        return { credential: { kind: "code" as const, key, sheet: issued?.forService.sheet }, weight, group };
      });
      await this.say("roll", { added, replaced: [] });
    }
  }

  async #deliver(message: Message): Promise<Outcome> {
    this.#unanswered = message;
    const outcome = await this.#box.send(this.manifest, message);
    this.#unanswered = undefined;
    if (outcome.accepted) this.#accepted++;
    return outcome;
  }
}
