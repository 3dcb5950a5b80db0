import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import type { GuardianAuditor } from "@ostrakon/guardian";
import type { Build } from "@ostrakon/observer";
import { demandAccepted, Office } from "@ostrakon/office";
import type { CodeSheet, CreateOptions, Draft, MergePlan, OfficeOptions } from "@ostrakon/office";
import { checkElection, contestsOf, credentialOf, prepareBallot, selectedIn, traitsOf } from "@ostrakon/protocol";
import type { Choices, Contest, Counts, Election, Manifest, Receipt } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import type { CodeTicket } from "@ostrakon/protocol/return-codes";
import { demandAnswer, SentBallot, type BoxPort } from "@ostrakon/transport";
import type { Entitlement } from "./draws.js";
import { attendInTurn, joinGuardians, type GuardiansSetup } from "./guardians.js";

/** Where a simulated election takes place. The code service is needed only for return codes. */
export interface SimulationSetup extends GuardiansSetup, Pick<CreateOptions, "box" | "codeService"> {
  /** Each election's office gets a new folder in this one. The caller removes it, after each office's `release`. */
  readonly folder: string;
  /** The pages that the box serves, for the office to record. */
  readonly pages?: Build;
  readonly onOfficeTask?: OfficeOptions["onProgress"];
}

export interface SimulatedVoter extends Entitlement {
  readonly id: string;
  readonly code: string;
  /** In an election with return codes. */
  readonly sheet?: CodeSheet;
}

const HOUR_MS = 3_600_000;

/** The codes that a voter looks for on the sheet: those of the choices, and then those of the first unused slots. */
const expectedCodesOf = (contests: readonly Contest[], { returnCodes }: CodeSheet, choices: Choices): string[][] =>
  contests.map(({ id, options, choose }, i) => {
    const chosen = Object.hasOwn(choices, id) ? selectedIn(choices[id]) : [];
    return returnCodes[i].filter((_, j) => j >= options.length || chosen.includes(options[j].id)).slice(0, choose.max);
  });

/** An election whose officer, guardians and voters are all played by this process, through the code that real ones run. */
export class SimulatedElection {
  readonly office: Office;
  /** The office's folder. */
  readonly folder: string;
  readonly box: BoxPort;
  readonly election: Election;
  /** Those whom `open` has put on the roll. */
  readonly voters: SimulatedVoter[] = [];
  /** By voting code: what the voter's browser keeps to ask for the return codes. */
  readonly tickets = new Map<string, CodeTicket>();
  /** What `count` has signed for the names that were written in. */
  readonly merges: MergePlan[] = [];
  readonly #setup: SimulationSetup;
  readonly #guardians: readonly GuardianAuditor[];

