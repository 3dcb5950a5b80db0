import { numberInWords } from "@ostrakon/intl";
import { csvRow, type CodeStanding, type CodeStatus, type NotVoted } from "@ostrakon/office";
import { describeNextSteps } from "./next-steps.js";
import { listUnder, runInOffice, type OfficeFlags, type View } from "./session.js";

const STANDINGS: Readonly<Record<CodeStanding, string>> = {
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

/** Voters with these standings need nothing from the officer one by one, so they are only counted. */
const ONLY_COUNTED = ["mailed", "on-paper", "waiting", "not-on-roll"];

const joinFields = (...fields: (string | undefined)[]): string => fields.filter(Boolean).join(", ");

function printStandings({ voters, next }: CodeStatus, view: View): void {
  const headings = { ...STANDINGS, ...(view.certificates && { withheld: "Shut out" }) };
  const lines = Object.entries(headings).flatMap(([standing, words]) => {
    const own = voters.filter((voter) => voter.standing === standing);
    const heading = `${words}: ${numberInWords(own.length)}`;
    if (ONLY_COUNTED.includes(standing)) return [own.length > 0 && heading];
    return listUnder(
      heading,
      own.map(({ id, name, email, mail }) => joinFields(id, name, email, mail?.detail)),
    );
  });
  view.print(lines, describeNextSteps(next, view));
}

function printNotVoted({ voters, total }: NotVoted, view: View): void {
  view.print([
    `Not voted: ${numberInWords(voters.length)} of ${numberInWords(total)}`,
    ...voters.map(({ id, name, email, standing }) => `  ${joinFields(id, name, email, standing)}`),
  ]);
}

function printNotVotedCsv({ voters }: NotVoted): void {
  process.stdout.write(csvRow(["id", "name", "email", "group", "weight", "status"]));
  for (const { id, name, email, group, weight, standing } of voters)
    process.stdout.write(csvRow([id, name, email, group, weight, standing]));
}

function printRows({ rows }: { rows: readonly string[] }): void {
  for (const row of rows) process.stdout.write(row);
}

export function showCodeStatus(flags: OfficeFlags & { readonly notVoted?: boolean }): Promise<void> {
  if (flags.notVoted)
    return runInOffice(flags, (office) => office.listNotVoted(), flags.csv ? printNotVotedCsv : printNotVoted);
  if (flags.csv) return runInOffice(flags, (office) => office.codeStatusTable(), printRows);
  return runInOffice(flags, (office) => office.codeStatus(), printStandings);
}
