import { outcomeOf } from "../outcome/outcome.js";
import { summarise } from "../outcome/summary.js";
import type { Disclosure } from "../secrecy/withholding.js";
import type { ClosedBoard } from "./count-state.js";
import type { WriteIns, WrittenCandidate } from "./details.js";
import type { Result } from "./result-body.js";

/**
 * Whether the names that were written in could change who wins or ties. They can do most if all are for one person:
 * somebody new, or the listed option that comes nearest to winning.
 */
export function couldNamesMatter(
  { election, groups, withdrawn }: ClosedBoard,
  { contest, ballots }: Disclosure,
  { counts, details }: Result,
): boolean {
  const { id, choose } = contest;
  const manifest = { ...election.manifest, contests: [contest] };
  const written = details?.[id].writeIns?.votes ?? 0;
  if (written === 0) return false;
  const findingsWith = (opened?: WriteIns["opened"]) => ({
    ...{ counts, groups, withdrawn },
    details: { [id]: { writeIns: { votes: written, opened } } },
  });
  function decide(winner?: Pick<WrittenCandidate, "name" | "option">): string {
    const votes = Math.min(written, ballots);
    const candidates = [{ ...winner, votes, spellings: [{ text: "?", votes }] }];
    const opened = winner && { candidates, void: [], unlisted: written - votes };
    const { elected, tied } = summarise(manifest, findingsWith(opened))[id];
    return JSON.stringify([[...elected].sort(), [...tied].sort()]);
  }
  const { standings } = outcomeOf(manifest, contest, findingsWith());
  const nearest = standings.find(({ outcome }) => outcome === "tied" || outcome === "lost");
  // With several choices, no name counts for a listed option.
  const winners = [{ name: "?" }, ...(nearest?.option && choose.max === 1 ? [{ option: nearest.option.id }] : [])];
  return winners.some((winner) => decide(winner) !== decide());
}
