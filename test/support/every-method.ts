/** A small election with a contest for each way of counting, for those who read its result. */
import { ballotOf, contestOf, exampleDraft, plainRoll } from "./election.js";
import { simulate } from "./simulation.js";

/** A voter's text that is a formula in a spreadsheet and markup in a page. */
export const WRITTEN = '=Jo", <img src=x>';

const grades = ["Poor", "Fair", "Good"].map((en) => ({ en }));
const council = contestOf("council", 5, 0, 5);
council.options[4].reopen = true;

const CONTESTS = [
  { ...council, type: "ranked", method: "stv", seats: 2, ties: "lot" },
  { ...contestOf("motto", 3, 0, 3), type: "ranked", method: "schulze" },
  { ...contestOf("charity", 2, 0, 2), type: "score", method: "majority-judgment", grades },
  { ...contestOf("venue", 2, 0, 2), type: "score", method: "total", grades },
  { ...contestOf("welfare", 1, 0, 1), writeIns: 1 },
];

/** Each digit is an option of a ranking, or the grade of an option. The mottos make a cycle. */
const VOTES = [
  ["301", "012", "21", undefined],
  ["01", "012", "21", undefined],
  ["01", "012", "20", WRITTEN],
  ["04", "120", "12", WRITTEN],
  ["1", "120", "02", "__proto__"],
  ["21", "201", "21", "welfare 0"],
  ["", "201", "", null],
];

function choicesOf([seats, mottos, marks, name]) {
  const ranking = (id, digits) => [...digits].map((digit) => id + digit);
  const graded = (id) => ({ grades: Object.fromEntries([...marks].map((grade, j) => [id + j, Number(grade)])) });
  return {
    council: ranking("council", seats),
    motto: ranking("motto", mottos),
    charity: graded("charity"),
    venue: graded("venue"),
    welfare: name ? { options: [], names: [name] } : name === null ? [] : ["welfare0"],
  };
}

/** Counts the election as far as it goes without the office. `merge` then breaks a tie in favour of `WRITTEN`. */
export async function countEveryMethod(stage) {
  const shape = { group: "ristretto255", guardians: { count: 1, quorum: 1 }, ...ballotOf(...CONTESTS) };
  const simulated = await simulate(stage, exampleDraft(shape), plainRoll(VOTES.length));
  for (const [i, vote] of VOTES.entries()) await simulated.vote(simulated.voters[i], choicesOf(vote));
  await simulated.office.withdraw("council", "council3");
  await simulated.office.close({ early: true });
  await simulated.attend();
  const candidates = [{ name: WRITTEN, spellings: [WRITTEN, "__proto__"] }];
  async function merge() {
    await simulated.publish("merge", { contest: "welfare", candidates, options: [], void: [] });
    await simulated.attend();
  }
  return { simulated, merge };
}
