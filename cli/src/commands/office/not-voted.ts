/** Who has not voted. It holds no code, so the list can go to those who ring round. */
import { numberInWords } from "@ostrakon/intl";
import { csvRow, currentStatus, membersOf, notVotedAmong, standingOf, type Member } from "@ostrakon/office";
import { UsageError } from "../../errors.js";
import { inOffice, tell, type OfficeFlags } from "./desk.js";

/** The list's other columns stay out: one that was made from a mail-merge file has the codes among them. */
function printCsv(members: readonly Member[]): void {
  process.stdout.write(csvRow(["id", "name", "email", "group", "weight", "status"]));
  for (const member of members) {
    const { id, name, email, group, weight } = member.listed;
    process.stdout.write(csvRow([id, name, email, group, weight, standingOf(member)]));
  }
}

function lineOf(member: Member): string {
  const { id, name, email } = member.listed;
  return `  ${[id, name, email, standingOf(member)].filter(Boolean).join(", ")}`;
}

export const listNotVoted = (flags: OfficeFlags & { csv?: boolean }): Promise<void> =>
  inOffice(flags, undefined, async (desk) => {
    if ((await currentStatus(desk)).phase === "setup")
      throw new UsageError("The election is not open yet, so nobody has voted.");
    const members = await membersOf(desk);
    const absent = await notVotedAmong(desk, members);
    if (flags.csv) printCsv(absent);
    else
      tell([`Not voted: ${numberInWords(absent.length)} of ${numberInWords(members.length)}`, ...absent.map(lineOf)]);
  });
