/** An election file said back in words, so that its author sees how it was understood. */
import { counted, listInWords, numberInWords, timeInWords } from "@ostrakon/intl";
import type { Authority, Draft } from "@ostrakon/office";
import { certificatePolicyOf, isPlain, type IdentityKind, type Manifest2 } from "@ostrakon/protocol";
import { describeContest, type Wording } from "./contest.js";
import { bytesOfOutcomeRow, type Estimate } from "./estimate.js";
import { printable } from "../terminal/printable.js";

const SCHEMES: Readonly<Record<Draft["scheme"], string>> = {
  homomorphic: "Only the sums are decrypted.",
  mixed: "Each contest's votes are shuffled, and then published.",
  "return-codes": "Voters compare codes with a printed sheet. Each contest's votes are shuffled, and then published.",
};
const MATCHES: Readonly<Record<IdentityKind, string>> = {
  email: "Its email address must be the voter's address",
  "serial-number": "Its subject's serialNumber must be the voter's id",
  uid: "Its subject's UID must be the voter's id",
  "common-name": "Its subject's common name must be the voter's id",
};

function describeDuration(seconds: number): string {
  const parts = [
    [Math.floor(seconds / 86_400), "day"],
    [Math.floor(seconds / 3600) % 24, "hour"],
    [Math.floor(seconds / 60) % 60, "minute"],
    [seconds % 60, "second"],
  ] as const;
  return listInWords(parts.filter(([count]) => count > 0).map(([count, unit]) => counted(count, unit)));
}

function describeCertificates(draft: Draft, authorities: readonly Authority[]): string[] {
  const policy = certificatePolicyOf(draft);
  if (!policy) return [];
  return [
    "",
    `A voter signs in with a certificate. ${MATCHES[policy.identity]} in the list.`,
    "The public record will hold these certificates, and so show who voted. A revoked certificate has no vote once the office has published the authority's revocation list.",
    ...authorities.flatMap(({ name, fingerprint, validUntil }) => [
      `  Authority    ${printable(name)}`,
      `  Valid until  ${timeInWords(validUntil, draft.timezone)}`,
      `  SHA-256      ${fingerprint}`,
    ]),
  ];
}

function describePeriod({ opens, closes, timezone, onCue }: Draft, now: Date): Record<string, string> {
  const Closes = timeInWords(closes, timezone);
  if (onCue) return { Opens: "On cue: once the election is open, and you run ostrakon election start", Closes };
  if (opens <= now.toISOString() && now.toISOString() < closes)
    return { Opens: "As soon as you open the election", Closes };
  const seconds = (Date.parse(closes) - Date.parse(opens)) / 1000;
  return { Opens: timeInWords(opens, timezone), Closes, "Open for": describeDuration(seconds) };
}

/** With a minimum of one ballot, every ballot covers its own weight. */
const needsCover = ({ maxWeight, minimumBallots, weightedTotals }: Draft): boolean =>
  maxWeight > 1 && weightedTotals === "covered" && minimumBallots > 1;

function describeWeights(draft: Draft): string {
  const { maxWeight } = draft;
  if (maxWeight === 1) return "Every voter counts once";
  const totals = needsCover(draft) ? "only if no weight stands out" : "even if the weights show how somebody voted";
  return `A voter counts for 1 to ${numberInWords(maxWeight)}. Totals are published ${totals}`;
}

export function describeElection(
  draft: Draft,
  authorities: readonly Authority[],
  warnings: readonly string[],
  now: Date,
): string {
  const { languages, guardians, scheme, voterGroups, minimumBallots, expServers } = draft;
  const text: Wording = (translations) => printable(translations[languages[0]]);
  const { count, quorum } = guardians;
  const facts = {
    ...describePeriod(draft, now),
    Guardians:
      count === 1 ? "1" : `${count}, of whom ${quorum === count ? "all are needed to" : `any ${quorum} can`} decrypt`,
    Scheme: `${scheme}, in the group ${draft.group}. ${draft.contests.every(isPlain) ? SCHEMES[scheme] : "Each contest below says what is decrypted."}`,
    Languages: languages.join(", "),
    Weights: describeWeights(draft),
    Secrecy:
      minimumBallots > 1
        ? `A contest with fewer than ${counted(minimumBallots, "ballot")} is never decrypted`
        : "Even a lone ballot is decrypted",
    "Exp-servers": printable(expServers.join(", ")),
    Contact: printable(draft.contact ?? ""),
  };
  const groups = voterGroups.map(
    ({ id, name, contests }) => `Voter group ${id}${name ? ` (${text(name)})` : ""} votes on ${listInWords(contests)}.`,
  );
  return [
    text(draft.title),
    ...Object.entries(facts).flatMap(([name, fact]) => (fact ? [`  ${name.padEnd(13)}${fact}`] : [])),
    ...describeCertificates(draft, authorities),
    ...draft.contests.flatMap((contest) => describeContest(draft, contest, text)),
    "",
    ...(voterGroups.length > 1 ? groups : ["Every voter gets the same ballot."]),
    ...(warnings.length > 0 ? ["", ...warnings.map((warning) => `Warning: ${printable(warning)}`)] : []),
  ].join("\n");
}

/** Rounds to the two digits that an estimate deserves. */
const roughly = (value: number): number => Number(value.toPrecision(2));

function describeSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(bytes) / 3));
  return `${roughly(bytes / 1000 ** power)} ${["bytes", "kB", "MB", "GB", "TB"][power]}`;
}

function describeTime(seconds: number): string {
  const [length, unit] = seconds < 100 ? [1, "second"] : seconds < 6000 ? [60, "minute"] : [3600, "hour"];
  return counted(Math.max(1, Math.round(seconds / length)), unit);
}

export function describeEstimate(draft: Manifest2, estimate: Estimate): string {
  const { voters, recordBytes, verifySeconds, guardianSeconds, threads } = estimate;
  const { voterGroups, credentials, contests } = draft;
  const size = describeSize(recordBytes);
  return [
    `With ${counted(voters, "voter")} who each cast one ballot${voterGroups.length > 1 ? " of the longest kind" : ""}, the record takes about ${size}.`,
    `Verifying it takes about ${describeTime(verifySeconds)} on this machine, with ${counted(threads, "thread")}. --voters sets another number.`,
    `A guardian who counts needs about ${describeTime(guardianSeconds)} in all on such a machine, with the command.`,
    ...(contests.some(({ writeIns }) => writeIns)
      ? ["That is if the names that are written in have to be opened."]
      : []),
    ...(needsCover(draft) && contests.some(({ type }) => type === "yes-no")
      ? [
          `A yes-no contest that gives only its outcome adds about ${describeSize(bytesOfOutcomeRow(draft))} for each unit of the weight that has voted.`,
        ]
      : []),
    ...(certificatePolicyOf({ credentials })
      ? ["That is for voting codes. Each ballot's certificates add twice their size, and some milliseconds."]
      : []),
  ].join("\n");
}
