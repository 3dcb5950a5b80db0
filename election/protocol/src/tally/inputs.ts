/** The rows that a chain begins with, and those that the guardians decrypt. They all follow from the closed board. */
import { mod, regroup, type Engine } from "@ostrakon/crypto-lib";
import { contentOf } from "../board/counted-ballot.js";
import type { BallotsReader, ProofContext } from "../board/step.js";
import type { Election, Element } from "../election.js";
import { contestsOf, type Contest } from "../manifest/manifest.js";
import { votesIn } from "../schemes/rows.js";
import type { OutcomeRow } from "../secrecy/outcome-rows.js";
import { UntrustedElements } from "../values.js";
import type { Chain, CountState, Row } from "./count-state.js";
import { computeSums } from "./encrypted-sums.js";

export const readRow = ([alpha, ...betas]: readonly string[], read: (text: string) => Element): Row => ({
  alpha: read(alpha),
  betas: betas.map((beta) => read(beta)),
});

export const writeRow = ({ group }: Election, { alpha, betas }: Row): string[] =>
  [alpha, ...betas].map((element) => group.encode(element));

/** Each contest's rows, in the order of the ballots' entries. */
const readCastRows: BallotsReader<Map<string, Row[]>> = async (_, { manifest, group }, ballots) => {
  const lists = new Map(manifest.contests.map(({ id }): [string, Row[]] => [id, []]));
  for await (const ballot of ballots) {
    const contests = contestsOf(manifest, ballot.group);
    const { element } = new UntrustedElements(group, "A counted ballot");
    votesIn(contentOf(ballot)).forEach((vote, i) => lists.get(contests[i].id)?.push(readRow(vote, element)));
  }
  return lists;
};

async function readSums(tools: ProofContext, { manifest }: Election, contest: Contest): Promise<Row[]> {
  const options = manifest.contests.map((each) => each.options);
  const sums = regroup(await computeSums(tools), options)[manifest.contests.indexOf(contest)];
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

/** For each section, its rows. Every chain must be complete. */
export const readSections = (tools: ProofContext, { election, sections }: CountState): Promise<(readonly Row[])[]> =>
  Promise.all(
    sections.map(async ({ chain, disclosure }) => chain?.rows ?? readSums(tools, election, disclosure.contest)),
  );
