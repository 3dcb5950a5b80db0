import type { Engine, OutsourceReport } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createAccumulator, createRandom, type EntropyEvent } from "@ostrakon/prng";
import { checkElection, contestsOf, credentialOf, fingerprintIn, parseManifest, readLink } from "@ostrakon/protocol";
import { isShuffled, readVotingCode, setUp, traitsOf } from "@ostrakon/protocol";
import type { Choices, Manifest, PageLink, Receipt, Status, VoterKey } from "@ostrakon/protocol";
import type { Finalised, ReturnCodes } from "@ostrakon/transport";
import { BoxClient } from "@ostrakon/transport/http";
import type { KeystoreFile } from "../certificate/api.js";
import type { Attempt, Failure, Overview, PreparationListener, ProblemCode, SignedIn } from "./api.js";
import type { SealedWithTicket, Switches, VoteQuery, VoteReport } from "./api.js";
import { BallotMaker } from "./ballot-maker.js";
import type { CodeExchange } from "./code-exchange.js";
import { overviewOf } from "./overview.js";
import { failureOfError, failureOfRefusal } from "./failures.js";
import { boardReaderOf, fetchReport } from "./report.js";

interface Voter {
  readonly key: VoterKey;
  readonly group: string;
  readonly status: Status;
  readonly manifest: Manifest;
  readonly mayVote: boolean;
}

/** Everything in the booth that touches a secret: the generator, the voter's key, the ballot and its way to the box. */
export class Session {
  readonly #link: PageLink;
  readonly #box: BoxClient;
  readonly #entropy = createAccumulator();
  #voter: Voter | undefined;
  #engine: Engine | undefined;
  #maker: BallotMaker | undefined;
  #exchange: CodeExchange | undefined;
  /** The box's last answer said that it cannot work, as without its database or while its clock is in doubt. */
  #isBoxDown = false;

