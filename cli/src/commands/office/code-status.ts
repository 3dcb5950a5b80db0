import { numberInWords } from "@ostrakon/intl";
import { csvRow, type CodeStanding, type CodeStatus, type NotVoted } from "@ostrakon/office";
import { printPieces } from "../../terminal/long-output.js";
import { printable } from "../../terminal/printable.js";
import { describeNextSteps } from "./next-steps.js";
import { listUnder, MAX_SHOWN, runInOffice, type OfficeFlags, type View } from "./session.js";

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
  const found = new Map<string, { count: number; first: string[] }>();
  for (const { id, name, email, mail, standing } of voters) {
    const own = found.get(standing) ?? { count: 0, first: [] };
    if (own.count++ < MAX_SHOWN) own.first.push(joinFields(id, name, email, mail?.detail));
    found.set(standing, own);
  }
  const lines = Object.entries(headings).flatMap(([standing, words]) => {
    const { count = 0, first = [] } = found.get(standing) ?? {};
    const heading = `${words}: ${numberInWords(count)}`;
    return ONLY_COUNTED.includes(standing) ? [count > 0 && heading] : listUnder(heading, first, count);
  });
  view.print(lines, describeNextSteps(next, view));
}

function* notVotedLines({ voters, total }: NotVoted): Iterable<string> {
  yield `Not voted: ${numberInWords(voters.length)} of ${numberInWords(total)}\n`;
  for (const { id, name, email, standing } of voters) yield `  ${printable(joinFields(id, name, email, standing))}\n`;
}

function* notVotedRows({ voters }: NotVoted): Iterable<string> {
  yield csvRow(["id", "name", "email", "group", "weight", "status"]);
  for (const { id, name, email, group, weight, standing } of voters)
    yield csvRow([id, name, email, group, weight, standing]);
}

export function showCodeStatus(flags: OfficeFlags & { readonly notVoted?: boolean }): Promise<void> {
  if (flags.notVoted)
    return runInOffice(
      flags,
      (office) => office.listNotVoted(),
      (notVoted) => printPieces((flags.csv ? notVotedRows : notVotedLines)(notVoted)),
    );
  if (flags.csv)
    return runInOffice(
      flags,
      (office) => office.codeStatusTable(),
      ({ rows }) => printPieces(rows),
    );
  return runInOffice(flags, (office) => office.codeStatus(), printStandings);
}
