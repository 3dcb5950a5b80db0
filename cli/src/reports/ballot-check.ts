/** What `check-ballot` prints. */
import { countChoices, gradesIn, namesIn, ranksIn, selectedIn } from "@ostrakon/protocol";
import type { Choices, Contest, Text } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import type { CheckedBallot, CheckFailure } from "@ostrakon/protocol/verification";
import { printable } from "../terminal/printable.js";

interface Failure {
  readonly problem: CheckFailure["problem"] | "other-election" | "other-tracker" | "other-voter";
  readonly detail: string;
}

export interface BallotCheck {
  /** Missing if nothing could be encrypted. */
  readonly ballot?: CheckedBallot;
  /** Which of these the caller gave. */
  readonly compared?: { readonly tracker: boolean; readonly fingerprint: boolean; readonly voter: boolean };
  readonly failure?: Failure;
}

const ADVICE = "Do not cast your vote on that device. Vote on another, and tell the organiser.";

function answerLines({ contest, answer }: CheckedBallot["contests"][number], textOf: (text: Text) => string): string[] {
  const nameOf = ({ name, party }: Contest["options"][number]): string =>
    `${textOf(name)}${party ? ` (${textOf(party)})` : ""}`;
  const { type, options, grades = [] } = contest;
  if (countChoices(answer) === 0) return ["Left blank"];
  if (type === "ranked") {
    const lines = ranksIn(answer).flatMap((ids, rank) =>
      options
        .filter(({ id }) => ids.includes(id))
        .map((option) => `[${rank + 1}${ids.length > 1 ? ", shared" : ""}] ${nameOf(option)}`),
    );
    return lines.length < options.length ? [...lines, "The other options are not ranked"] : lines;
  }
  if (type === "score") {
    const given = gradesIn(answer);
    return options.map((option) => {
      const grade = given.get(option.id);
      return `[${grade === undefined ? `no grade, counts as ${textOf(grades[0])}` : textOf(grades[grade])}] ${nameOf(option)}`;
    });
  }
  // The mark stands before the text, so that a written name cannot pass for a listed option.
  return [
    ...options.filter(({ id }) => selectedIn(answer).includes(id)).map((option) => `[x] ${nameOf(option)}`),
    ...namesIn(answer).map((name) => `[written in] ${printable(name)}`),
  ];
}

function ballotLines({ manifest, boxUrl, fingerprint, contests, tracker }: CheckedBallot): string[] {
  const inFirstLanguage = (text: Text): string => printable(text[manifest.languages[0]]);
  return [
    `Election:     ${inFirstLanguage(manifest.title)}`,
    `Address:      ${printable(boxUrl)}`,
    `Fingerprint:  ${formatHash(fingerprint)}`,
    "",
    // Only this program's own lines begin at the margin, so that no title can pass for one.
    "Choices:",
    ...contests.flatMap((each) => [
      `  ${inFirstLanguage(each.contest.title)}`,
      ...answerLines(each, inFirstLanguage).map((line) => `    ${line}`),
    ]),
    "",
    `Tracker:      ${tracker.replace(/.{8}(?!$)/g, "$& ")}`,
    "",
  ];
}

export function checkText({ ballot, compared, failure }: BallotCheck): string {
  const verdict = failure
    ? [`The check FAILED. ${printable(failure.detail)}`, ADVICE]
    : [
        compared?.tracker
          ? "The tracker is the one that you gave."
          : "Compare the whole tracker with the one that the booth showed before the check, or give that as --tracker.",
        compared?.fingerprint
          ? "The fingerprint is the one that you gave."
          : "Compare the fingerprint with your invitation's, or give that as --fingerprint.",
        compared?.voter
          ? "The ballot was made for the voter that you gave."
          : "It may be another voter's ballot. To compare that, give your voting code when asked or on the line after the link, or with certificates --identity.",
        "Compare the choices with those that you made.",
        `If anything differs: ${ADVICE}`,
        "This ballot is not cast. To vote, go back to the booth and cast the fresh one.",
      ];
  return [...(ballot ? ballotLines(ballot) : []), ...verdict].join("\n");
}

interface CheckJson extends Partial<Pick<CheckedBallot, "fingerprint" | "credential" | "voterGroup" | "tracker">> {
  readonly valid: boolean;
  readonly reason?: Failure["problem"];
  readonly message?: string;
  readonly compared?: BallotCheck["compared"];
  readonly election?: string;
  readonly title?: string;
  readonly box?: string;
  readonly choices?: Choices;
}

export const checkJson = ({ ballot, compared, failure }: BallotCheck): CheckJson => ({
  valid: !failure,
  reason: failure?.problem,
  message: failure?.detail,
  compared,
  ...(ballot && {
    election: ballot.manifest.id,
    title: ballot.manifest.title[ballot.manifest.languages[0]],
    box: ballot.boxUrl,
    fingerprint: ballot.fingerprint,
    credential: ballot.credential,
    voterGroup: ballot.voterGroup,
    choices: Object.fromEntries(ballot.contests.map(({ contest, answer }) => [contest.id, answer])),
    tracker: ballot.tracker,
  }),
});
