/**
 * Compares the counting methods with PyPI's pref-voting on seeded random elections. It installs that package into a
 * throwaway environment, unless it is given a Python that has it: `node scripts/check-counting.js [PYTHON]`.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { countRounds, orderByMajorityJudgment, orderBySchulze, orderByTotals, pairsOf } from "@ostrakon/counting";
import fc from "fast-check";

const PACKAGE = "pref-voting==1.18.2";
const ORACLE = fileURLToPath(new URL("../test/counting/pref-voting.py", import.meta.url));

const upTo = (length) => Array.from({ length }, (_, index) => index);
const between = (min, max) => fc.integer({ min, max });
const listOf = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: "max" });
const sample = (arbitrary, numRuns) => fc.sample(fc.noBias(arbitrary), { seed: 2007, numRuns });

/** Small weights bring many ties, and large ones hardly any. */
const strict = fc.tuple(between(3, 8), fc.constantFrom(3, 200)).chain(([options, heaviest]) => {
  const ranks = fc.shuffledSubarray(upTo(options), { minLength: 1 }).map((order) => order.map((option) => [option]));
  return fc.record({
    options: fc.constant(options),
    seats: between(1, options - 1),
    ballots: listOf(fc.record({ ranks, weight: between(1, heaviest) }), 8, 24),
  });
});

const weak = between(3, 7).chain((options) => {
  const ranks = listOf(fc.nat(options), options, options).map((places) =>
    upTo(options)
      .map((place) => upTo(options).filter((option) => places[option] === place))
      .filter((rank) => rank.length > 0),
  );
  return fc.record({
    options: fc.constant(options),
    ballots: listOf(fc.record({ ranks, weight: between(1, 4) }), 3, 15),
  });
});

const graded = fc
  .tuple(between(2, 6), between(2, 7))
  .chain(([options, grades]) =>
    listOf(listOf(fc.nat(grades - 1), options, options), 1, 25).map((ballots) => ({ options, grades, ballots })),
  );

function askPrefVoting(elections, python) {
  const input = JSON.stringify(elections);
  if (python)
    return JSON.parse(execFileSync(python, [ORACLE], { input, encoding: "utf8", stdio: ["pipe", "pipe", "inherit"] }));
  const folder = mkdtempSync(join(tmpdir(), "ostrakon-pref-voting-"));
  try {
    execFileSync("python3", ["-m", "venv", folder], { stdio: "inherit" });
    const installed = join(folder, "bin", "python");
    execFileSync(
      installed,
      ["-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check", PACKAGE],
      { stdio: "inherit" },
    );
    return askPrefVoting(elections, installed);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

const fieldOf = ({ options }, seats = 1) => ({ options, seats, withdrawn: [] });
const isWithin = (some, all) => some.every((option) => all.includes(option));
const disagreements = [];

function compare(method, election, ours, theirs, isAgreed) {
  if (!isAgreed) disagreements.push(JSON.stringify({ method, ours, theirs, election }));
}

/** The rounds after which pref-voting is known to differ. */
const KNOWN_DIFFERENCES = {
  // If earlier rounds narrow a tie without settling it, they draw the lot among all that are level, against rule 51(2).
  stv: ({ totals, tie }) =>
    tie &&
    totals.filter((votes) => votes === totals[tie.options[0]]).length > tie.options.length &&
    Number(totals[tie.options[0]]) > 0,
  // Where exact fractions tie, the reference rule's ninth decimal can decide one way, and their floating point the other.
  meek: ({ totals, excluded: [excluded], tie }) =>
    !tie && totals.some((votes) => votes !== totals[excluded] && Math.abs(votes - totals[excluded]) < 1e-6),
};
let excused = 0;

/** Says whether Meek's rule and the Scottish rules elect different options. */
function checkStrict(election, theirs) {
  const [irv, stv, meek] = ["irv", "stv", "meek"].map((method) => {
    const { elected, tied, rounds } = countRounds(
      method,
      fieldOf(election, method === "irv" ? 1 : election.seats),
      election.ballots,
    );
    return { elected, tied, possible: [...elected, ...tied], rounds };
  });
  // They list the winners of every order of exclusion, also of those that an earlier round rules out.
  compare("irv", election, irv, theirs.irv, irv.possible.length > 0 && isWithin(irv.possible, theirs.irv));
  for (const [method, ours] of Object.entries({ stv, meek })) {
    const winners = theirs[method];
    const isAgreed =
      winners.length === election.seats && isWithin(ours.elected, winners) && isWithin(winners, ours.possible);
    if (!isAgreed && ours.rounds.some(KNOWN_DIFFERENCES[method])) excused++;
    else compare(method, election, ours, winners, isAgreed);
  }
  return stv.tied.length + meek.tied.length === 0 && !isWithin(stv.elected, meek.elected);
}

/** Says whether the majorities run in a circle. */
function checkWeak(election, theirs) {
  const { strengths } = orderBySchulze(fieldOf(election), pairsOf(election.options, election.ballots));
  const pairs = upTo(election.options).flatMap((i) => upTo(election.options).map((j) => [i, j]));
  const ours = pairs.filter(([i, j]) => strengths[i][j] > strengths[j][i]);
  compare("schulze", election, ours, theirs, ours.join(" ") === theirs.join(" "));
  return pairs.some(([i, j]) => strengths[i][j] > 0 && strengths[j][i] > 0);
}

/** Says whether several options share the best majority grade. */
function checkGraded(election, theirs) {
  const given = upTo(election.options).map((option) => election.ballots.map((ballot) => ballot[option]));
  const totals = given.map((grades) => grades.reduce((sum, grade) => sum + grade));
  const [total] = orderByTotals(fieldOf(election), totals).places;
  compare("total", election, total, theirs.total, total.join() === theirs.total.join());
  const histograms = given.map((own) =>
    upTo(election.grades).map((grade) => own.filter((each) => each === grade).length),
  );
  const { places, medians } = orderByMajorityJudgment(fieldOf(election), histograms);
  // They stop at the majority gauge, which leaves some ties that the majority value settles.
  compare("majority-judgment", election, places[0], theirs.judgment, isWithin(places[0], theirs.judgment));
  return medians.filter((median) => median === Math.max(...medians)).length > 1;
}

const elections = { strict: sample(strict, 500), weak: sample(weak, 600), graded: sample(graded, 600) };
const answers = askPrefVoting(elections, process.argv[2]);
for (const [kind, check, hardCase] of [
  ["strict", checkStrict, "where Meek's rule and the Scottish rules differ"],
  ["weak", checkWeak, "with a cycle"],
  ["graded", checkGraded, "with level majority grades"],
]) {
  const hard = elections[kind].filter((election, index) => check(election, answers[kind][index])).length;
  console.log(`${elections[kind].length} elections with ${kind} ballots, ${hard} of them ${hardCase}`);
  assert(hard >= 20, `Too few elections ${hardCase}`);
}
for (const disagreement of disagreements) console.error(disagreement);
assert.equal(disagreements.length, 0, `${PACKAGE} disagrees on ${disagreements.length} counts`);
assert(excused <= 2, `${excused} counts differ in a known way, which is too many for chance`);
console.log(`${PACKAGE} agrees on all counts, apart from ${excused} with a known difference over ties.`);
