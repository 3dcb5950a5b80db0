import { bytesToHex } from "@noble/hashes/utils.js";
import { chunks, type Context } from "@ostrakon/crypto-lib";
import type { Random } from "@ostrakon/prng";
import { closedBoardOf, credentialOf, FORMAT, MAX_ROLL_CHANGES, setUp, signMessage } from "@ostrakon/protocol";
import { traitsOf, withConsent } from "@ostrakon/protocol";
import type { Election, Manifest, OfficeBody, Receipt, Setup } from "@ostrakon/protocol";
import type { BoxPort, CodeServicePort } from "@ostrakon/transport";
import { fetchServiceKeys, type CodeService } from "./return-codes/code-service.js";
import { issueSheets, type Issued } from "./return-codes/code-sheets.js";
import { ReturnCodesOffice } from "./return-codes/return-codes-office.js";
import { newSheetSeed, sheetSeedOf } from "./return-codes/sheet-seed.js";
import { manifestOf, type Draft } from "./election-file/draft.js";
import { demandAccepted, OfficeError } from "./office-error.js";
import { officeKeyOf } from "./secrets.js";
import { appointmentInForce, closingTimeInForce, manifestInForce } from "./drafts.js";
import { Outbox, type Accepted, type MessageLog } from "./outbox.js";
import { newTeam, type OwnTeam } from "./team.js";

/** All that it takes to sign as the office of an election. Every secret follows from the seeds. */
export interface OfficeIdentity {
  readonly manifest: Manifest;
  readonly seed: string;
  /** With return codes, from format 2 on, until the voting has ended. */
  readonly sheetSeed?: string;
}

export interface Enrolment {
  readonly code: string;
  /** The code's public key, if the caller has it. Deriving it would be most of an opening's work. */
  readonly key?: string;
  readonly weight: number;
  readonly group: string;
  /** The voter's number on the roll, if this code takes the place of another. */
  readonly replaces?: number;
  /** With `replaces`: the voter's ballot is annulled. */
  readonly annul?: true;
  /** The number under which the voter leaves the roll, to join it again with another weight or group. */
  readonly corrects?: number;
  /** The voter's sheet and tables, in an election with return codes. */
  readonly issued?: Issued;
}

type RollChange = Pick<Enrolment, "replaces" | "annul" | "corrects"> & OfficeBody<"roll">["added"][number];

type ServiceFinder = (url: string) => CodeServicePort;

interface NewElection {
  readonly random: Random;
  /** The token of the box's operator. */
  readonly operatorToken: string;
  readonly trial: boolean;
  readonly codeService?: CodeService;
  /** The default is a new one. */
  readonly team?: OwnTeam;
}

/** Signs and sends the office's messages for one election. It checks none of the rules that `Office` applies. */
export class OfficeSigner extends Outbox {
  /** The manifest in the board's first entry. */
  readonly firstManifest: Manifest;
  readonly seed: string;
  readonly sheetSeed: string | undefined;
  readonly #box: BoxPort;
  readonly #service: CodeServicePort | ServiceFinder | undefined;
  #setup: Setup;

  constructor(box: BoxPort, identity: OfficeIdentity, log: MessageLog, service?: CodeServicePort | ServiceFinder) {
    const { manifest, seed, sheetSeed } = identity;
    const setup = setUp(manifest);
    // What a signature covers is the same for every draft.
    super(box, officeKeyOf(seed), setup, log);
    this.firstManifest = manifest;
    this.seed = seed;
    this.sheetSeed = sheetSeed;
    this.#box = box;
    this.#service = service;
    this.#setup = setup;
  }

  /** Puts a new election onto a box. The signer lives only in memory, unless the caller stores its manifest and seed. */
  static async create(box: BoxPort, draft: Draft, options: NewElection): Promise<OfficeSigner> {
    const { random, operatorToken, trial } = options;
    const needsCodes = traitsOf(draft).hasReturnCodes;
    const service = needsCodes ? options.codeService : undefined;
    if (needsCodes && !service) throw new OfficeError("code-service-mismatch");
    const [id, seed] = [bytesToHex(random.bytes(16)), bytesToHex(random.bytes(32))];
    const key = officeKeyOf(seed);
    const keys = { office: key.public, box: await box.key() };
    const codeService = service && (await fetchServiceKeys(service, id, draft, FORMAT));
    const { key: teamKey, ...term } = options.team ?? newTeam(random, draft, new Date());
    const team = { ...term, office: teamKey.public, consent: "" };
    const manifest = withConsent(manifestOf(draft, { id, keys, trial, codeService, team }), teamKey);
    const sheetSeed = service && newSheetSeed(random);
    const signer = new OfficeSigner(box, { manifest, seed, sheetSeed }, { messages: [] }, service?.client);
    demandAccepted(await box.create(signMessage(signer.setup, key, "manifest", manifest), operatorToken));
    return signer;
  }

