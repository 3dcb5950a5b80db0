/** Checks a voter list against an election's groups, weights, languages and certificates. */
import {
  certificatePolicyOf,
  isShuffled,
  MAX_TOTAL_WEIGHT,
  normalIdentity,
  traitsOf,
  type Manifest,
} from "@ostrakon/protocol";
import { abridge, excerpt, failure, noteOn, problem, type Failure, type InputProblem } from "../file-problem.js";
import type { FileProblem } from "../file-problem.js";
import { Headcounts } from "../headcounts.js";
import { firstOf, PackedList, type Listing } from "../packed-list.js";
import { makeLanguageMatcher } from "./languages.js";
import type { ListedVoter, ListOptions, VoterList } from "./list.js";
import { findSecrecyNotes } from "./secrecy.js";
import { SAMPLE_ROWS } from "./table.js";
import { TextIndex } from "./text-index.js";
import { idKey } from "./voter.js";
import { readWeight } from "./weight.js";

export type ListRules = Pick<
  Manifest,
  "voterGroups" | "maxWeight" | "languages" | "scheme" | "group" | "contests" | "credentials"
>;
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

function checkWeight(weight: number, total: number, rules: ListRules): InputProblem | undefined {
  const { maxWeight, contests } = rules;
  if (weight > maxWeight) {
    if (traitsOf(rules).tally === "shuffled") return problem("weight-in-shuffled-election", { weight });
    const shuffled = contests.find((contest) => isShuffled(rules, contest));
    return shuffled
      ? problem("weight-in-shuffled-contest", { weight, contest: shuffled.id })
      : problem("weight-above-maximum", { weight, maxWeight });
  }
  const isTooMuch = total + weight > MAX_TOTAL_WEIGHT;
  return isTooMuch ? problem("total-weight-above-limit", { limit: MAX_TOTAL_WEIGHT }) : undefined;
}

/** Gives a function that checks, for each voter in turn, that a certificate can name this voter and no earlier one. */
function makeIdentityCheck(election: ListRules): (voter: ListedVoter) => InputProblem | undefined {
  const kind = certificatePolicyOf(election)?.identity;
  const [identities, lines] = [new TextIndex(), [] as number[]];
  return ({ id, email, line }) => {
    if (!kind) return undefined;
    const identity = normalIdentity(kind, kind === "email" ? email : id);
    if (!identity) return email ? problem("certificate-needs-ascii", { email }) : problem("certificate-needs-email");
    const first = lines.at(identities.numberOf(identity));
    if (first !== undefined) return problem("repeated-identity", { identity, line: first });
    lines.push(line);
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
  const sample = firstOf(voters, SAMPLE_ROWS);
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
 * Gives a function that fits each voter of one list in turn. Their `group` becomes a group's id, and their `language` a tag of
 * the election or "".
 */
export function makeVoterFitter(election: ListRules): (voter: ListedVoter) => { voter: ListedVoter } | Failure {
  const matchGroup = makeGroupMatcher(election);
  const matchLanguage = makeLanguageMatcher(election.languages);
  const checkIdentity = makeIdentityCheck(election);
  let total = 0;
  return (voter) => {
    const misfit = checkWeight(voter.weight, total, election) ?? checkIdentity(voter);
    const placed = misfit ? { problem: misfit } : matchGroup(voter.group);
    if ("problem" in placed) return placed;
    total += voter.weight;
    return { voter: { ...voter, group: placed.group, language: matchLanguage(voter.language) } };
  };
}

/** Each of the two is in the order of its lines, and so is the result. Within one line, `first` comes first. */
function mergeProblems(first: Listing<FileProblem>, second: Iterable<FileProblem>): Listing<FileProblem> {
  const merged = new PackedList<FileProblem>();
  let index = 0;
  function takeUpTo(line: number): void {
    for (let next; (next = first.at(index)) && next.line <= line; index++) merged.push(next);
  }
  for (const each of second) {
    takeUpTo(each.line);
    merged.push(each);
  }
  takeUpTo(Infinity);
  return merged;
}

/** Fits every voter. One who does not fit becomes a problem. */
export function fitToElection<List extends AnyList>(list: List, election: ListRules, options: ListOptions = {}): List {
  const matchGroup = makeGroupMatcher(election);
  const hasGroups = election.voterGroups.length > 1;
  const noGroups = hasGroups ? requireColumn(list, "group", (text) => "group" in matchGroup(text)) : undefined;
  const noWeights = requireWeights(list, election, options);
  const fit = makeVoterFitter(election);
  const [voters, misfits] = [new PackedList<ListedVoter>(), new PackedList<FileProblem>()];
  const headcounts = new Headcounts();
  const [untranslated, languages, groups] = [[] as number[], new Set<string>(), new Set<string>()];
  for (const voter of list.voters) {
    if (groups.size < 2) groups.add(idKey(voter.group));
    const fitted = noGroups ? { problem: noGroups } : fit(voter);
    if ("problem" in fitted) {
      misfits.push({ line: voter.line, ...fitted.problem });
      continue;
    }
    if (voter.language && !fitted.voter.language) {
      untranslated.push(voter.line);
      languages.add(voter.language);
    }
    voters.push(fitted.voter);
    headcounts.add(fitted.voter);
  }
  const ofWholeList = noWeights ? [{ line: Math.max(1, list.reading?.header ?? 0), ...noWeights }] : [];
  const notes = [
    ...list.notes,
    ...(!hasGroups && groups.size > 1 ? [problem("groups-ignored")] : []),
    ...noteOn(untranslated, "unknown-languages", { ...abridge([...languages]), fallback: election.languages[0] }),
    ...(noGroups ? [] : findSecrecyNotes(voters, headcounts.list(), election)),
  ];
  return { ...list, voters, problems: mergeProblems(mergeProblems(ofWholeList, list.problems), misfits), notes };
}
