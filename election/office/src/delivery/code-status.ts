/** What has become of each voter's code, and who has not voted. */
import type { OfficeContext } from "../context.js";
import { collectMembers, fetchNotVoted, isStillWithheld, readMembers, type Member } from "../members.js";
import { findNextSteps, type NextStep } from "../next-steps.js";
import { OfficeError } from "../office-error.js";
import { PackedList, type Listing } from "../packed-list.js";
import { reconcileIfNeeded } from "../reconcile.js";
import type { ListedVoter } from "../voter-list/list.js";
import { statusTableHeadings } from "../voter-list/status-table.js";
import { csvRow } from "./merge-file.js";
import { INVITATION, standingOf, type CodeStanding } from "./standing.js";

/** The list's other columns stay out, since a list that was made from a mail-merge file has the codes among them. */
export interface VoterStanding extends Pick<ListedVoter, "id" | "name" | "email" | "weight" | "group" | "language"> {
  readonly standing: CodeStanding;
  readonly withheld: boolean;
  /** The latest attempt to mail the invitation, with the mail server's words if it failed. */
  readonly mail?: { readonly time: string; readonly detail: string };
}

export interface CodeStatus {
  readonly voters: Listing<VoterStanding>;
  readonly next: NextStep[];
}

export interface NotVoted {
  readonly voters: Listing<VoterStanding>;
  /** How many voters the list has. */
  readonly total: number;
}

function voterStandingOf(context: OfficeContext, member: Member): VoterStanding {
  const { id, name, email, weight, group, language } = member.listed;
  const withheld = isStillWithheld(context, member);
  const invitation = member.deliveries.get(INVITATION);
  const mail = invitation && { time: invitation.time, detail: invitation.detail };
  return { id, name, email, weight, group, language, standing: standingOf(member), withheld, mail };
}

export async function readCodeStatus(context: OfficeContext): Promise<CodeStatus> {
  const status = await reconcileIfNeeded(context);
  const voters = await collectMembers(context, (member) => voterStandingOf(context, member));
  return { voters, next: await findNextSteps(context, status) };
}

/** The same as rows of CSV, with the list's other columns. Imported as a voter list, they give the same roll. */
export async function readCodeStatusTable(context: OfficeContext): Promise<Listing<string>> {
  await reconcileIfNeeded(context);
  const headings = new Set<string>();
  for await (const page of readMembers(context))
    for (const { listed } of page) for (const heading of Object.keys(listed.extra)) headings.add(heading);
  const extra = [...headings];
  const rows = new PackedList<string>();
  rows.push(csvRow(statusTableHeadings(extra)));
  for await (const page of readMembers(context)) {
    for (const member of page) {
      const { id, name, email, standing, mail, weight, group, language, withheld } = voterStandingOf(context, member);
      const others = new Map(Object.entries(member.listed.extra));
      const own = [id, name, email, standing, mail?.time ?? "", mail?.detail ?? "", weight, group, language];
      rows.push(csvRow([...own, withheld ? "yes" : "no", ...extra.map((heading) => others.get(heading) ?? "")]));
    }
  }
  return rows;
}

export async function listNotVoted(context: OfficeContext): Promise<NotVoted> {
  if ((await reconcileIfNeeded(context)).phase === "setup") throw new OfficeError("nobody-has-voted");
  const hasNotVoted = await fetchNotVoted(context);
  let total = 0;
  const voters = await collectMembers(context, (member) => {
    total++;
    return hasNotVoted(member) ? voterStandingOf(context, member) : undefined;
  });
  return { voters, total };
}
