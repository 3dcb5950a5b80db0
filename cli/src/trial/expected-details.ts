/** The details that a rehearsal's result should have, worked out from the simulated voters' answers in the clear. */
import { countRounds, pairsOf, type Field } from "@ostrakon/counting";
import type { MergePlan } from "@ostrakon/office";
import { gradesIn, namesIn, rankedBallotOf } from "@ostrakon/protocol";
import type { Answer, Contest, Details, Spelling, WriteIns } from "@ostrakon/protocol";

export interface WeightedAnswer {
  readonly answer: Answer;
  readonly weight: number;
}

const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);

/** Only the grouping is taken from the office's merge. Every number is counted afresh. */
function expectedWriteInsOf(answers: readonly WeightedAnswer[], merge: MergePlan | undefined): WriteIns {
  const ballots = answers.map(({ answer }) => namesIn(answer));
  const votes = ballots.flat().length;
  if (!merge) return { votes };
  const votesFor = (spellings: readonly Spelling[]): number =>
    ballots.filter((names) => spellings.some(({ text }) => names.includes(text))).length;
  const recount = (spellings: readonly Spelling[]): Spelling[] =>
    spellings.map((spelling) => ({ ...spelling, votes: votesFor([spelling]) }));
  const candidates = [...merge.candidates, ...merge.options]
    .map((group) => ({ ...group, votes: votesFor(group.spellings), spellings: recount(group.spellings) }))
    .sort((a, b) => b.votes - a.votes || (a.spellings[0].text < b.spellings[0].text ? -1 : 1));
  // The simulated voters write a few valid names, so each is on the board's list.
  return { votes, opened: { candidates, void: recount(merge.void), unlisted: 0 } };
}

function countGrades({ options, grades = [] }: Contest, answers: readonly WeightedAnswer[]): number[][] {
  const ballots = answers.map(({ answer, weight }) => ({ given: gradesIn(answer), weight }));
  const graded = ballots.filter(({ given }) => given.size > 0);
  return options.map(({ id }) =>
    grades.map((_, grade) => sum(graded.map(({ given, weight }) => ((given.get(id) ?? 0) === grade ? weight : 0)))),
  );
}

/** Undefined for a contest that its counts alone decide. `merge` is the office's, if the contest's names were opened. */
export function expectedDetailsOf(
  contest: Contest,
  answers: readonly WeightedAnswer[],
  field: Field,
  merge: MergePlan | undefined,
): Details | undefined {
  const { method, options, writeIns } = contest;
  if (writeIns) return { writeIns: expectedWriteInsOf(answers, merge) };
  if (method === undefined || method === "total") return undefined;
  if (method === "majority-judgment") return { grades: countGrades(contest, answers) };
  const rankings = answers.map(({ answer, weight }) => ({ ...rankedBallotOf(contest, answer), weight }));
  return method === "schulze"
    ? { pairs: pairsOf(options.length, rankings) }
    : { count: countRounds(method, field, rankings) };
}
