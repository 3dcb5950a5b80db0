import { numberInWords, timeInWords } from "@ostrakon/intl";
import { auditCeremony, clockFaultIn, currentStatus, fingerprintAt, type OfficeContext } from "@ostrakon/office";
import { ceremonyFingerprint, formatHash, publicLink, shareInWords, votingLink } from "@ostrakon/protocol";
import type { GroupTurnout, Manifest, Status } from "@ostrakon/protocol";
import { withContext } from "../../context.js";
import { printableJson } from "../../terminal/printable.js";
import { resultText } from "../../reports/result.js";
import { hasCertificates, inOffice, keepBoardOrWarn, report, tell, type OfficeFlags } from "./desk.js";
import { nextStep } from "./next-step.js";

function stateInWords({ opens }: Manifest, { phase, now, closes, quorum, clockInDoubt }: Status): string {
  if (phase === "open" && clockInDoubt) return "The ballot box takes no ballots, because its clock is wrong.";
  if (phase === "open")
    return now < opens ? "Voting has not begun yet." : now < closes ? "Voting is open." : "Voting has ended.";
  if (phase === "closed") return quorum ? "The election is closed, and being decrypted." : "The election is closed.";
  return phase === "setup" ? "The election is being set up." : "The election is counted.";
}

const outOf = (part: number, whole: number): string =>
  `${numberInWords(part)} of ${numberInWords(whole)} (${shareInWords(part, whole)})`;

function turnoutLines({ voters, turnout, groups }: Status): string[] {
  const weighed = ({ voters: count, weight, castWeight }: GroupTurnout): string =>
    weight === count ? "" : `, by weight ${outOf(castWeight, weight)}`;
  if (voters === 0) return [];
  if (groups.length === 1) return [`Turnout: ${outOf(turnout, voters)}${weighed(groups[0])}`];
  return [
    `Turnout: ${outOf(turnout, voters)}`,
    ...groups.map((group) => `  ${group.group}: ${outOf(group.turnout, group.voters)}${weighed(group)}`),
  ];
}

/** Prints where the election stands, and what to do next. */
export async function tellStatus(desk: OfficeContext, status: Status, ceremony?: string): Promise<void> {
  const { manifest, closedBoard } = desk.office;
  const fingerprint = fingerprintAt(desk);
  const time = (instant: string): string => timeInWords(instant, manifest.timezone);
  tell(
    [
      stateInWords(manifest, status),
      `Opens: ${time(manifest.opens)}`,
      // After an early close, the planned time would mislead.
      ...(closedBoard ? [] : [`Closes: ${time(status.closes)}`]),
    ],
    turnoutLines(status),
    ceremony === undefined
      ? []
      : ["The ceremony fingerprint, to compare with each guardian's:", `  ${formatHash(ceremony)}`],
    closedBoard === undefined
      ? []
      : ["The closed board, which each guardian must be shown with the same turnout:", `  ${formatHash(closedBoard)}`],
    fingerprint !== undefined && status.phase === "open" && hasCertificates(desk)
      ? ["The voting link:", `  ${votingLink(desk.boxUrl, manifest.id, fingerprint)}`]
      : [],
    fingerprint === undefined ? [] : ["The public page:", `  ${publicLink(desk.boxUrl, manifest.id, fingerprint)}`],
  );
  console.log(status.counts ? `\n${resultText(manifest, status.counts, status.groups)}\n` : "");
  tell(await nextStep(desk, status));
}

export const status = (flags: OfficeFlags & { json?: boolean }): Promise<void> =>
  inOffice(flags, undefined, async (desk) => {
    const current = await currentStatus(desk);
    const clockFault = clockFaultIn(desk, current);
    if (clockFault) report.warn(clockFault);
    const { phase, keys, now, closes, voters, turnout, groups, guardians, counts } = current;
    const { manifest, closedBoard } = desk.office;
    const ceremony =
      phase === "setup" && keys
        ? ceremonyFingerprint(await withContext(({ engine }) => auditCeremony(engine, desk)))
        : undefined;
    if (!flags.json) return tellStatus(desk, current, ceremony).then(() => keepBoardOrWarn(desk));
    const { id, opens } = manifest;
    const fingerprint = fingerprintAt(desk);
    console.log(
      printableJson({
        id,
        phase,
        now,
        opens,
        closes,
        voters,
        turnout,
        groups,
        guardians,
        ceremony,
        fingerprint,
        closedBoard,
        counts,
      }),
    );
    await keepBoardOrWarn(desk);
  });
