/** The rows that a chain begins with, and those that the guardians decrypt. They all follow from the closed board. */
import { hashToGroup, mod, regroup, type Engine } from "@ostrakon/crypto-lib";
import { contentOf } from "../board/counted-ballot.js";
import type { BallotsReader, ProofContext } from "../board/step.js";
import { isShuffled } from "../contests/tallies.js";
import type { Election, Element } from "../election.js";
import type { Contest } from "../manifest/manifest.js";
import type { OutcomeRow } from "../secrecy/outcome-rows.js";
import { UntrustedElements } from "../values.js";
import { cellBoundsOf, ciphertextsIn } from "./cast-ciphertexts.js";
import type { Chain, CountState, Row, Section } from "./count-state.js";
import { computeSums } from "./encrypted-sums.js";

export const readRow = ([alpha, ...betas]: readonly string[], read: (text: string) => Element): Row => ({
  alpha: read(alpha),
  betas: betas.map((beta) => read(beta)),
});

export const writeRow = ({ group }: Election, { alpha, betas }: Row): string[] =>
  [alpha, ...betas].map((element) => group.encode(element));

/** Each contest's rows, in the order of the ballots' entries. */
const readCastRows: BallotsReader<Map<string, Row[]>> = async (_, { manifest, group }, ballots) => {
  const shuffled = manifest.contests.filter((contest) => isShuffled(manifest, contest));
  const lists = new Map(shuffled.map(({ id }): [string, Row[]] => [id, []]));
  for await (const ballot of ballots) {
    const { element } = new UntrustedElements(group, "A counted ballot");
    for (const [{ id }, own] of ciphertextsIn(manifest, ballot.group, contentOf(ballot)))
      lists.get(id)?.push(readRow(own[own.length - 1], element));
  }
  return lists;
};

async function readSums(tools: ProofContext, { manifest }: Election, contest: Contest): Promise<Row[]> {
  const cells = manifest.contests.map((each) => cellBoundsOf(manifest, each));
  const sums = regroup(await computeSums(tools), cells)[manifest.contests.indexOf(contest)];
  return sums.map(({ alpha, beta }) => ({ alpha, betas: [beta] }));
}

async function encryptOutcomeRows(
  engine: Engine,
  { group, keys: [K] }: Election,
  [yes, no]: readonly Row[],
  rows: readonly OutcomeRow[],
): Promise<Row[]> {
  const options = { secret: "none", outsource: "never" } as const;
  const formOf = (row: OutcomeRow): string => `${row.yes} ${row.no}`;
  // There are two forms at most, however many rows.
  const forms = new Map<string, Element[]>();
  for (const row of rows) {
    if (forms.has(formOf(row))) continue;
    const combine = (forYes: Element, forNo: Element) => [
      { base: forYes, exponent: row.yes },
      { base: forNo, exponent: mod(row.no, group.q) },
    ];
    const products = [combine(yes.alpha, no.alpha), combine(yes.betas[0], no.betas[0])];
    forms.set(formOf(row), await engine.multiExp(group, products, options));
  }
  const base = group.inverse(K);
  const bits = rows.reduce((most, { value }) => Math.max(most, value.toString(2).length), 1);
  const jobs = rows.map(({ value }) => ({ base, exponent: value }));
  return (await engine.exp(group, jobs, { ...options, bits })).map((shift, i) => {
    const [alpha, beta] = forms.get(formOf(rows[i])) as Element[];
    return { alpha, betas: [group.mul(beta, shift)] };
  });
}

const firstRows = new WeakMap<Chain, readonly Row[]>();

/** What the first shuffle of a chain starts from. */
export async function readFirstRows(tools: ProofContext, election: Election, chain: Chain): Promise<readonly Row[]> {
  const { contest, outcomeRows } = chain.disclosure;
  if (!outcomeRows) return (await tools.fromBallots(readCastRows)).get(contest.id) ?? [];
  const rows =
    firstRows.get(chain) ??
    (await encryptOutcomeRows(tools.engine, election, await readSums(tools, election, contest), outcomeRows));
  firstRows.set(chain, rows);
  return rows;
}

const rowsToDecrypt = new WeakMap<CountState, readonly Row[]>();

/** The rows of all sections as one list. Every chain must be complete. */
export async function readRowsToDecrypt(tools: ProofContext, count: CountState): Promise<readonly Row[]> {
  const rows = rowsToDecrypt.get(count) ?? (await readSections(tools, count)).flat();
  rowsToDecrypt.set(count, rows);
  return rows;
}

async function readSection(tools: ProofContext, election: Election, section: Section): Promise<readonly Row[]> {
  const { group, HE } = election;
  if (section.kind === "sums") return readSums(tools, election, section.disclosure.contest);
  if (section.kind === "rows") return section.chain.rows ?? [];
  // Nobody knows this alpha's logarithm, so only k guardians can take its mask off. They have no choice in what comes out.
  return [{ alpha: await hashToGroup(tools.engine, group, ["ostrakon lot row 2", HE]), betas: [group.identity] }];
}

/** For each section, its rows. Every chain must be complete. */
export const readSections = (tools: ProofContext, { election, sections }: CountState): Promise<(readonly Row[])[]> =>
  Promise.all(sections.map((section) => readSection(tools, election, section)));
