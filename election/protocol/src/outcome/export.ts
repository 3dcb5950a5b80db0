/** A result as files for other programs (docs/verifying.md, "Exports"). */
import { writeBlt, type RankedBallot } from "@ostrakon/counting";
import { ranksIn } from "../contests/answer.js";
import { tallyOf } from "../contests/tallies.js";
import type { Contest, Manifest } from "../manifest/manifest.js";
import { fieldOf } from "../tally/lot.js";
import type { DecryptedBallot } from "../tally/result-body.js";
import { contestCsv, spellingsCsv } from "./counts-csv.js";
import { outcomeOf, type Findings } from "./outcome.js";

export { tabulationCsv } from "./counts-csv.js";

const ENDINGS = { counts: ".csv", spellings: ".spellings.csv", rankings: ".blt" };

export interface ExportedFile {
  readonly contest: string;
  readonly kind: keyof typeof ENDINGS;
  readonly name: string;
  readonly text: string;
}

/** The number keeps apart ids that differ only in case, and makes a name of one that Windows reserves. */
function fileOf({ contests }: Manifest, contest: Contest, kind: ExportedFile["kind"], text: string): ExportedFile {
  // A whole id can have more bytes than a file's name may.
  const stem = Array.from(contest.id).slice(0, 48).join("");
  return { contest: contest.id, kind, name: `${contests.indexOf(contest) + 1}-${stem}${ENDINGS[kind]}`, text };
}

/** The contest's counts, unless it has none, and its spellings if they were decrypted. */
export function countFilesOf(manifest: Manifest, contest: Contest, findings: Findings): ExportedFile[] {
  const outcome = outcomeOf(manifest, contest, findings);
  if (outcome.standings.length === 0) return [];
  const opened = outcome.writeIns?.opened;
  return [
    fileOf(manifest, contest, "counts", contestCsv(contest, outcome, manifest.languages[0])),
    ...(opened ? [fileOf(manifest, contest, "spellings", spellingsCsv(opened))] : []),
  ];
}

/** Each different valid ranking once, with the number of its ballots, and the most frequent first. */
function rankingsIn({ id, options }: Contest, rows: readonly DecryptedBallot[]): RankedBallot[] {
  const indices = new Map(options.map((option, j) => [option.id, j]));
  const distinct = new Map<string, RankedBallot>();
  for (const { contest, choices } of rows) {
    if (contest !== id || !choices) continue;
    const ranks = ranksIn(choices[id]).map((rank) => rank.flatMap((option) => indices.get(option) ?? []));
    const key = ranks.join(" ");
    distinct.set(key, { ranks, weight: 1 + (distinct.get(key)?.weight ?? 0) });
  }
  return [...distinct.values()].sort((a, b) => b.weight - a.weight);
}

/** A file for each contest whose rankings were shuffled and decrypted. It has the valid votes, blank ones included. */
export function bltFilesOf(manifest: Manifest, findings: Findings, rows: readonly DecryptedBallot[]): ExportedFile[] {
  const [language] = manifest.languages;
  const { counts, withdrawn = [], lot } = findings;
  return manifest.contests.flatMap((contest) => {
    const { id, type, title, options } = contest;
    if (type !== "ranked" || tallyOf(manifest, contest) !== "shuffled" || !Object.hasOwn(counts, id)) return [];
    const ballots = rankingsIn(contest, rows);
    const names = options.map(({ name, party }) => (party ? `${name[language]} (${party[language]})` : name[language]));
    const field = fieldOf(contest, withdrawn, lot);
    return fileOf(manifest, contest, "rankings", writeBlt({ title: title[language], names, ...field, ballots }));
  });
}
