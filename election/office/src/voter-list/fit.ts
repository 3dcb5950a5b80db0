/** Holds a voter list against an election's groups, weights and languages. */
import { numberInWords } from "@ostrakon/intl";
import { certificatePolicyOf, MAX_TOTAL_WEIGHT, type Manifest } from "@ostrakon/protocol";
import { identityOf } from "../certificates/identities.js";
import { languageMatcher } from "./languages.js";
import type { ListedVoter, ListOptions, VoterList } from "./list.js";
import { secrecyNotes } from "./secrecy.js";
import { SAMPLE_ROWS } from "./table.js";
import { idKey } from "./voter.js";
import { readWeight } from "./weight.js";
import { listed, noteOn, quoted } from "./wording.js";

export type ListRules = Pick<Manifest, "voterGroups" | "maxWeight" | "languages" | "scheme" | "credentials">;

function groupMatcher({ voterGroups }: ListRules): (text: string) => { group: string } | { problem: string } {
  const byName = new Map<string, Set<string>>();
  for (const { id, name = {} } of voterGroups) {
    for (const key of Object.values(name).map(idKey)) byName.set(key, new Set(byName.get(key)).add(id));
  }
  for (const { id } of voterGroups) byName.set(idKey(id), new Set([id]));
  const choice = `The groups are ${listed(voterGroups.map(({ id }) => id))}`;
  return (text) => {
    if (voterGroups.length === 1) return { group: voterGroups[0].id };
    if (text === "") return { problem: `The voter needs a group. ${choice}` };
    const ids = [...(byName.get(idKey(text)) ?? [])];
    if (ids.length === 1) return { group: ids[0] };
    if (ids.length === 0) return { problem: `The election has no voter group ${quoted(text)}. ${choice}` };
    return { problem: `Several groups are called ${quoted(text)}. Write one of their ids: ${listed(ids)}` };
  };
}

function weightProblem(weight: number, total: number, { maxWeight, scheme }: ListRules): string | undefined {
  if (weight > maxWeight) {
    return scheme === "homomorphic"
      ? `The weight ${weight} is above the election's max-weight of ${maxWeight}`
      : `The weight is ${weight}, but only a homomorphic election takes weights`;
  }
  const tooMuch = total + weight > MAX_TOTAL_WEIGHT;
  return tooMuch ? `With this voter the weights add up to more than ${numberInWords(MAX_TOTAL_WEIGHT)}` : undefined;
}

/** Says what keeps each voter in turn from being the only one whom a certificate names. */
function identityChecker(election: ListRules): (voter: ListedVoter) => string | undefined {
  const policy = certificatePolicyOf(election);
  const lines = new Map<string, number>();
  return (voter) => {
    const found = policy && identityOf(policy, voter);
    if (!found || "problem" in found) return found?.problem;
    const first = lines.get(found.identity);
    if (first !== undefined)
      return `${quoted(found.identity)} is also in line ${first}, and a certificate stands for one voter`;
    lines.set(found.identity, voter.line);
    return undefined;
  };
}

type Fittable = Pick<VoterList, "voters" | "problems" | "notes"> & Partial<Pick<VoterList, "reading">>;

/** Undefined if a column of the file gives this, or there is no file. Names an unused column whose values would fit. */
function missingColumn(
  { voters, reading }: Fittable,
  role: "weight" | "group",
  fits: (text: string) => boolean,
): string | undefined {
  if (!reading || reading.columns.some((column) => column.role === role)) return undefined;
  const sample = voters.slice(0, SAMPLE_ROWS);
  const likely = reading.columns.find(({ heading }) => {
    const values = sample.map(({ extra }) => (Object.hasOwn(extra, heading) ? extra[heading] : "")).filter(Boolean);
    return values.length > 0 && values.every(fits);
  });
  const advice = likely
    ? `If they are in ${quoted(likely.heading)}, add --column ${role}=${likely.number}`
    : `Name one with --column ${role}=COLUMN`;
  return `The election has ${role}s, but no column gives them. ${advice}`;
}

function missingWeights(list: Fittable, { maxWeight }: ListRules, { columns }: ListOptions): string | undefined {
  if (maxWeight === 1 || columns?.weight === "none") return undefined;
  const missing = missingColumn(list, "weight", (text) => {
    const read = readWeight(text);
    return "weight" in read && read.weight <= maxWeight;
  });
  return missing && `${missing}. If every voter counts 1, add --column weight=none`;
}

/** Each `group` becomes a group's id, and each `language` a tag of the election or "". Misfits become problems. */
export function fitToElection<List extends Fittable>(list: List, election: ListRules, options: ListOptions = {}): List {
  const groupOf = groupMatcher(election);
  const noGroups =
    election.voterGroups.length > 1 ? missingColumn(list, "group", (text) => "group" in groupOf(text)) : undefined;
  const noWeights = missingWeights(list, election, options);
  const languageOf = languageMatcher(election.languages);
  const identityProblem = identityChecker(election);
  const voters: ListedVoter[] = [];
  const problems = [...list.problems];
  if (noWeights) problems.unshift({ line: Math.max(1, list.reading?.header ?? 0), message: noWeights });
  const foreign: ListedVoter[] = [];
  let total = 0;
  for (const voter of list.voters) {
    const problem = noGroups ?? weightProblem(voter.weight, total, election) ?? identityProblem(voter);
    const placed = problem === undefined ? groupOf(voter.group) : { problem };
    if ("problem" in placed) {
      problems.push({ line: voter.line, message: placed.problem });
      continue;
    }
    const language = languageOf(voter.language);
    if (voter.language && !language) foreign.push(voter);
    voters.push({ ...voter, group: placed.group, language });
    total += voter.weight;
  }
  const groupsIgnored =
    election.voterGroups.length === 1 && new Set(list.voters.map(({ group }) => idKey(group))).size > 1;
  const unknown = listed([...new Set(foreign.map(({ language }) => language))].map(quoted));
  const notes = [
    ...list.notes,
    ...(groupsIgnored ? ["The list has several groups but the election has one, so all get the same ballot."] : []),
    ...noteOn(foreign, `The election has no texts in ${unknown}, so these voters get ${election.languages[0]}`),
    ...(noGroups ? [] : secrecyNotes(voters, election)),
  ];
  return { ...list, voters, problems: problems.sort((a, b) => a.line - b.line), notes };
}
