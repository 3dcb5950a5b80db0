import { numberInWords, timeInWords } from "@ostrakon/intl";
import { describeProblem, problemOfWithholding, type Overview } from "@ostrakon/office";
import { formatShare, type GroupTurnout } from "@ostrakon/protocol";
import { formatHash } from "@ostrakon/protocol/encoding";
import { resultText } from "../../reports/result.js";
import { describeNextSteps } from "./next-steps.js";
import { listUnder, runInOffice, type OfficeFlags, type Paragraph, type View } from "./session.js";

const STATES: Readonly<Record<Overview["state"], string>> = {
  setup: "The election is being set up.",
  "clock-wrong": "The ballot box takes no ballots, because its clock is wrong.",
  "not-begun": "Voting has not begun yet.",
  voting: "Voting is open.",
  ended: "Voting has ended.",
  stopped: "Voting has been stopped, and the board is not closed yet.",
  closed: "The election is closed.",
  decrypting: "The election is closed, and being decrypted.",
  "awaiting-merge":
    "The election is decrypted. Its result waits for you to merge the names that voters have written in.",
  counted: "The election is counted.",
  cancelled: "The election is cancelled.",
};

const outOf = (part: number, whole: number): string =>
  `${numberInWords(part)} of ${numberInWords(whole)} (${formatShare(part, whole)})`;

function describeTurnout({ voters, turnout, groups }: Overview): Paragraph {
  const weighed = ({ voters: count, weight, castWeight }: GroupTurnout): string =>
    weight === count ? "" : `, by weight ${outOf(castWeight, weight)}`;
  if (voters === 0) return [];
  if (groups.length === 1) return [`Turnout: ${outOf(turnout, voters)}${weighed(groups[0])}`];
  return [
    `Turnout: ${outOf(turnout, voters)}`,
    ...groups.map((group) => `  ${group.group}: ${outOf(group.turnout, group.voters)}${weighed(group)}`),
  ];
}

/** A heading with a link or a hash below it, or nothing if there is none. */
export const showUnder = (heading: string, value: string | false | undefined): Paragraph =>
  listUnder(heading, value ? [value] : []);

/** For `opens: now` and `opens: on cue`, the manifest's time is only that of reading the file. */
export function describeOpening({ opens, now, phase, awaitsStart }: Overview, { manifest }: View): string | undefined {
  if (awaitsStart) return "when you start it";
  if (manifest.format !== 1 && manifest.onCue) return undefined;
  return phase === "setup" && opens <= now ? "as soon as you open the election" : timeInWords(opens, manifest.timezone);
}

function describeWithholding({ withheldIfClosed = [], withheld = {}, counts, state }: Overview, view: View): Paragraph {
  const { manifest, suggest } = view;
  if (manifest.format === 1 || counts) return [];
  const reasons = { "too-few-ballots": "has too few ballots", weights: "has weights that could show a vote" };
  return [
    ...withheldIfClosed.map((each) => describeProblem(problemOfWithholding(each, manifest.minimumBallots))),
    withheldIfClosed.length > 0 &&
      state === "voting" &&
      `Until the closing time you can give the voters longer: ${suggest("election extend", "TIME")}`,
    ...Object.entries(withheld).map(([id, reason]) => `"${id}" ${reasons[reason]}, so its totals are never decrypted.`),
  ];
}

/** Prints where the election stands, and what to do next. */
export function printOverview(overview: Overview, view: View): void {
  const { state, phase, closes, ceremony, closedBoard, links, counts, next } = overview;
  const { withdrawn = [], notices = [], cancellation, finished } = overview;
  const { timezone, languages } = view.manifest;
  // With `opens: now`, or a late opening, voting did not begin at the manifest's time.
  const opening = (state === "setup" || state === "not-begun") && describeOpening(overview, view);
  view.print(
    // After an early close, the planned closing time would mislead.
    [
      STATES[state],
      cancellation?.reason && `Reason: ${cancellation.reason}`,
      finished && "The election is finished: this folder no longer has its secrets.",
      opening && `Opens: ${opening}`,
      !cancellation && !closedBoard && `Closes: ${timeInWords(closes, timezone)}`,
    ],
    describeTurnout(overview),
    describeWithholding(overview, view),
    listUnder("Withdrawn:", counts ? [] : withdrawn.map(({ contest, option }) => `${option}, in ${contest}`)),
    listUnder(
      "Notices:",
      notices.map(({ text }) => text[languages[0]]),
    ),
    showUnder("The ceremony fingerprint, to compare with each guardian's:", ceremony && formatHash(ceremony)),
    showUnder(
      "The closed board, which each guardian must be shown with the same turnout:",
      closedBoard && formatHash(closedBoard),
    ),
    showUnder("The voting link:", phase === "open" && links.voting),
    showUnder("The public page:", links.public),
  );
  console.log(counts ? `\n${resultText(view.manifest, { ...overview, counts })}\n` : "");
  view.print(describeNextSteps(next, view));
}

export const showStatus = (flags: OfficeFlags): Promise<void> =>
  runInOffice(flags, (office) => office.overview(), printOverview);
