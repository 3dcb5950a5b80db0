/** What a voter's device does between sending a ballot and its counting. Each step can be taken again after a break. */
import { regroup } from "@ostrakon/crypto-lib";
import { contestsOf, entryOf, isReceiptFor, isSigned, receiptOf, sign, signMessage } from "@ostrakon/protocol";
import { slotCount } from "@ostrakon/protocol";
import type { Election, MessageKind, Receipt, SigningKey, VoterStatus } from "@ostrakon/protocol";
import { canonicalJson } from "@ostrakon/protocol/encoding";
import { approvalHash, codeRequestHash, codeServiceOf, confirmationKeyOf } from "@ostrakon/protocol/return-codes";
import { layoutOf, openFinalisation } from "@ostrakon/protocol/return-codes";
import type { BoxPort, CodeServicePort } from "./ports.js";
import { UnavailableError, type Refused } from "./failures.js";

export interface ReturnCodes {
  readonly accepted: true;
  /**
   * For each of the voter's contests, a code for each choice in the options' order, and then one for each unused slot.
   * Undefined if the box has signed for the voter's confirmation already.
   */
  readonly codes: readonly (readonly string[])[] | undefined;
}

export interface Finalised {
  readonly accepted: true;
  readonly receipt: Receipt;
  readonly finalisationCode: string;
}

interface OwnEntry {
  readonly line: string;
  readonly receipt: Receipt;
}

const RETIRE_MS = 3000;

/** Waits for `work` to end in either way, but no longer than `ms`. */
function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms);
    const end = (): void => {
      clearTimeout(timer);
      resolve();
    };
    work.then(end, end);
  });
}

const notValid = (what: string): UnavailableError => new UnavailableError(`${what} is not valid.`);

/** A voter whose one ballot is on the board. */
export class SentBallot {
  readonly #box: BoxPort;
  readonly #service: CodeServicePort;
  readonly #election: Election;
  readonly #key: SigningKey;
  #approved: { tracker: string; approval: string } | undefined;

  constructor(servers: { box: BoxPort; service: CodeServicePort }, election: Election, key: SigningKey) {
    this.#box = servers.box;
    this.#service = servers.service;
    this.#election = election;
    this.#key = key;
  }

  async codes(): Promise<ReturnCodes | Refused> {
    const election = this.#election;
    const { manifest } = election;
    const { position, group, confirmed } = await this.#fetchStatus();
    if (confirmed) {
      await this.#fetchEntry(confirmed.position, "confirmation");
      return { accepted: true, codes: undefined };
    }
    const { line, receipt } = await this.#fetchEntry(position, "ballot");
    const { tracker = "" } = receipt;
    const answer = await this.#service.codes(manifest.id, line, sign(this.#key, codeRequestHash(election, tracker)));
    if ("reason" in answer) return answer;
    const { codes, approval } = answer;
    const contests = contestsOf(manifest, group);
    const approved = isSigned(codeServiceOf(manifest).key, approvalHash(election, this.#key.public, tracker), approval);
    if (!approved || codes.length !== slotCount(contests)) throw notValid("The code service's answer");
    this.#approved = { tracker, approval };
    const slots = layoutOf(manifest, contests).contests.map((contest) => contest.slots);
    return { accepted: true, codes: regroup(codes, slots) };
  }

  /** Call `codes` first, unless the ballot is confirmed already. `code` must be in its normal form. */
  async confirm(code: string): Promise<Finalised | Refused> {
    const { manifest } = this.#election;
    const key = confirmationKeyOf(manifest.id, code);
    let status = await this.#fetchStatus();
    if (key.public !== status.confirmationKey) {
      return {
        accepted: false,
        reason: "wrong-confirmation-code",
        detail: "That is not this voter's confirmation code.",
      };
    }
    const confirmation = status.confirmed
      ? await this.#fetchEntry(status.confirmed.position, "confirmation")
      : await this.#send(key);
    if ("reason" in confirmation) return confirmation;
    const { line, receipt } = confirmation;
    if (!status.confirmed) status = await this.#fetchStatus();
    if (!status.confirmed?.finalisation) throw notValid("The finalisation code");
    // The vote is cast either way. This only keeps the codes from whoever finds the sheet later.
    await waitAtMost(RETIRE_MS, this.#service.retire(manifest.id, line));
    return { accepted: true, receipt, finalisationCode: openFinalisation(key, status.confirmed.finalisation) };
  }

  async #send(confirmationKey: SigningKey): Promise<OwnEntry | Refused> {
    if (!this.#approved) throw new Error("The return codes have not been shown.");
    const message = signMessage(this.#election, confirmationKey, "confirmation", {
      credential: this.#key.public,
      ...this.#approved,
    });
    const outcome = await this.#box.send(this.#election.manifest, message);
    return outcome.accepted
      ? { line: canonicalJson(entryOf(message, outcome.receipt)), receipt: outcome.receipt }
      : outcome;
  }

  async #fetchStatus(): Promise<VoterStatus> {
    const status = await this.#box.voter(this.#election.manifest.id, this.#key.public);
    if (!status) throw notValid("The voter's status");
    return status;
  }

  /** An entry of this voter's, which the box has signed. */
  async #fetchEntry(position: number | undefined, kind: MessageKind): Promise<OwnEntry> {
    const { id, keys } = this.#election.manifest;
    const entry = position === undefined ? undefined : await this.#box.entry(id, position);
    const isOwn =
      entry?.kind === kind && (entry.body as { credential?: unknown } | null)?.credential === this.#key.public;
    if (!isOwn || !isReceiptFor(keys.box, receiptOf(entry), entry)) throw notValid("The ballot box's entry");
    return { line: canonicalJson(entry), receipt: receiptOf(entry) };
  }
}
