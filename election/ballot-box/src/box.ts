import { isHex } from "@ostrakon/crypto-lib";
import { clockHash, clockStatementShape, demand, isSigned, messageShape, NO_ENTRY } from "@ostrakon/protocol";
import { parseEntry, parseManifest, statusOf, turnoutOf } from "@ostrakon/protocol";
import type { BallotPlaces, CastWeights, Change, Receipt, Status, Turnout, VoterStatus } from "@ostrakon/protocol";
import { parse } from "@ostrakon/protocol/encoding";
import { depositShape } from "@ostrakon/protocol/return-codes";
import { HttpError, parseJson, type BodyLimits } from "@ostrakon/server-kit";
import type { BoxService } from "@ostrakon/transport/memory";
import { Clock } from "./clock.js";
import { acceptDeposit, countMissingCodes, readVoterStatus } from "./finalisation.js";
import { HostedElection, type BoxContext } from "./hosted-election.js";
import { Signer } from "./signer.js";
import { ensureKey } from "./storage/key.js";
import { demandNextRow } from "./storage/rows.js";

export interface BallotBoxOptions
  extends Pick<BoxContext, "engine" | "store">, Partial<Pick<BoxContext, "checkers" | "onEntry">> {
  /** The default is the machine's clock, which is then believed even when it jumps. */
  readonly clock?: Clock;
}

/**
 * All that a ballot box can be asked (docs/ballot-box.md), however the request travels. Bodies come unchecked. A method
 * refuses by throwing a `Refusal` or an `HttpError`, and fails with an `Outage` if the database does.
 */
export class BallotBox implements BoxService {
  readonly #context: BoxContext;
  /** Each election is loaded from the store when it is first asked for. */
  readonly #loaded = new Map<string, HostedElection>();

  private constructor(context: BoxContext) {
    this.#context = context;
  }

  /** Makes the box's key if the store has none. The caller closes the store, the checkers and the engine. */
  static async open({ engine, checkers, store, onEntry, clock }: BallotBoxOptions): Promise<BallotBox> {
    const key = await ensureKey(store);
    return new BallotBox({
      engine,
      checkers,
      store,
      key,
      signer: new Signer(key),
      onEntry,
      clock: clock ?? new Clock(() => new Date()),
    });
  }

  describe(): { key: string; clock: string } {
    const { key, clock } = this.#context;
    return { key: key.public, clock: new Date(clock.read().now).toISOString() };
  }

