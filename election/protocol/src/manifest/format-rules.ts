/** What every reader demands of a manifest beyond its shape (docs/manifest.md). Every runtime finds the same flaws. */
import { neededOf, type Threshold } from "@ostrakon/counting";
import { certificatePolicyOf } from "../certificates/policy.js";
import { canonicalJson } from "../encoding/canonical.js";
import { flawAt, type Flaw, type JsonPath } from "../encoding/flaws.js";
import { findAddressFlaw } from "./addresses.js";
import { contestKindOf } from "../contests/contest-kinds.js";
import { traitsOf } from "../schemes/traits.js";
import { MAX_MANIFEST_BYTES, MAX_OPTIONS, optionCount } from "./limits.js";
import type { Contest, Manifest, Text } from "./manifest.js";
import { findSchemeFlaws } from "./scheme-settings.js";

const lowerAToZ = (id: string): string => id.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
const idsOf = (items: readonly { id: string }[]): string[] => items.map(({ id }) => id);

/** A flaw for each id that equals an earlier one once both are folded. */
export function* findDuplicates(
  ids: readonly string[],
  pathOf: (index: number) => JsonPath,
  fold = lowerAToZ,
): Iterable<Flaw> {
  const seen = new Set<string>();
  for (const [index, id] of ids.entries()) {
    if (seen.has(fold(id))) yield flawAt(pathOf(index), "duplicate-id", { id });
    seen.add(fold(id));
  }
}

function* findLanguageFlaws({ languages }: Manifest, text: Text, at: JsonPath): Iterable<Flaw> {
  if (!(languages[0] in text)) yield flawAt(at, "missing-first-language", { language: languages[0] });
  const language = Object.keys(text).find((tag) => !languages.includes(tag));
  if (language) yield flawAt([...at, language], "unlisted-language", { language });
}

function* findTextFlaws(manifest: Manifest, owner: object, at: JsonPath): Iterable<Flaw> {
  for (const [key, text] of Object.entries(owner) as [string, Text | undefined][])
    if (text && ["title", "description", "name", "party"].includes(key))
      yield* findLanguageFlaws(manifest, text, [...at, key]);
}

const isReachable = (threshold: Threshold | undefined): boolean =>
  !threshold || neededOf(threshold, threshold.denominator) <= threshold.denominator;

function* findContestFlaws(contest: Contest, at: JsonPath): Iterable<Flaw> {
  yield* contestKindOf(contest).findFlaws(contest, at);
  if (!isReachable(contest.majority)) yield flawAt([...at, "majority"], "unreachable-majority");
  if (!isReachable(contest.turnout)) yield flawAt([...at, "turnout"], "unreachable-turnout");
}

function* findBallotFlaws(manifest: Manifest): Iterable<Flaw> {
  const { contests, voterGroups } = manifest;
  yield* findDuplicates(idsOf(contests), (i) => ["contests", i, "id"]);
  for (const [i, contest] of contests.entries()) {
    const at = ["contests", i];
    yield* findTextFlaws(manifest, contest, at);
    for (const [j, option] of contest.options.entries()) yield* findTextFlaws(manifest, option, [...at, "options", j]);
    for (const [j, name] of contest.grades?.entries() ?? [])
      yield* findLanguageFlaws(manifest, name, [...at, "grades", j]);
    yield* findDuplicates(idsOf(contest.options), (j) => [...at, "options", j, "id"]);
    yield* findContestFlaws(contest, at);
    if (!voterGroups.some((group) => group.contests.includes(contest.id))) yield flawAt(at, "contest-without-voters");
  }
  if (optionCount(manifest) > MAX_OPTIONS) yield flawAt(["contests"], "too-many-options", { limit: MAX_OPTIONS });
}

function* findVoterGroupFlaws(manifest: Manifest): Iterable<Flaw> {
  const contestIds = idsOf(manifest.contests);
  yield* findDuplicates(idsOf(manifest.voterGroups), (i) => ["voterGroups", i, "id"]);
  for (const [i, group] of manifest.voterGroups.entries()) {
    const pathOf = (j: number): JsonPath => ["voterGroups", i, "contests", j];
    yield* findTextFlaws(manifest, group, ["voterGroups", i]);
    yield* findDuplicates(group.contests, pathOf);
    for (const [j, id] of group.contests.entries())
      if (!contestIds.includes(id)) yield flawAt(pathOf(j), "unknown-contest", { id });
  }
}

function* findCertificateFlaws(manifest: Manifest): Iterable<Flaw> {
  if (!certificatePolicyOf(manifest)) return;
  if (manifest.credentials.length > 1) yield flawAt(["credentials"], "mixed-credentials");
  if (traitsOf(manifest).hasReturnCodes) yield flawAt(["credentials"], "certificates-with-return-codes");
}

export function* findFormatFlaws(manifest: Manifest): Iterable<Flaw> {
  const { guardians, expServers } = manifest;
  yield* findDuplicates(manifest.languages, (i) => ["languages", i]);
  yield* findTextFlaws(manifest, manifest, []);
  yield* findBallotFlaws(manifest);
  yield* findVoterGroupFlaws(manifest);
  yield* findCertificateFlaws(manifest);
  yield* findSchemeFlaws(manifest);
  if (manifest.closes <= manifest.opens) yield flawAt(["closes"], "closes-before-opening");
  if (guardians.quorum > guardians.count) yield flawAt(["guardians"], "quorum-above-count");
  if (2 * guardians.quorum <= guardians.count) yield flawAt(["guardians"], "quorum-not-majority");
  const at = ["expServers"];
  const serverFlaw = expServers.length === 1 ? flawAt(at, "single-server") : findAddressFlaw(expServers, at);
  if (serverFlaw) yield serverFlaw;
  if (new TextEncoder().encode(canonicalJson(manifest)).length > MAX_MANIFEST_BYTES)
    yield flawAt([], "manifest-too-large");
}
