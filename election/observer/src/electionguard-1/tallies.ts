/** Steps 8 and 11: the tally and the spoiled ballots decrypt what was submitted, all of it and nothing else. */
import { ciphertextHash } from "./ballot.js";
import { examineDecryption, type Decrypting } from "./decryption.js";
import { demand, oneEach, Place, quote } from "./fault.js";
import { FILES, FOLDERS } from "./layout.js";
import type { Ledger } from "./ledger.js";
import { demandDescribes, idsOf, type Contest, type Manifest, type Option } from "./manifest.js";
import { CAST, type EncryptedTallyJson, type TallyJson } from "./shapes.js";
import { sameCiphertext } from "./values.js";

const SPOILED_STEP = 11;

interface Named {
  readonly object_id: string;
}

/** The entry for each of `wanted`, from an object that must have no other. */
function entriesOf<D extends { readonly id: string }, T extends Named>(
  wanted: readonly D[],
  found: ReadonlyMap<string, T>,
  place: Place,
  kind: string,
): [D, T, Place][] {
  return oneEach(idsOf(wanted), found, place, "wrong-tally-entries", kind).map((entry, i) => {
    const here = place.within(kind, wanted[i].id);
    demand(entry.object_id === wanted[i].id, here, "wrong-tally-entries", "The object_id is not the entry's key.");
    return [wanted[i], entry, here];
  });
}

const decryptionsOf = (contests: readonly Contest[], json: TallyJson, place: Place) =>
  entriesOf(contests, json.contests, place, "contest").flatMap(([contest, entry, here]) =>
    entriesOf(contest.options, entry.selections, here, "option"),
  );

export function checkEncryptedTally({ contests }: Manifest, ledger: Ledger, json: EncryptedTallyJson): void {
  const file = new Place(FILES.encryptedTally);
  for (const [contest, entry, place] of entriesOf(contests, json.contests, file, "contest")) {
    demandDescribes(entry, contest, place, "wrong-tally-entries");
    for (const [option, selection, here] of entriesOf(contest.options, entry.selections, place, "option")) {
      demandDescribes(selection, option, here, "wrong-tally-entries");
      const cause = `The ciphertext is not the product of the ${ledger.ballots.cast} cast ballots in ${FOLDERS.ballots}.`;
      demand(sameCiphertext(selection.ciphertext, ledger.sumOf(option)), here, "wrong-encrypted-tally", cause);
    }
  }
}

/** The votes for each option. They can be trusted only once the batch has been checked. */
export function examineTally(decrypting: Decrypting, ledger: Ledger, json: TallyJson): Map<Option, number> {
  const decryptions = decryptionsOf(decrypting.election.manifest.contests, json, new Place(FILES.tally));
  for (const [option, decryption, place] of decryptions) {
    const cause = `The message is not the ciphertext in ${FILES.encryptedTally}.`;
    demand(sameCiphertext(decryption.message, ledger.sumOf(option)), place, "wrong-message", cause);
    examineDecryption(decrypting, decryption, place);
  }
  return new Map(decryptions.map(([option, { tally }]) => [option, tally]));
}

/** Matches the files of decrypted ballots with the spoiled ballots, one to one. */
export class SpoiledBallots {
  readonly #ledger: Ledger;
  /** From a ballot's id to the file that decrypts it. */
  readonly #decrypted = new Map<string, string>();

  constructor(ledger: Ledger) {
    this.#ledger = ledger;
  }

  examine(decrypting: Decrypting, json: TallyJson, file: string): void {
    const place = new Place(file, SPOILED_STEP);
    const id = json.object_id;
    const ballot = this.#ledger.spoiled.get(id);
    if (!ballot) {
      const state = this.#ledger.stateOf(id);
      const truth = state === undefined ? "is not in the record" : state === CAST ? "was cast" : "is undecided";
      throw place.fault("not-spoiled", `It decrypts the ballot ${quote(id)}, which ${truth}.`);
    }
    const first = this.#decrypted.get(id);
    if (first !== undefined) throw place.fault("repeated-decryption", `${first} decrypts the same ballot.`);
    this.#decrypted.set(id, file);
    for (const [option, decryption, here] of decryptionsOf(ballot.contests, json, place)) {
      const submitted = ciphertextHash(decryption.message) === ballot.ciphertexts.get(option);
      demand(submitted, here, "wrong-message", `The message is not the ciphertext in ${ballot.file}.`);
      examineDecryption(decrypting, decryption, here);
    }
  }

  demandAllDecrypted(): void {
    for (const [id, { file }] of this.#ledger.spoiled) {
      const cause = `It is spoiled, but ${FOLDERS.spoiled} has no decryption of it.`;
      demand(this.#decrypted.has(id), new Place(file), "missing-decryption", cause);
    }
  }
}