  /** The manifest in force, which a draft changes. */
  get manifest(): Manifest {
    return manifestInForce(this.firstManifest, this.messages);
  }

  get setup(): Setup {
    const { manifest } = this;
    if (this.#setup.manifest !== manifest) this.#setup = setUp(manifest);
    return this.#setup;
  }

  get codeService(): CodeServicePort | undefined {
    const [named, service] = [this.manifest.codeService, this.#service];
    return named && (typeof service === "function" ? service(named.url) : service);
  }

  get returnCodes(): ReturnCodesOffice | undefined {
    const service = this.codeService;
    return service && new ReturnCodesOffice({ box: this.#box, service }, this.setup, this);
  }

  get appointment(): Accepted<"guardians"> | undefined {
    return appointmentInForce(this.firstManifest, this.messages);
  }

  /** The closing time, after any extension. */
  get closes(): string {
    return closingTimeInForce(this.firstManifest, this.messages);
  }

  /** The election's fingerprint, once the office has opened it. */
  get fingerprint(): string | undefined {
    return this.accepted("open").at(0)?.body.fingerprint;
  }

  /** The hash of the board at the office's own close. */
  get closedBoard(): string | undefined {
    return this.accepted("close")
      .map(({ receipt }) => closedBoardOf(this.manifest, receipt))
      .at(0);
  }

  appoint(guardians: readonly { readonly key: string; readonly name: string }[]): Promise<Receipt> {
    return this.publish("guardians", {
      keys: guardians.map(({ key }) => key),
      names: guardians.map(({ name }) => name),
    });
  }

  /** Only format 1 has rounds. */
  async beginRound(quorum: readonly number[]): Promise<Receipt> {
    const board = this.closedBoard;
    if (!board) throw new OfficeError("not-closed");
    return this.publish("round", { board, quorum: [...quorum] });
  }

  /** For an election with return codes, gives each voter a sheet. */
  async withSheets(
    { engine }: Pick<Context, "engine">,
    voters: readonly Enrolment[],
    onProgress?: (done: number, total: number) => void,
  ): Promise<Enrolment[]> {
    if (!traitsOf(this.manifest).hasReturnCodes) return [...voters];
    const issued = await issueSheets(engine, this.setup, sheetSeedOf(this), voters, onProgress);
    return voters.map((voter, i) => ({ ...voter, issued: issued[i] }));
  }

  /** Puts codes on the roll, once the election has its key. Only their public keys reach the box. */
  async enrol(election: Election, voters: readonly Enrolment[]): Promise<void> {
    const { manifest } = this;
    const sorted = voters
      .map((voter) => ({ ...voter, key: voter.key ?? credentialOf(manifest.id, voter.code).public }))
      // In the order of the officer's list, the public roll would show who has voted.
      .sort((a, b) => (a.key < b.key ? -1 : 1));
    for (const part of chunks(sorted, MAX_ROLL_CHANGES)) {
      // A voter on the roll can vote at once, so the code service and the box must be ready first.
      await this.returnCodes?.handOver(
        election,
        part.flatMap((voter) => voter.issued ?? []),
      );
      const changes = part.map(({ key, issued, ...voter }) => ({
        ...voter,
        credential: { kind: "code" as const, key, sheet: issued?.forService.sheet },
      }));
      await this.changeRoll(changes);
    }
  }

  /** Publishes the changes as one message. They must be sorted by their keys. */
  changeRoll(changes: readonly RollChange[]): Promise<Receipt> {
    const removed = changes.flatMap(({ corrects }) => corrects ?? []);
    return this.publish("roll", {
      added: changes.flatMap(({ replaces, credential, weight, group }) =>
        replaces ? [] : { credential, weight, group },
      ),
      replaced: changes.flatMap(({ replaces, credential, annul }) =>
        replaces ? { voter: replaces, credential, ...(annul && { annul }) } : [],
      ),
      ...(removed.length > 0 && { removed }),
    });
  }
}
