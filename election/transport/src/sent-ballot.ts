/** What a voter's device does between sending a ballot and its counting. Each step can be taken again after a break. */
import { hexToBytes } from "@noble/hashes/utils.js";
import { regroup } from "@ostrakon/crypto-lib";
import { contestsOf, entryOf, isReceiptFor, isSigned, receiptOf, sign, signMessage } from "@ostrakon/protocol";
import { messageHash, signingKeyFrom, slotCount } from "@ostrakon/protocol";
import type { Election, MessageKind, Receipt, SigningKey } from "@ostrakon/protocol";
import { canonicalJson, inspect } from "@ostrakon/protocol/encoding";
import { approvalHash, codeRequestHash, codeServiceOf, confirmationKeyOf } from "@ostrakon/protocol/return-codes";
import {
  codeTicketShape,
  confirmationShape,
  openFinalisation,
  type CodeRequest,
} from "@ostrakon/protocol/return-codes";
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
  /** Undefined if the code service has not given its half. Then only the box's receipt says that the vote counts. */
  readonly finalisationCode: string | undefined;
  /** Why there is no code. After `unreachable`, confirming again may give it. After `refused`, the vote may not count. */
  readonly missing?: "unreachable" | "closed" | "refused";
}

interface Approved {
  readonly tracker: string;
  readonly approval: string;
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

const SHEET_VOID: Refused = {
  accepted: false,
  reason: "unknown-credential",
  detail: "The voter has been removed, or has a new sheet.",
};

const NO_TICKET: Refused = {
  accepted: false,
  reason: "no-ticket",
  detail: "Only the device that sent a ballot can get its return codes.",
};

/** What a request takes from the ticket, if that is this ballot's. */
function presentTicket(election: Election, tracker: string, json: unknown): Partial<CodeRequest> | undefined {
  const ticket = inspect(codeTicketShape, json);
  if ("flaws" in ticket || ticket.value.tracker !== tracker) return undefined;
  const { secret, annex } = ticket.value;
  return { annex, oneTimeSignature: sign(signingKeyFrom(hexToBytes(secret)), codeRequestHash(election, tracker)) };
}

/** A voter whose one ballot is on the board. */
export class SentBallot {
  readonly #box: BoxPort;
  readonly #service: CodeServicePort;
  readonly #election: Election;
  readonly #key: SigningKey;
  #approved: Approved | undefined;

  constructor(servers: { box: BoxPort; service: CodeServicePort }, election: Election, key: SigningKey) {
    this.#box = servers.box;
    this.#service = servers.service;
    this.#election = election;
    this.#key = key;
  }

  /** `ticket` is the one that sealing the ballot gave, as it was stored. Format 1 has none. */
  async codes(ticket?: unknown): Promise<ReturnCodes | Refused> {
    const election = this.#election;
    const { manifest } = election;
    const status = await this.#box.voter(manifest.id, this.#key.public);
    if (!status) return SHEET_VOID;
    const { position, group, confirmed } = status;
    if (confirmed) {
      await this.#fetchEntry(confirmed.position, "confirmation", status.confirmationKey);
      return { accepted: true, codes: undefined };
    }
    const { line, receipt } = await this.#fetchEntry(position, "ballot", this.#key.public);
    const { tracker = "" } = receipt;
    const presented = manifest.format === 1 ? {} : presentTicket(election, tracker, ticket);
    if (!presented) return NO_TICKET;
    const signature = sign(this.#key, codeRequestHash(election, tracker));
    const answer = await this.#service.codes(manifest.id, { entry: line, signature, ...presented });
    if ("reason" in answer) return answer;
    const { codes, approval } = answer;
    const contests = contestsOf(manifest, group);
    if (!this.#isApproved({ tracker, approval }) || codes.length !== slotCount(contests))
      throw notValid("The code service's answer");
    this.#approved = { tracker, approval };
    const slots = contests.map(({ choose }) => Array.from({ length: choose.max }));
    return { accepted: true, codes: regroup(codes, slots) };
  }

  /** Call `codes` first, unless the ballot is confirmed already. `code` must be in its normal form. */
  async confirm(code: string): Promise<Finalised | Refused> {
    const { manifest } = this.#election;
    const key = confirmationKeyOf(manifest.id, code);
    let status = await this.#box.voter(manifest.id, this.#key.public);
    if (!status) return SHEET_VOID;
    if (key.public !== status.confirmationKey) {
      return {
        accepted: false,
        reason: "wrong-confirmation-code",
        detail: "That is not this voter's confirmation code.",
      };
    }
    const confirmation = status.confirmed
      ? await this.#fetchEntry(status.confirmed.position, "confirmation", key.public)
      : await this.#send(key);
    if ("reason" in confirmation) return confirmation;
    const { line, receipt } = confirmation;
    if (!status.confirmed) status = await this.#box.voter(manifest.id, this.#key.public);
    if (!status) return SHEET_VOID;
    const sealed = status.confirmed?.finalisation;
    if (!sealed) throw notValid("The finalisation code");
    const retiring = this.#service.retire(manifest.id, line);
    if (manifest.format === 1) {
      // The box has the whole code. This only keeps the return codes from whoever finds the sheet later.
      await waitAtMost(RETIRE_MS, retiring);
      return { accepted: true, receipt, finalisationCode: openFinalisation(key, sealed) };
    }
    // The voter must get the receipt, whatever the service does.
    const answer = await retiring.catch((error: unknown) => {
      if (error instanceof UnavailableError) return undefined;
      throw error;
    });
    if (answer && "half" in answer && answer.half)
      return { accepted: true, receipt, finalisationCode: openFinalisation(key, sealed, answer.half) };
    const missing = !answer ? "unreachable" : "reason" in answer && answer.reason === "closed" ? "closed" : "refused";
    return { accepted: true, receipt, finalisationCode: undefined, missing };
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

  #isApproved({ tracker, approval }: Approved): boolean {
    const election = this.#election;
    return isSigned(codeServiceOf(election.manifest).key, approvalHash(election, this.#key.public, tracker), approval);
  }

  /** An entry of this voter's in this election, which both the box and `author` have signed. */
  async #fetchEntry(position: number | undefined, kind: MessageKind, author: string | undefined): Promise<OwnEntry> {
    const { id, keys } = this.#election.manifest;
    const entry = position === undefined ? undefined : await this.#box.entry(id, position);
    if (author && entry?.kind === kind && entry.election === id) {
      const receipt = receiptOf(entry);
      const confirmation = inspect(confirmationShape, entry.body);
      const isOwn =
        (entry.body as { credential?: unknown } | null)?.credential === this.#key.public &&
        isReceiptFor(keys.box, receipt, entry) &&
        isSigned(author, messageHash(this.#election, kind, receipt.digest), entry.signature) &&
        // Until the voter types the confirmation code, its key is only the box's word.
        (kind === "ballot" || ("value" in confirmation && this.#isApproved(confirmation.value)));
      if (isOwn) return { line: canonicalJson(entry), receipt };
    }
    throw notValid("The ballot box's entry");
  }
}
