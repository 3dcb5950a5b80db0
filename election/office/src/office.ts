import { bytesToHex } from "@noble/hashes/utils.js";
import { chunks, type Context } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { credentialOf, depositHash, hashOfReceipt, MAX_ROLL_CHANGES, setUp, sign } from "@ostrakon/protocol";
import { signMessage } from "@ostrakon/protocol";
import type { Deposit, Election, Manifest, OfficeBody, Receipt, Setup } from "@ostrakon/protocol";
import type { BoxPort, CodeServicePort } from "@ostrakon/transport";
import { describeCodeService, handToCodeService, type CodeService } from "./return-codes/code-office.js";
import { issueSheets, sealedFinalisationOf, type Issued } from "./return-codes/code-sheets.js";
import { manifestOf, type Draft } from "./election-file/draft.js";
import { demandAccepted, OfficeError } from "./office-error.js";
import { codeSheetOf, hashKeyOf, officeKeyOf } from "./secrets.js";
import { Outbox, unkeptJournal, type Journal } from "./voice.js";

/** All that an office needs to be the office of an election. */
export interface Charter {
  readonly manifest: Manifest;
  readonly seed: string;
}

export interface Enrolment {
  readonly code: string;
  readonly weight: number;
  readonly group: string;
  /** The voter's number on the roll, if this code takes the place of another. */
  readonly replaces?: number;
  /** In an election with return codes. */
  readonly issued?: Issued;
}

type RollChange = Pick<Enrolment, "replaces"> & OfficeBody<"roll">["added"][number];

export interface Founding {
  readonly random: Random;
  /** The box's. */
  readonly operatorToken: string;
  readonly trial: boolean;
  readonly codeService?: CodeService;
}

/** What the election officer does on one election's board. */
export class OfficeSigner extends Outbox {
  readonly charter: Charter;
  readonly setup: Setup;
  readonly #box: BoxPort;
  readonly #codeService: CodeServicePort | undefined;

  constructor(box: BoxPort, charter: Charter, journal: Journal, codeService?: CodeServicePort) {
    const setup = setUp(charter.manifest);
    super(box, officeKeyOf(charter.seed), setup, journal);
    this.charter = charter;
    this.setup = setup;
    this.#box = box;
    this.#codeService = codeService;
  }

  /** Puts a new election onto a box. Its office lives in memory, unless the caller stores the charter. */
  static async found(box: BoxPort, draft: Draft, founding: Founding): Promise<OfficeSigner> {
    const { random, operatorToken, trial } = founding;
    const needsCodes = draft.scheme === "return-codes";
    const service = needsCodes ? founding.codeService : undefined;
    if (needsCodes && !service) throw new RangeError("An election with return codes needs a code service.");
    const [id, seed] = [bytesToHex(random.bytes(16)), bytesToHex(random.bytes(32))];
    const key = officeKeyOf(seed);
    const keys = { office: key.public, box: await box.key() };
    const codeService = service && (await describeCodeService(service, id, draft));
    const manifest = manifestOf(draft, { id, keys, trial, codeService });
    const office = new OfficeSigner(box, { manifest, seed }, unkeptJournal(), service?.client);
    demandAccepted(await box.create(signMessage(office.setup, key, "manifest", manifest), operatorToken));
    return office;
  }

  get manifest(): Manifest {
    return this.charter.manifest;
  }

  /** The hash of the board at the office's own close. */
  get closedBoard(): string | undefined {
    return this.accepted("close")
      .map(({ receipt }) => hashOfReceipt(receipt))
      .at(0);
  }

  appoint(guardians: readonly { readonly key: string; readonly name: string }[]): Promise<Receipt> {
    return this.publish("guardians", {
      keys: guardians.map(({ key }) => key),
      names: guardians.map(({ name }) => name),
    });
  }

  async beginRound(quorum: readonly number[]): Promise<Receipt> {
    const board = this.closedBoard;
    if (!board) throw new OfficeError("The election has not been closed.");
    return this.publish("round", { board, quorum: [...quorum] });
  }

  /** For an election with return codes, gives each voter a sheet. */
  async withSheets(
    { engine }: Context,
    voters: readonly Enrolment[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Enrolment[]> {
    const issued =
      this.manifest.codeService && (await issueSheets(engine, this.setup, this.charter.seed, voters, onProgress));
    return voters.map((voter, i) => ({ ...voter, issued: issued?.[i] }));
  }

  /** Puts codes on the roll, once the election has its key. Only their public keys reach the box. */
  async enrol(election: Election, voters: readonly Enrolment[]): Promise<void> {
    const { id } = this.manifest;
    const { seed } = this.charter;
    const sorted = voters
      .map((voter) => ({ ...voter, key: credentialOf(id, voter.code).public }))
      // In the order of the officer's list, the public roll would show who has voted.
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    for (const part of chunks(sorted, MAX_ROLL_CHANGES)) {
      // A voter on the roll can vote at once, so the code service and the box must be ready first.
      if (this.#codeService) {
        const issued = part.flatMap((voter) => voter.issued ?? []);
        await handToCodeService(this.#codeService, election, hashKeyOf(seed), issued);
        await this.#deposit(issued.map(({ forService: { credential }, forBox: sealed }) => ({ credential, sealed })));
      }
      const changes = part.map(({ key, issued, ...voter }) => ({
        ...voter,
        credential: { kind: "code" as const, key, sheet: issued?.forService.sheet },
      }));
      await this.changeRoll(changes);
    }
  }

  /** One message, for changes that are sorted by their keys. */
  changeRoll(changes: readonly RollChange[]): Promise<Receipt> {
    return this.publish("roll", {
      added: changes.flatMap(({ replaces, credential, weight, group }) =>
        replaces ? [] : { credential, weight, group },
      ),
      replaced: changes.flatMap(({ replaces, credential }) => (replaces ? { voter: replaces, credential } : [])),
    });
  }

  /** Gives the box these voters' sealed finalisation codes again. */
  async deposit(voters: readonly Pick<Enrolment, "code" | "group">[]): Promise<void> {
    const { manifest, seed } = this.charter;
    const codes = voters.map((voter) => ({
      credential: credentialOf(manifest.id, voter.code).public,
      sealed: sealedFinalisationOf(manifest, codeSheetOf(seed, manifest, voter)),
    }));
    // The list's order would tell the box whose credential is whose.
    for (const part of chunks(
      codes.sort((a, b) => (a.credential < b.credential ? -1 : 1)),
      MAX_ROLL_CHANGES,
    ))
      await this.#deposit(part);
  }

  #deposit(codes: Deposit["codes"]): Promise<void> {
    const signature = sign(officeKeyOf(this.charter.seed), depositHash(this.setup, codes));
    return this.#box.deposit(this.manifest.id, { codes, signature });
  }
}