  private constructor(
    setup: SimulationSetup,
    parts: { office: Office; folder: string; election: Election; guardians: GuardianAuditor[] },
  ) {
    ({ office: this.office, folder: this.folder, election: this.election, guardians: this.#guardians } = parts);
    this.box = setup.transport.box(setup.box.url);
    this.#setup = setup;
  }

  /** Creates the election just as the draft has it, appoints its guardians, and holds their key ceremony. */
  static async create(setup: SimulationSetup, draft: Draft, { trial = true } = {}): Promise<SimulatedElection> {
    const { context, transport, box, now, onOfficeTask: onProgress } = setup;
    const folder = await mkdtemp(join(setup.folder, "office-"));
    const office = new Office({ folder, transport, now, onProgress, getEngine: () => context.engine });
    const codeService = traitsOf(draft).hasReturnCodes ? setup.codeService : undefined;
    const { id, links } = await office.create(draft, { random: context.random, box, codeService, trial });
    const { cards, guardians } = await joinGuardians(setup, links.guardian);
    await office.appointGuardians(cards);
    await attendInTurn(guardians);
    const status = await transport.box(box.url).status(id);
    if (!status) throw new Error("The ballot box has lost the election.");
    const election = await checkElection(context.engine, status);
    return new SimulatedElection(setup, { office, folder, election, guardians });
  }

  /** Creates and opens a trial, whatever the draft's dates. Its voters have codes, since nobody here can issue certificates. */
  static async open(setup: SimulationSetup, draft: Draft, roll: readonly Entitlement[]): Promise<SimulatedElection> {
    const now = (setup.now?.() ?? new Date()).getTime();
    const [opens, closes] = [-1, 30 * 24].map((hours) => new Date(now + hours * HOUR_MS).toISOString());
    const trial: Draft = { ...draft, opens, closes, credentials: [{ kind: "code" }] };
    const simulated = await SimulatedElection.create(setup, trial);
    const voters = roll.map((each, i) => ({ ...each, id: `voter-${i + 1}`, email: "", name: "", language: "" }));
    await simulated.office.importVoters({ voters: voters.map((voter, i) => ({ ...voter, line: i + 1, extra: {} })) });
    await simulated.office.open({ pages: setup.pages });
    for (const { id, group, weight, sheet } of (await simulated.office.revealCodes()).voters) {
      const code = sheet.votingCode ?? "";
      simulated.voters.push({ id, group, weight, code, sheet: "returnCodes" in sheet ? sheet : undefined });
    }
    return simulated;
  }

  get manifest(): Manifest {
    return this.election.manifest;
  }

  /** Sends a voter's first ballot, as the booth would. */
  async send({ code, group }: SimulatedVoter, choices: Choices): Promise<Receipt> {
    const voter = { key: credentialOf(this.manifest.id, code), group };
    const prepared = await prepareBallot(this.#setup.context, this.election, voter);
    const ballot = await prepared.seal(choices, null);
    const ticket = prepared.ticket();
    if (ticket) this.tickets.set(code, ticket);
    return demandAccepted(await this.box.send(this.manifest, ballot));
  }

  /** Sends the ballot. A voter with a sheet then compares the return codes, and confirms. */
  async vote(voter: SimulatedVoter, choices: Choices): Promise<Receipt> {
    const receipt = await this.send(voter, choices);
    const { manifest, box } = this;
    const { sheet } = voter;
    if (!sheet || !manifest.codeService) return receipt;
    const service = this.#setup.transport.codeService(manifest.codeService.url);
    const sent = new SentBallot({ box, service }, this.election, credentialOf(manifest.id, voter.code));
    const expected = expectedCodesOf(contestsOf(manifest, voter.group), sheet, choices);
    if (canonicalJson(demandAnswer(await sent.codes(this.tickets.get(voter.code))).codes) !== canonicalJson(expected))
      throw new Error("A voter's return codes differ from the sheet.");
    const finalised = demandAnswer(await sent.confirm(sheet.confirmationCode));
    if (finalised.finalisationCode !== sheet.finalisationCode)
      throw new Error("A finalisation code differs from the sheet.");
    return finalised.receipt;
  }

  /** Has these guardians, or all, take their turns. Resolves to the counts, once one of them has checked a result. */
  async attend(numbers?: readonly number[]): Promise<Counts | undefined> {
    const report = await attendInTurn(numbers?.map((guardian) => this.#guardians[guardian - 1]) ?? this.#guardians);
    return report.result?.counts;
  }

  /**
   * Closes the election, and has the guardians numbered in `quorum` decrypt it. The others stay away. Write-ins are merged
   * as the office suggests.
   */
  async count(quorum: readonly number[]): Promise<Counts> {
    await this.office.close({ early: true });
    const counts = (await this.attend(quorum)) ?? (await this.#merge(quorum));
    if (!counts) throw new Error("The ballot box published no result.");
    return counts;
  }

  async #merge(quorum: readonly number[]): Promise<Counts | undefined> {
    if (!(await this.box.status(this.manifest.id))?.spellings) return undefined;
    this.merges.push(...(await this.office.mergeWriteIns("suggested")).merged);
    return this.attend(quorum);
  }
}
