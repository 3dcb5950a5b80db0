/** Step 7, and what later steps need of the ballots. It keeps hashes and running products, never a ballot. */
import { range } from "@ostrakon/crypto-lib";
import { addVotes, ciphertextHash, NO_VOTES, type Mark } from "./ballot.js";
import { quote, type Place } from "./fault.js";
import { hash } from "./hash.js";
import type { Contest, Option } from "./manifest.js";
import { CAST, SPOILED, UNDECIDED, type BallotJson } from "./shapes.js";
import type { Ciphertext } from "./values.js";
import type { Warnings } from "./warnings.js";

export interface SpoiledBallot {
  readonly file: string;
  readonly contests: readonly Contest[];
  /** The hash of each option's ciphertext. */
  readonly ciphertexts: ReadonlyMap<Option, bigint>;
}

export interface BallotCounts {
  cast: number;
  spoiled: number;
  undecided: number;
}

/** One Map holds at most 2^24 keys, and a large election has more pads. */
const PAD_MAPS = 64;

export class Ledger {
  readonly ballots: BallotCounts = { cast: 0, spoiled: 0, undecided: 0 };
  readonly spoiled = new Map<string, SpoiledBallot>();
  readonly #warnings: Warnings;
  readonly #sums = new Map<Option, Ciphertext>();
  readonly #ids = new Map<string, { readonly file: string; readonly state: BallotJson["state"] }>();
  readonly #codes = new Map<bigint, { readonly file: string; readonly seed: bigint }>();
  /** From a pad's hash to its ballot's file. */
  readonly #pads = range(PAD_MAPS).map(() => new Map<bigint, string>());

  constructor(warnings: Warnings) {
    this.#warnings = warnings;
  }

  add(ballot: BallotJson, contests: readonly Contest[], marks: readonly Mark[], place: Place): void {
    const { object_id: id, code, state } = ballot;
    const { file } = place;
    const sameCode = this.#codes.get(code);
    if (sameCode) throw place.fault("repeated-code", `It is a copy of ${sameCode.file}, with the same code.`);
    const sameId = this.#ids.get(id);
    if (sameId) throw place.fault("repeated-ballot", `Its id ${quote(id)} is also that of ${sameId.file}.`);
    this.#codes.set(code, { file, seed: ballot.code_seed });
    this.#ids.set(id, { file, state });
    for (const mark of marks) this.#addPad(mark);

    const votes = marks.filter(({ option }) => !option.placeholder);
    switch (state) {
      case CAST:
        this.ballots.cast++;
        for (const { option, ciphertext } of votes) this.#sums.set(option, addVotes(this.sumOf(option), ciphertext));
        break;
      case SPOILED: {
        this.ballots.spoiled++;
        const ciphertexts = new Map(votes.map(({ option, ciphertext }) => [option, ciphertextHash(ciphertext)]));
        this.spoiled.set(id, { file, contests, ciphertexts });
        break;
      }
      case UNDECIDED:
        this.ballots.undecided++;
        this.#warnings.add("undecided-ballot", file, "It is neither cast nor spoiled, and is not counted.");
    }
  }

  /** The product of the cast ballots' ciphertexts for an option. */
  sumOf(option: Option): Ciphertext {
    return this.#sums.get(option) ?? NO_VOTES;
  }

  stateOf(id: string): BallotJson["state"] | undefined {
    return this.#ids.get(id)?.state;
  }

  /** Each seed should be a device's hash or a ballot's code, and start only one ballot. A hash allows no loop. */
  checkChain(deviceHashes: ReadonlySet<bigint>): void {
    const successors = new Map<bigint, string>();
    for (const { file, seed } of this.#codes.values()) {
      const sibling = successors.get(seed);
      if (!deviceHashes.has(seed) && !this.#codes.has(seed)) {
        const cause = "Its code_seed is no device's hash and no ballot's code, so a ballot before it may be missing.";
        this.#warnings.add("broken-chain", file, cause);
      } else if (sibling === undefined) {
        successors.set(seed, file);
      } else {
        this.#warnings.add("broken-chain", file, `The chain of codes forks: ${sibling} has the same code_seed.`);
      }
    }
  }

  /** No proof is bound to its ballot, so without this a copy of a voter's selections would pass, and expose the vote. */
  #addPad({ ciphertext, place }: Mark): void {
    const digest = hash(ciphertext.pad);
    const pads = this.#pads[Number((digest >> 128n) % BigInt(PAD_MAPS))];
    const first = pads.get(digest);
    if (first !== undefined) throw place.fault("repeated-pad", `The pad was already used in ${first}.`);
    pads.set(digest, place.file);
  }
}
