/** What the decrypted rows of a contest with write-ins say, and what the office's merge makes of it. */
import { range } from "@ostrakon/crypto-lib";
import type { OfficeBody } from "../board/office-messages.js";
import { candidatesOf } from "../contests/selection.js";
import { decodeName, encodeName, isWrittenName } from "../contests/write-ins.js";
import type { Election, Element } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import { MAX_NAME_BYTES } from "../manifest/limits.js";
import { extractMarks, partLayoutOf } from "../parts/layout.js";
import { demand } from "../refusal.js";
import type { Spelling, WriteIns, WrittenCandidate } from "./details.js";
import { pacing } from "./shuffled-votes.js";

export type Merge = Omit<OfficeBody<"merge">, "sequence" | "contest">;

/** For each ballot that has any, the different valid names among those that its cell pays for. */
export async function readNames(
  { manifest, group, keys: [K] }: Election,
  contest: Contest,
  rows: readonly (readonly Element[])[],
): Promise<string[][]> {
  const layout = partLayoutOf(manifest, contest);
  const cells = [group.identity];
  for (const count of range(contest.writeIns ?? 0)) cells.push(group.mul(cells[count], K));
  const ballots: string[][] = [];
  for await (const [cell, ...embedded] of pacing(rows)) {
    const count = cells.findIndex((each) => group.equals(each, cell));
    const bytes = count > 0 ? extractMarks(group, layout, embedded) : undefined;
    if (!bytes) continue;
    const names = range(count).flatMap((line) => {
      const name = decodeName(bytes, line);
      const isExact = encodeName(name).every((byte, i) => byte === bytes[line * MAX_NAME_BYTES + i]);
      return isExact && isWrittenName(name) ? name : [];
    });
    ballots.push([...new Set(names)]);
  }
  return ballots;
}

/** Most votes first, and then by UTF-16 code units, which every runtime orders alike. */
const byVotes =
  <T extends { votes: number }>(textOf: (item: T) => string) =>
  (a: T, b: T): number =>
    b.votes - a.votes || (textOf(a) < textOf(b) ? -1 : 1);

function countEach<T>(ballots: readonly Iterable<T>[]): Map<T, number> {
  const votes = new Map<T, number>();
  for (const ballot of ballots) for (const each of ballot) votes.set(each, (votes.get(each) ?? 0) + 1);
  return votes;
}

/** Each contest's spellings. If there are more than `limit` in all, the longest lists lose their rarest. */
export function listSpellings(contests: readonly (readonly (readonly string[])[])[], limit: number): Spelling[][] {
  const lists = contests.map((ballots) =>
    Array.from(countEach(ballots), ([text, votes]) => ({ text, votes })).sort(byVotes(({ text }) => text)),
  );
  let most = limit;
  while (lists.reduce((sum, { length }) => sum + Math.min(length, most), 0) > limit) most--;
  return lists.map((list) => list.slice(0, most));
}

const namedIn = ({ candidates, options, void: voided }: Merge): string[] =>
  [...candidates, ...options].flatMap(({ spellings }) => spellings).concat(voided);

/** The merge's candidates, and each spelling that it leaves alone as one more. */
function candidatesIn(merge: Merge, listed: readonly Spelling[]): Merge["candidates"] {
  const named = new Set(namedIn(merge));
  const alone = listed.filter(({ text }) => !named.has(text));
  return [...merge.candidates, ...alone.map(({ text }) => ({ name: text, spellings: [text] }))];
}

const haveRepeats = (texts: readonly string[]): boolean => new Set(texts).size < texts.length;

/** No refusal quotes a spelling, since refusals are logged. */
export function checkMerge(contest: Contest, listed: readonly Spelling[], merge: Merge): void {
  const texts = new Set(listed.map(({ text }) => text));
  const named = namedIn(merge);
  demand(
    named.every((text) => texts.has(text)),
    "mismatch",
    "The merge has a spelling that is not on the board's list.",
  );
  demand(!haveRepeats(named), "duplicate", "The merge has a spelling twice.");
  const names = candidatesIn(merge, listed).map(({ name }) => name);
  demand(names.every(isWrittenName), "malformed", "The merge gives a candidate a name that no voter could write.");
  const options = merge.options.map(({ option }) => option);
  demand(!haveRepeats(names) && !haveRepeats(options), "duplicate", "The merge has two candidates of one name.");
  const areKnown = options.every((option) => candidatesOf(contest).some(({ id }) => id === option));
  demand(areKnown, "mismatch", "The merge gives spellings to an option that the contest lacks, or to its blank.");
  demand(
    options.length === 0 || contest.choose.max === 1,
    "outside-limits",
    "A voter has several choices here, and could have both marked and written the option that the merge gives spellings to.",
  );
}

/** `written` is how many names the contest's sum has. */
export function applyMerge(
  ballots: readonly (readonly string[])[],
  listed: readonly Spelling[],
  merge: Merge,
  written: number,
): NonNullable<WriteIns["opened"]> {
  const groups = [...candidatesIn(merge, listed), ...merge.options];
  const groupOf = new Map(groups.flatMap((group) => group.spellings.map((text) => [text, group] as const)));
  // A voter who writes one person in two spellings still gives them one vote.
  const votes = countEach(ballots.map((names) => new Set(names.map((text) => groupOf.get(text)))));
  const spellingsAmong = (texts: readonly string[]): Spelling[] => listed.filter(({ text }) => texts.includes(text));
  const candidates = groups.map((group): WrittenCandidate => ({
    ...group,
    votes: votes.get(group) ?? 0,
    spellings: spellingsAmong(group.spellings),
  }));
  return {
    candidates: candidates.sort(byVotes(({ spellings: [first] }) => first.text)),
    void: spellingsAmong(merge.void),
    unlisted: listed.reduce((rest, spelling) => rest - spelling.votes, written),
  };
}
