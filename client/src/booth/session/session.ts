import { KernelUnavailableError, type Engine, type OutsourceReport } from "@ostrakon/crypto-lib";
import { createEngine } from "@ostrakon/crypto-lib/engine";
import { createAccumulator, createRandom, type EntropyEvent } from "@ostrakon/prng";
import {
  BoxClient,
  BoxUnavailableError,
  contestsOf,
  credentialOf,
  electionIn,
  parseManifest,
} from "@ostrakon/protocol";
import { readVotingCode, readVotingLink, Refusal } from "@ostrakon/protocol";
import type { Choices, Manifest, Receipt, SigningKey, Status, VotingLink } from "@ostrakon/protocol";
import type { Attempt, Listener, Overview, Problem, Sealed, SignedIn, Switches } from "./api.js";
import { BallotMaker } from "./ballot-maker.js";

/** The box's refusals that a voter can act on. Any other means that booth and box disagree. */
const TOLD_AS_THEY_ARE: readonly Problem[] = [
  "not-open",
  "closed",
  "unknown-credential",
  "too-many-votes",
  "superseded",
];

const FINGERPRINT_DIGITS = 64;

function problemOf(error: unknown): { problem: Problem } {
  if (error instanceof BoxUnavailableError) return { problem: "unreachable" };
  if (error instanceof KernelUnavailableError) return { problem: "kernel-unavailable" };
  if (error instanceof Refusal) return { problem: "wrong-election" };
  throw error;
}

function votingAt({ phase, now, closes }: Status, { opens }: Manifest): Overview["voting"] {
  if (phase === "closed" || phase === "counted" || now >= closes) return "closed";
  return phase === "open" && now >= opens ? "open" : "not-open";
}

interface Voter {
  readonly key: SigningKey;
  readonly group: string;
  readonly status: Status;
  readonly manifest: Manifest;
  /** The tracker of the ballot that the next one replaces. */
  replaces: string | null;
}

/** Everything in the booth that touches a secret: the generator, the voter's key, the ballot and its way to the box. */
export class Session {
  readonly #link: VotingLink;
  readonly #box: BoxClient;
  readonly #entropy = createAccumulator();
  #voter: Voter | undefined;
  #engine: Engine | undefined;
  #maker: BallotMaker | undefined;

  /** `link` is the booth's address. */
  constructor(link: string) {
    this.#link = readVotingLink(link);
    this.#box = new BoxClient(this.#link.boxUrl, fetch);
  }

  addEntropy(events: readonly EntropyEvent[]): void {
    for (const event of events) this.#entropy.addEvent(event);
  }

  overview(): Promise<Attempt<Overview>> {
    return this.#look().then((seen) => ("problem" in seen ? seen : seen.overview), problemOf);
  }

  /** Finds the code's voter on the roll. */
  async identify(typed: string): Promise<Attempt<SignedIn>> {
    const read = readVotingCode(typed);
    if ("problem" in read) return read;
    try {
      const seen = await this.#look();
      if ("problem" in seen) return seen;
      const { manifest, voting } = seen.overview;
      if (voting !== "open") return { problem: voting };
      const key = credentialOf(manifest.id, read.code);
      const found = await this.#box.voter(manifest.id, key.public);
      if (!found) return { problem: "unknown-credential" };
      this.#voter = { key, group: found.group, status: seen.status, manifest, replaces: found.tracker };
      return { overview: seen.overview, contests: contestsOf(manifest, found.group), hasVoted: found.tracker !== null };
    } catch (error) {
      return problemOf(error);
    }
  }

  /** Checks the election's key, and starts preparing the identified voter's ballot on the kernel workers' `ports`. */
  async begin(switches: Switches, ports: MessagePort[], listener: Listener): Promise<Attempt<object>> {
    const voter = this.#voter;
    if (!voter) throw new Error("Nobody has signed in.");
    if (!this.#entropy.ready) return { problem: "no-randomness" };
    const { trial, expServers: servers } = voter.manifest;
    const { kernel, when } = trial ? switches : ({ kernel: "auto", when: "auto" } as const);
    const random = createRandom(this.#entropy);
    let report: OutsourceReport | undefined;
    const approve = (): boolean | Promise<boolean> => when === "always" || listener.mayOutsource();
    const outsource = { servers, when, approve, onReport: (latest: OutsourceReport) => (report = latest) };
    try {
      await this.#engine?.close();
      const engine = await createEngine({
        kernel,
        ports,
        random,
        outsource: servers.length > 0 ? outsource : undefined,
      });
      this.#engine = engine;
      const election = await electionIn(engine, voter.status, this.#link.fingerprint);
      this.#maker = new BallotMaker({
        context: { engine, random },
        election,
        voter,
        listener,
        lastReport: () => report,
      });
      return {};
    } catch (error) {
      return problemOf(error);
    }
  }

  async choose(choices: Choices): Promise<void> {
    await this.#maker?.choose(choices);
  }

  async seal(choices: Choices): Promise<Sealed> {
    if (!this.#maker || !this.#voter) throw new Error("Nobody has signed in.");
    const { tracker, work } = await this.#maker.seal(choices, this.#voter.replaces);
    return { tracker, work };
  }

  /** Sends the ballot whose tracker the voter was shown. Calling it again sends the same bytes. */
  async cast(tracker: string): Promise<Attempt<Receipt>> {
    const [voter, made] = [this.#voter, await this.#maker?.current];
    if (!voter || made?.tracker !== tracker) throw new Error("That ballot is not the sealed one.");
    try {
      const outcome = await this.#box.send(voter.manifest, made.message);
      if (outcome.accepted) return outcome.receipt;
      if (outcome.reason === "superseded") {
        voter.replaces = (await this.#box.voter(voter.manifest.id, voter.key.public))?.tracker ?? null;
      }
      return { problem: TOLD_AS_THEY_ARE.find((problem) => problem === outcome.reason) ?? "refused" };
    } catch (error) {
      if (error instanceof BoxUnavailableError) return { problem: "no-receipt" };
      throw error;
    }
  }

  /** Forgets the voter, for a session that runs in the page and so cannot be ended with its worker. */
  async end(): Promise<void> {
    this.#voter = this.#maker = undefined;
    await this.#engine?.close();
  }

  async #look(): Promise<Attempt<{ status: Status; overview: Overview }>> {
    const { fingerprint } = this.#link;
    if (fingerprint !== undefined && fingerprint.length < FINGERPRINT_DIGITS) return { problem: "incomplete-link" };
    const status = await this.#box.status(this.#link.electionId);
    if (!status) return { problem: "unknown-election" };
    const manifest = parseManifest(status.manifest);
    return { status, overview: { manifest, closes: status.closes, voting: votingAt(status, manifest) } };
  }
}
