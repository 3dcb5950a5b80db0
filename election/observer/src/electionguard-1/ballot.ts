/** Steps 4 to 6, and the code of step 7: all that one submitted ballot shows by itself. */
import type { Election } from "./election.js";
import type { Equations } from "./equations.js";
import { demand, oneEach, quote, type Place } from "./fault.js";
import { group } from "./group.js";
import { hash, hashAll } from "./hash.js";
import { demandDescribes, idsOf, type Contest, type Option } from "./manifest.js";
import { contestProof, demandProof, selectionProof } from "./proofs.js";
import type { BallotContestJson, BallotJson, SelectionJson } from "./shapes.js";
import { sameCiphertext, type Ciphertext } from "./values.js";

/** A ballot's ciphertext for one option or placeholder. */
export interface Mark {
  readonly option: Option;
  readonly ciphertext: Ciphertext;
  readonly place: Place;
}

export const NO_VOTES: Ciphertext = { pad: 1n, data: 1n };

export const addVotes = (a: Ciphertext, b: Ciphertext): Ciphertext => ({
  pad: group.mul(a.pad, b.pad),
  data: group.mul(a.data, b.data),
});

export const ciphertextHash = ({ pad, data }: Ciphertext): bigint => hash(pad, data);

const withIds = <T extends { object_id: string }>(items: T[]): [string, T][] =>
  items.map((item) => [item.object_id, item]);

function examineSelection(
  election: Election,
  option: Option,
  json: SelectionJson,
  place: Place,
  batch: Equations,
): Mark {
  const { ciphertext } = json;
  demandDescribes(json, option, place, "wrong-description");
  const flagHolds = json.is_placeholder_selection === option.placeholder;
  demand(flagHolds, place, "wrong-placeholder-flag", `is_placeholder_selection must be ${String(option.placeholder)}.`);
  demand(ciphertext.pad !== 1n, place, "out-of-range", "The pad is 1, so the selection is not encrypted.");
  batch.member(ciphertext.pad, place, "pad");
  batch.member(ciphertext.data, place, "data");
  demandProof(batch, place, selectionProof(election, json));
  const hashHolds = json.crypto_hash === hash(option.id, option.hash, ciphertextHash(ciphertext));
  demand(hashHolds, place, "wrong-selection-hash", "The crypto_hash is wrong.");
  return { option, ciphertext, place };
}

function examineContest(
  election: Election,
  contest: Contest,
  json: BallotContestJson,
  place: Place,
  batch: Equations,
): Mark[] {
  demandDescribes(json, contest, place, "wrong-description");
  const ids = idsOf(contest.selections);
  const selections = oneEach(ids, withIds(json.ballot_selections), place, "wrong-options", "selection");
  const marks = contest.selections.map((option, i) =>
    examineSelection(election, option, selections[i], place.within("selection", option.id), batch),
  );

  // This also shows that the accumulation is a member of the group.
  const sum = marks.map(({ ciphertext }) => ciphertext).reduce(addVotes, NO_VOTES);
  const sumHolds = sameCiphertext(json.ciphertext_accumulation, sum);
  demand(sumHolds, place, "wrong-accumulation", "The ciphertext_accumulation is not the product of the selections.");
  const limits = `The proof is for ${json.proof.constant} votes, and the manifest allows ${contest.limit}.`;
  demand(json.proof.constant === contest.limit, place, "wrong-limit", limits);
  demandProof(batch, place, contestProof(election, json, contest.limit));
  const expected = hashAll([contest.id, contest.hash, ...selections.map((selection) => selection.crypto_hash)]);
  demand(json.crypto_hash === expected, place, "wrong-contest-hash", "The crypto_hash is wrong.");
  return marks;
}

/** A ballot's contests and marks, in the manifest's order. They can be trusted only once `batch` has been checked. */
export function examineBallot(
  election: Election,
  json: BallotJson,
  place: Place,
  batch: Equations,
): { contests: readonly Contest[]; marks: Mark[] } {
  const { manifest } = election;
  demand(json.manifest_hash === manifest.hash, place, "other-manifest", "The manifest_hash is not this election's.");
  const contests = manifest.contestsOf(json.style_id);
  demand(contests, place, "unknown-style", `The manifest has no ballot style ${quote(json.style_id)}.`);
  const own = oneEach(idsOf(contests), withIds(json.contests), place, "wrong-contests", "contest");
  const marks = contests.flatMap((contest, i) =>
    examineContest(election, contest, own[i], place.within("contest", contest.id), batch),
  );
  const ballotHash = hashAll([json.object_id, manifest.hash, ...own.map((contest) => contest.crypto_hash)]);
  demand(json.crypto_hash === ballotHash, place, "wrong-ballot-hash", "The ballot's crypto_hash is wrong.");
  const code = hash(json.code_seed, json.timestamp, ballotHash);
  demand(json.code === code, place, "wrong-code", "The code is not the hash of the seed, the time and the ballot.");
  return { contests, marks };
}
