/** From a contest's shuffled and decrypted rows to its counts. */
import { countRoundsInSteps, pairsOf, type Field, type RankedBallot } from "@ostrakon/counting";
import { answerOf } from "../choices.js";
import { ranksIn, type Answer } from "../contests/answer.js";
import { isPlain } from "../contests/contest-kinds.js";
import type { Election, Element } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import { extractMarks, partLayoutOf } from "../parts/layout.js";
import { decodeRow } from "../schemes/rows.js";
import type { ContestCount, DecryptedBallot } from "./result-body.js";

type Rows = readonly (readonly Element[])[];

const ROWS_AT_ONCE = 256;
const SLICE_MS = 20;

/** Gives other work on the thread a turn now and then. */
export async function* pacing<T>(rows: readonly T[]): AsyncIterable<T> {
  for (const [i, row] of rows.entries()) {
    yield row;
    if ((i + 1) % ROWS_AT_ONCE === 0) await new Promise((resume) => setTimeout(resume));
  }
}

/** A count with many ties takes seconds, in which a box would serve none of its other elections. */
async function withPauses<T>(steps: Iterator<unknown, T>): Promise<T> {
  for (let sliceEnds = performance.now() + SLICE_MS; ;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (performance.now() < sliceEnds) continue;
    await new Promise((resume) => setTimeout(resume));
    sliceEnds = performance.now() + SLICE_MS;
  }
}

function answerIn({ manifest, group }: Election, contest: Contest, row: readonly Element[]): Answer | undefined {
  if (isPlain(contest)) return decodeRow(manifest, contest, row as readonly bigint[]);
  const marks = extractMarks(group, partLayoutOf(manifest, contest), row);
  return marks && answerOf(contest, marks);
}

export async function* openBallots(election: Election, contest: Contest, rows: Rows): AsyncIterable<DecryptedBallot> {
  for await (const row of pacing(rows)) {
    const answer = answerIn(election, contest, row);
    const plaintexts = row.map((each) => (typeof each === "bigint" ? each.toString(16) : election.group.encode(each)));
    yield { contest: contest.id, plaintexts, choices: answer && { [contest.id]: answer } };
  }
}

/** The ranks of an answer to this contest, as indices of its options. A selection has one option in each. */
export function rankedBallotOf({ options }: Contest, answer: Answer): RankedBallot {
  const ranks = ranksIn(answer).map((rank) => rank.map((id) => options.findIndex((option) => option.id === id)));
  return { ranks, weight: 1 };
}

export async function countShuffled(
  election: Election,
  contest: Contest,
  rows: Rows,
  field: Field,
): Promise<ContestCount> {
  const { options, method } = contest;
  const hasRounds = method === "irv" || method === "stv" || method === "meek";
  const votes = options.map(() => 0);
  const rankings: RankedBallot[] = [];
  let invalid = 0;
  for await (const row of pacing(rows)) {
    const answer = answerIn(election, contest, row);
    if (!answer) invalid++;
    const ballot = rankedBallotOf(contest, answer ?? []);
    for (const option of ballot.ranks.slice(0, hasRounds ? 1 : undefined).flat()) votes[option]++;
    if (method && answer) rankings.push(ballot);
  }
  if (!method) return { votes, invalid };
  const details = hasRounds
    ? { count: await withPauses(countRoundsInSteps(method, field, rankings)) }
    : { pairs: pairsOf(options.length, rankings) };
  return { votes, invalid, details: { ...details, invalid } };
}
