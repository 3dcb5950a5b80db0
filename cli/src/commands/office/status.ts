import { numberInWords, timeInWords } from "@ostrakon/intl";
import type { Overview } from "@ostrakon/office";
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
  closed: "The election is closed.",
  decrypting: "The election is closed, and being decrypted.",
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

/** Prints where the election stands, and what to do next. */
export function printOverview(overview: Overview, view: View): void {
  const { state, phase, opens, closes, ceremony, closedBoard, links, counts, groups, next } = overview;
  const time = (instant: string): string => timeInWords(instant, view.manifest.timezone);
  view.print(
    // After an early close, the planned closing time would mislead.
    [STATES[state], `Opens: ${time(opens)}`, !closedBoard && `Closes: ${time(closes)}`],
    describeTurnout(overview),
    showUnder("The ceremony fingerprint, to compare with each guardian's:", ceremony && formatHash(ceremony)),
    showUnder(
      "The closed board, which each guardian must be shown with the same turnout:",
      closedBoard && formatHash(closedBoard),
    ),
    showUnder("The voting link:", phase === "open" && links.voting),
    showUnder("The public page:", links.public),
  );
  console.log(counts ? `\n${resultText(view.manifest, { counts, groups })}\n` : "");
  view.print(describeNextSteps(next, view));
}

export const showStatus = (flags: OfficeFlags): Promise<void> =>
  runInOffice(flags, (office) => office.overview(), printOverview);
