import { range, type Context } from "@ostrakon/crypto-lib";
import { guardianStep, type GuardianSecrets } from "@ostrakon/guardian";
import { demandAccepted, OfficeSigner, type CodeService, type Draft, type Enrolment } from "@ostrakon/office";
import { Auditor, canonicalJson, contestsOf, credentialOf, fingerprintOf, newSigningKey } from "@ostrakon/protocol";
import { newVotingCode, prepareBallot } from "@ostrakon/protocol";
import type { Choices, Counts, Election, PageFile, Receipt } from "@ostrakon/protocol";
import { demandAnswer, SentBallot, type BoxPort } from "@ostrakon/transport";
import type { Progress } from "../terminal/progress.js";
import { codesExpected } from "./simulation.js";

interface Guardian {
  readonly auditor: Auditor;
  secrets: GuardianSecrets;
}

export interface Stage {
  readonly context: Context;
  readonly box: BoxPort;
  readonly operatorToken: string;
  /** For elections with return codes. */
  readonly codeService?: CodeService;
  /** What the box serves, for the board to record. */
  readonly pages?: readonly PageFile[];
  /** Shows long work. */
  readonly progress?: (label: string) => Progress;
}

/** Lets the guardians speak until none has anything left to say. Each checks the board for itself. */
async function convene(stage: Stage, guardians: readonly Guardian[]): Promise<void> {
  const { context, box } = stage;
  let spoke = false;
  for (const guardian of guardians) {
    const board = await guardian.auditor.catchUp();
    const progress = stage.progress?.(`Guardian ${board.state.guardians.indexOf(guardian.secrets.key.public) + 1}`);
    const step = await guardianStep(context, board, guardian.secrets, progress?.update);
    progress?.end();
    if (!step) continue;
    guardian.secrets = step.secrets;
    for (const message of step.messages) demandAccepted(await box.send(board.state.setup.manifest, message));
    spoke = true;
  }
  if (spoke) await convene(stage, guardians);
}

/** An election whose office and guardians are all played by this process, against a real box: a demo or a rehearsal. */
export class StagedElection {
  readonly election: Election;
  readonly office: OfficeSigner;
  readonly voters: readonly Enrolment[];
  readonly #stage: Stage;
  readonly #guardians: readonly Guardian[];

  private constructor(
    stage: Stage,
    office: OfficeSigner,
    guardians: Guardian[],
    election: Election,
    voters: Enrolment[],
  ) {
    this.#stage = stage;
    this.office = office;
    this.#guardians = guardians;
    this.election = election;
    this.voters = voters;
  }

  /** Founds the election, holds its key ceremony and opens it, whatever the draft's dates. Its voters have codes. */
  static async open(stage: Stage, draft: Draft, roll: readonly Omit<Enrolment, "code">[]): Promise<StagedElection> {
    const { context, box, operatorToken, codeService } = stage;
    const { engine, random } = context;
    const [opens, closes] = [-1, 30 * 24].map((hours) => new Date(Date.now() + hours * 3_600_000).toISOString());
    const office = await OfficeSigner.found(
      box,
      { ...draft, opens, closes, credentials: [{ kind: "code" }] },
      { random, operatorToken, codeService, trial: true },
    );
    const guardians = range(draft.guardians.count).map(() => ({
      auditor: new Auditor(engine, box.board(office.manifest.id)),
      secrets: { key: newSigningKey(random) },
    }));
    await office.appoint(
      guardians.map(({ secrets }, i) => ({ key: secrets.key.public, name: `Simulated guardian ${i + 1}` })),
    );
    await convene(stage, guardians);
    const { election } = (await guardians[0].auditor.catchUp()).state;
    if (!election) throw new Error("The key ceremony ended without a key.");
    const progress = stage.progress?.("Making code sheets");
    const withCodes = roll.map((voter) => ({ ...voter, code: newVotingCode(random) }));
    const voters = await office.withSheets(context, withCodes, progress?.update);
    progress?.end();
    if (stage.pages) await office.publish("pages", { files: [...stage.pages] });
    await office.enrol(election, voters);
    await office.publish("open", { fingerprint: fingerprintOf(election) });
    return new StagedElection(stage, office, guardians, election, voters);
  }

  /** Sends a voter's first ballot, as the booth would. */
  async send({ code, group }: Enrolment, choices: Choices): Promise<Receipt> {
    const { manifest } = this.election;
    const voter = { key: credentialOf(manifest.id, code), group };
    const prepared = await prepareBallot(this.#stage.context, this.election, voter);
    return demandAccepted(await this.#stage.box.send(manifest, await prepared.seal(choices, null)));
  }

  /** The same, and a voter with a sheet goes on to compare its codes and confirm. */
  async vote(voter: Enrolment, choices: Choices): Promise<Receipt> {
    const receipt = await this.send(voter, choices);
    const { manifest } = this.election;
    const { box, codeService } = this.#stage;
    if (!voter.issued || !codeService) return receipt;
    const { sheet } = voter.issued;
    const sent = new SentBallot(
      { box, service: codeService.client },
      this.election,
      credentialOf(manifest.id, voter.code),
    );
    const expected = codesExpected(contestsOf(manifest, voter.group), sheet, choices);
    if (canonicalJson(demandAnswer(await sent.codes()).codes) !== canonicalJson(expected)) {
      throw new Error("A voter's return codes differ from the sheet.");
    }
    const finalised = demandAnswer(await sent.confirm(sheet.confirmationCode));
    if (finalised.finalisationCode !== sheet.finalisationCode)
      throw new Error("A finalisation code differs from the sheet.");
    return finalised.receipt;
  }

  /** Closes the election and has the guardians numbered in `quorum` decrypt it. The others stay away. */
  async count(quorum: readonly number[]): Promise<Counts> {
    const { box } = this.#stage;
    const { id } = this.election.manifest;
    const present = quorum.map((guardian) => this.#guardians[guardian - 1]);
    if ((await box.status(id))?.phase === "open") await this.office.publish("close", {});
    await convene(this.#stage, present);
    if ((await box.status(id))?.phase === "closed") await this.office.beginRound(quorum);
    await convene(this.#stage, present);
    const { counts } = (await present[0].auditor.catchUp()).state;
    if (!counts) throw new Error("The ballot box published no result.");
    return counts;
  }
}