  /** The caller must have checked the operator's token. */
  async create(body: unknown): Promise<Receipt> {
    const message = parse(messageShape, body, "The message");
    const { id, keys } = parseManifest(message.body);
    demand(keys.box === this.#context.key.public, "mismatch", "The manifest names another ballot box's key.");
    const existing = await this.findAsLoaded(id);
    await existing?.refresh();
    return (existing ?? new HostedElection(this.#context, message)).submit(message);
  }

  async send(id: string, body: unknown): Promise<Receipt> {
    return (await this.demandAsLoaded(id)).submit(parse(messageShape, body, "The message"));
  }

  /** `send` for a body that is not parsed yet. Calls `onRepeat` if the message was on the board already. */
  async sendText(election: HostedElection, text: string, limits: BodyLimits, onRepeat: () => void): Promise<Receipt> {
    const { length } = election.board;
    // A text without this word would only be parsed twice. A ballot that spells it with escapes takes the long way.
    const receipt =
      (text.includes('"ballot"') ? await election.submitBallot(text, limits) : undefined) ??
      (await election.submit(parse(messageShape, parseJson(text, limits), "The message")));
    if (receipt.position < length) onRepeat();
    return receipt;
  }

  async teamElections(team: string): Promise<{ elections: string[] }> {
    return { elections: isHex(team, 32) ? await this.#context.store.listElectionsOf(team) : [] };
  }

  async status(id: string): Promise<Status> {
    const election = await this.demand(id);
    const { board, times } = election;
    const ballotsPending = await election.hasPendingBallots(times.now);
    return { ...statusOf(board, times.now), ...times, ballotsPending };
  }

  async voter(id: string, credential: string): Promise<VoterStatus> {
    const status = await readVoterStatus(this.#context.store, (await this.demand(id)).board, credential);
    if (status) return status;
    throw new HttpError(404, "unknown-credential", "This credential is not on the roll, or has been replaced.");
  }

  async changes(id: string): Promise<{ changes: readonly Change[] }> {
    return { changes: (await this.demand(id)).board.state.changes };
  }

  async ballot(id: string, tracker: string): Promise<BallotPlaces> {
    const trace = (await this.demand(id)).board.state.traceOf(tracker);
    if (!trace) throw new HttpError(404, "unknown-ballot", "No ballot on the board has this tracker.");
    const { ballot, confirmation, successor, annulment } = trace;
    return {
      position: ballot.position,
      confirmedAt: confirmation?.position,
      replacedAt: successor?.position,
      annulledAt: annulment?.position,
    };
  }

  async turnout(id: string): Promise<Turnout> {
    return turnoutOf((await this.demand(id)).board.state);
  }

  async weights(id: string): Promise<CastWeights> {
    return { voted: (await this.demand(id)).board.state.votedWeights };
  }

  /** The board's lines from the position `from` on. */
  async board(id: string, from: number): Promise<AsyncIterable<string>> {
    return (await this.demand(id)).stored.lines(from);
  }

  /** One line of the board. Like `deposit`, this runs in a queue, so its route refreshes the election beforehand. */
  async entry(id: string, position: number): Promise<string> {
    for await (const line of (await this.demandAsLoaded(id)).stored.lines(position)) return line;
    throw new HttpError(404, "unknown-entry", "The board has no entry there.");
  }

  async deposit(id: string, body: unknown): Promise<{ stored: number }> {
    const { board } = await this.demandAsLoaded(id);
    return { stored: await acceptDeposit(this.#context.store, board, parse(depositShape, body, "The deposit")) };
  }

  async missingFinalisationCodes(id: string): Promise<{ missing: number }> {
    return { missing: await countMissingCodes(this.#context.store, (await this.demand(id)).board) };
  }

  /** Takes the office's statement of the time, after which this election goes on although the clock has jumped. */
  async confirmClock(id: string, body: unknown): Promise<{ clock: string }> {
    const election = await this.demandAsLoaded(id);
    const { setup } = election.board.state;
    const { time, signature } = parse(clockStatementShape, body, "The statement");
    const signed = isSigned(setup.manifest.keys.office, clockHash(setup, time), signature);
    demand(signed, "bad-signature", "The statement does not have the office's signature.");
    demand(election.clock.confirm(time), "mismatch", "The ballot box's clock shows another time.");
    return { clock: election.times.clock };
  }

  /** The election, brought up to date with the store. */
  async demand(id: string): Promise<HostedElection> {
    const election = await this.demandAsLoaded(id);
    await election.refresh();
    return election;
  }

  /** Does not wait for the board to catch up with the store, since that wait could make a ballot late. */
  async demandAsLoaded(id: string): Promise<HostedElection> {
    const election = await this.findAsLoaded(id);
    if (!election) throw new HttpError(404, "unknown-election", "This ballot box has no such election.");
    return election;
  }

  async findAsLoaded(id: string): Promise<HostedElection | undefined> {
    // Anybody can put a NUL into a path, and PostgreSQL fails on one.
    return isHex(id, 16) ? (this.#loaded.get(id) ?? this.#load(id)) : undefined;
  }

  async #load(id: string): Promise<HostedElection | undefined> {
    for await (const row of this.#context.store.entries(id, 0)) {
      demandNextRow(id, row, { length: 0, hash: NO_ENTRY }, this.#context.key.public);
      const election = this.#loaded.get(id) ?? new HostedElection(this.#context, parseEntry(row.line));
      this.#loaded.set(id, election);
      return election;
    }
    return undefined;
  }
}