  /** `link` is the booth's address. */
  constructor(link: string) {
    this.#link = readLink(link);
    this.#box = new BoxClient(this.#link.boxUrl, async (...request) => {
      this.#isBoxDown = false;
      const response = await fetch(...request);
      this.#isBoxDown = response.status >= 500;
      return response;
    });
  }

  addEntropy(events: readonly EntropyEvent[]): void {
    for (const event of events) this.#entropy.addEvent(event);
  }

  /** Needs no sign-in, since all that it reads is public. */
  async lookUp(query: VoteQuery): Promise<Attempt<VoteReport>> {
    try {
      const seen = await this.#fetchElection();
      return "problem" in seen ? seen : await this.#fetchReport(seen.overview, query);
    } catch (error) {
      return this.#failureOfError(error);
    }
  }

  /** Finds the code's voter on the roll. The report also answers `earlier`, if that is about the same voter. */
  async identify(typed: string | KeystoreFile, earlier?: VoteQuery): Promise<Attempt<SignedIn>> {
    const read = typeof typed === "string" ? readVotingCode(typed) : typed;
    if ("problem" in read) return read;
    try {
      const seen = await this.#fetchElection();
      if ("problem" in seen) return seen;
      const { status, overview } = seen;
      const { manifest, voting, closes } = overview;
      if (voting === "not-open") return { problem: voting };
      // A certificate that has expired since the close must still show its holder's vote.
      const time = status.now < closes ? status.now : closes;
      const key =
        "code" in read
          ? credentialOf(manifest.id, read.code)
          : await (await import("../certificate/signer.js")).loadCertifiedKey(read, manifest, time);
      if ("problem" in key) return key;
      const query = earlier?.voter === key.public ? earlier : { voter: key.public, trackers: [] };
      const report = await this.#fetchReport(overview, query);
      if ("problem" in report) return report;
      // With return codes a voter has one ballot.
      const mayVote = voting === "open" && !(traitsOf(manifest).hasReturnCodes && report.last);
      this.#voter = { key, group: report.group, status, manifest, mayVote };
      const contests = contestsOf(manifest, report.group);
      const shuffled = contests.filter((contest) => isShuffled(manifest, contest)).map(({ id }) => id);
      return { contests, shuffled, credential: key.public, report };
    } catch (error) {
      return this.#failureOfError(error);
    }
  }

  /** Checks the election's key, and starts preparing the identified voter's ballot on the kernel workers' `ports`. */
  async begin(switches: Switches, ports: MessagePort[], listener: PreparationListener): Promise<Attempt<object>> {
    const voter = this.#voter;
    if (!voter) throw new Error("Nobody has signed in.");
    if (!this.#entropy.ready) return { problem: "no-randomness" };
    const { trial, expServers: servers } = voter.manifest;
    const { kernel, when } = trial ? switches : ({ kernel: "auto", when: "auto" } as const);
    const random = createRandom(this.#entropy);
    const reports: OutsourceReport[] = [];
    const approve = (): boolean | Promise<boolean> => when === "always" || listener.mayOutsource();
    const outsource = { servers, when, approve, onReport: (report: OutsourceReport) => reports.push(report) };
    try {
      await this.#engine?.close();
      const engine = await createEngine({
        kernel,
        ports,
        random,
        outsource: servers.length > 0 ? outsource : undefined,
      });
      this.#engine = engine;
      const election = await checkElection(engine, voter.status, this.#link.fingerprint);
      const { codeService } = election.manifest;
      if (codeService && "secret" in voter.key) {
        const { CodeExchange } = await import("./code-exchange.js");
        this.#exchange = new CodeExchange(this.#box, codeService.url, election, voter.key);
      }
      this.#maker = undefined;
      if (!voter.mayVote) return {};
      this.#maker = new BallotMaker({
        context: { engine, random },
        boxUrl: this.#link.boxUrl,
        election,
        voter,
        listener,
        takeReports: () => reports.splice(0),
      });
      return {};
    } catch (error) {
      return this.#failureOfError(error);
    }
  }

  async choose(choices: Choices): Promise<void> {
    await this.#maker?.choose(choices);
  }

  async seal(choices: Choices): Promise<SealedWithTicket> {
    if (!this.#maker) throw new Error("Nobody has signed in.");
    return this.#maker.seal(choices);
  }

  /** The link that opens the ballot whose tracker the voter was shown. That ballot can then never be cast. */
  challenge(tracker: string): string {
    if (!this.#maker) throw new Error("Nobody has signed in.");
    return this.#maker.challenge(tracker);
  }

  /** Sends the ballot whose tracker the voter was shown. Calling it again sends the same bytes. */
  async cast(tracker: string, replaces: string | null): Promise<Attempt<Receipt>> {
    const voter = this.#voter;
    if (!this.#maker || !voter) throw new Error("Nobody has signed in.");
    const message = this.#maker.takeForSending(tracker, replaces);
    try {
      const outcome = await this.#box.send(voter.manifest, message);
      return outcome.accepted ? outcome.receipt : failureOfRefusal(outcome, voter.manifest);
    } catch (error) {
      return this.#failureOfError(error, "no-receipt");
    }
  }

  /** The return codes of the ballot that the box has from this voter. */
  async fetchCodes(ticket: unknown): Promise<Attempt<ReturnCodes>> {
    if (!this.#exchange) throw new Error("Nobody has signed in.");
    return this.#exchange.fetchCodes(ticket);
  }

  async confirm(typed: string): Promise<Attempt<Finalised>> {
    const voter = this.#voter;
    if (!this.#exchange || !voter) throw new Error("Nobody has signed in.");
    const read = readVotingCode(typed);
    if ("problem" in read) return { problem: "bad-confirmation-code" };
    return this.#exchange.confirm(read.code).then(
      (answer) => (answer.accepted ? answer : failureOfRefusal(answer, voter.manifest)),
      (error: unknown) => this.#failureOfError(error, "no-receipt"),
    );
  }

  /** Forgets the voter, for a session that runs in the page and so cannot be ended with its worker. */
  async end(): Promise<void> {
    this.#voter = this.#maker = this.#exchange = undefined;
    await this.#engine?.close();
  }

  async #fetchElection(): Promise<Attempt<{ status: Status; overview: Overview }>> {
    const status = await this.#box.status(this.#link.electionId);
    if (!status) return { problem: "unknown-election" };
    const manifest = parseManifest(status.manifest);
    // Receipts are verified with a key from the manifest, so the manifest must match the link.
    const [expected, served] = [this.#link.fingerprint, fingerprintIn(setUp(manifest), status)];
    if (expected !== undefined && served !== undefined && served !== expected) return { problem: "wrong-election" };
    return { status, overview: overviewOf(status, manifest) };
  }

  #failureOfError(error: unknown, ifUnanswered?: ProblemCode): Failure {
    return failureOfError(error, this.#isBoxDown ? "box-down" : ifUnanswered);
  }

  #fetchReport(overview: Overview, query: VoteQuery): ReturnType<typeof fetchReport> {
    return fetchReport(boardReaderOf(this.#box, overview.manifest), overview, query);
  }
}
