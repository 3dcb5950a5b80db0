import { numberInWords } from "@ostrakon/intl";
import { csvRow, currentStatus, INVITATION, membersOf, standingOf, statusTableHeadings } from "@ostrakon/office";
import type { CodeStanding, Member } from "@ostrakon/office";
import { hasCertificates, inOffice, someOf, tell, type OfficeFlags } from "./desk.js";
import { nextStep } from "./next-step.js";

const WORDS: Readonly<Record<CodeStanding, string>> = {
  mailed: "Taken by the mail server",
  "on-paper": "Printed or exported",
  waiting: "Not sent yet",
  deferred: "Put off by the mail server, and sent by the next run",
  refused: "Refused by the mail server",
  unsure: "Perhaps sent: the server gave no answer",
  "no-address": "Without an address, and not printed yet",
  withheld: "Withheld, and sent only with --voter ID",
  "not-on-roll": "Not on the roll yet",
};

const detailOf = ({ deliveries }: Member): string => deliveries.get(INVITATION)?.detail ?? "";

/** A code that the officer has sent after all is not held back, but a certificate holder stays shut out. */
const isWithheld = (member: Member, certificates: boolean): boolean =>
  certificates ? member.withheld : standingOf({ ...member, enrolled: true }) === "withheld";

function printCsv(members: readonly Member[], certificates: boolean): void {
  const extra = [...new Set(members.flatMap(({ listed }) => Object.keys(listed.extra)))];
  process.stdout.write(csvRow(statusTableHeadings(extra)));
  for (const member of members) {
    const { id, name, email, weight, group, language } = member.listed;
    const others = new Map(Object.entries(member.listed.extra));
    process.stdout.write(
      csvRow([
        ...[id, name, email, standingOf(member), member.deliveries.get(INVITATION)?.time ?? "", detailOf(member)],
        ...[weight, group, language, isWithheld(member, certificates) ? "yes" : "no"],
        ...extra.map((heading) => others.get(heading) ?? ""),
      ]),
    );
  }
}

export const codeStatus = (flags: OfficeFlags & { csv?: boolean }): Promise<void> =>
  inOffice(flags, undefined, async (desk) => {
    const status = await currentStatus(desk);
    const members = await membersOf(desk);
    if (flags.csv) {
      printCsv(members, hasCertificates(desk));
      return;
    }
    const lines = Object.entries({ ...WORDS, ...(hasCertificates(desk) && { withheld: "Shut out" }) }).flatMap(
      ([standing, words]) => {
        const own = members.filter((member) => standingOf(member) === standing);
        const named = ["mailed", "on-paper", "waiting", "not-on-roll"].includes(standing) ? [] : own;
        const rows = named.map((member) =>
          [member.listed.id, member.listed.name, member.listed.email, detailOf(member)].filter(Boolean).join(", "),
        );
        return own.length > 0 ? [`${words}: ${numberInWords(own.length)}`, ...someOf(rows)] : [];
      },
    );
    tell(lines, await nextStep(desk, status));
  });
