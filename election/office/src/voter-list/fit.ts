/** Checks a voter list against an election's groups, weights, languages and certificates. */
import { certificatePolicyOf, MAX_TOTAL_WEIGHT, normalIdentity, traitsOf, type Manifest } from "@ostrakon/protocol";
import { abridge, excerpt, failure, noteOn, problem, type Failure, type InputProblem } from "../file-problem.js";
import { makeLanguageMatcher } from "./languages.js";
import type { ListedVoter, ListOptions, VoterList } from "./list.js";
import { findSecrecyNotes } from "./secrecy.js";
import { SAMPLE_ROWS } from "./table.js";
import { idKey } from "./voter.js";
import { readWeight } from "./weight.js";

export type ListRules = Pick<Manifest, "voterGroups" | "maxWeight" | "languages" | "scheme" | "credentials">;
/** A list has no `reading` if its voters were typed in. */
type AnyList = Pick<VoterList, "voters" | "problems" | "notes"> & Partial<Pick<VoterList, "reading">>;

/** Gives a function that finds a group's id from that id or from one of the group's names. */
function makeGroupMatcher({ voterGroups }: ListRules): (text: string) => { group: string } | Failure {
  const byName = new Map<string, Set<string>>();
  for (const { id, name = {} } of voterGroups) {
    for (const key of Object.values(name).map(idKey)) byName.set(key, new Set(byName.get(key)).add(id));
  }
  for (const { id } of voterGroups) byName.set(idKey(id), new Set([id]));
  const groups = abridge(voterGroups.map(({ id }) => id));
  return (text) => {
    if (voterGroups.length === 1) return { group: voterGroups[0].id };
    if (text === "") return failure("no-group", groups);
    const ids = [...(byName.get(idKey(text)) ?? [])];
    if (ids.length === 1) return { group: ids[0] };
    if (ids.length === 0) return failure("unknown-group", { group: excerpt(text), ...groups });
    return failure("ambiguous-group", { group: excerpt(text), ...abridge(ids) });
  };
}

function checkWeight(weight: number, total: number, { maxWeight, scheme }: ListRules): InputProblem | undefined {
  if (weight > maxWeight) {
    return traitsOf({ scheme }).tally === "sums"
      ? problem("weight-above-maximum", { weight, maxWeight })
      : problem("weight-in-shuffled-election", { weight });
  }
  const isTooMuch = total + weight > MAX_TOTAL_WEIGHT;
  return isTooMuch ? problem("total-weight-above-limit", { limit: MAX_TOTAL_WEIGHT }) : undefined;
}

/** Gives a function that checks, for each voter in turn, that a certificate can name this voter and no earlier one. */
function makeIdentityCheck(election: ListRules): (voter: ListedVoter) => InputProblem | undefined {
  const kind = certificatePolicyOf(election)?.identity;
  const lines = new Map<string, number>();
  return ({ id, email, line }) => {
    if (!kind) return undefined;
    const identity = normalIdentity(kind, kind === "email" ? email : id);
    if (!identity) return email ? problem("certificate-needs-ascii", { email }) : problem("certificate-needs-email");
    const first = lines.get(identity);
    if (first !== undefined) return problem("repeated-identity", { identity, line: first });
    lines.set(identity, line);
    return undefined;
  };
}

/** A problem if the list comes from a file without a column for `role`. It names an unused column whose values fit. */
function requireColumn(
  { voters, reading }: AnyList,
  role: "weight" | "group",
  fits: (text: string) => boolean,
): InputProblem | undefined {
  if (!reading || reading.columns.some((column) => column.role === role)) return undefined;
  const sample = voters.slice(0, SAMPLE_ROWS);
  const likely = reading.columns.find(({ heading }) => {
    const values = sample.map(({ extra }) => (Object.hasOwn(extra, heading) ? extra[heading] : "")).filter(Boolean);
    return values.length > 0 && values.every(fits);
  });
  return problem("missing-column", { role, heading: likely && excerpt(likely.heading), column: likely?.number });
}

function requireWeights(list: AnyList, { maxWeight }: ListRules, { columns }: ListOptions): InputProblem | undefined {
  if (maxWeight === 1 || columns?.weight === "none") return undefined;
  return requireColumn(list, "weight", (text) => {
    const read = readWeight(text);
    return "weight" in read && read.weight <= maxWeight;
  });
}

/**
 * Each voter's `group` becomes a group's id, and each `language` a tag of the election or "". A voter who does not fit
 * becomes a problem.
 */
export function fitToElection<List extends AnyList>(list: List, election: ListRules, options: ListOptions = {}): List {
  const matchGroup = makeGroupMatcher(election);
  const hasGroups = election.voterGroups.length > 1;
  const noGroups = hasGroups ? requireColumn(list, "group", (text) => "group" in matchGroup(text)) : undefined;
  const noWeights = requireWeights(list, election, options);
  const matchLanguage = makeLanguageMatcher(election.languages);
  const checkIdentity = makeIdentityCheck(election);
  const voters: ListedVoter[] = [];
  const problems = [...list.problems];
  if (noWeights) problems.unshift({ line: Math.max(1, list.reading?.header ?? 0), ...noWeights });
  const untranslated: ListedVoter[] = [];
  let total = 0;
  for (const voter of list.voters) {
    const misfit = noGroups ?? checkWeight(voter.weight, total, election) ?? checkIdentity(voter);
    const placed = misfit ? { problem: misfit } : matchGroup(voter.group);
    if ("problem" in placed) {
      problems.push({ line: voter.line, ...placed.problem });
      continue;
    }
    const language = matchLanguage(voter.language);
    if (voter.language && !language) untranslated.push(voter);
    voters.push({ ...voter, group: placed.group, language });
    total += voter.weight;
  }
  const areGroupsIgnored = !hasGroups && new Set(list.voters.map(({ group }) => idKey(group))).size > 1;
  const languages = abridge([...new Set(untranslated.map(({ language }) => language))]);
  const notes = [
    ...list.notes,
    ...(areGroupsIgnored ? [problem("groups-ignored")] : []),
    ...noteOn(untranslated, "unknown-languages", { ...languages, fallback: election.languages[0] }),
    ...(noGroups ? [] : findSecrecyNotes(voters, election)),
  ];
  return { ...list, voters, problems: problems.sort((a, b) => a.line - b.line), notes };
}
