/** Planning invitations and reminders: who is due for one, and what it says. */
import { certificatePolicyOf } from "@ostrakon/protocol";
import { fetchStatus, type OfficeContext } from "../storage/desk.js";
import { findMembers, membersOf, type Member } from "../members.js";
import { OfficeError } from "../office-error.js";
import { currentStatus } from "../reconcile.js";
import { letterFor, type Letter, type Occasion } from "./letter.js";
import { papersOf, type Papers } from "./papers.js";
import { INVITATION, isAddressRefused, PAPER, wayOf } from "./standing.js";

export interface MailingOptions {
  readonly kind: Occasion["kind"];
  readonly template?: Letter;
  /** These voters only, even if they have had the mail. */
  readonly voters?: readonly string[];
  /** Also those whose mail was refused, or may have gone already. */
  readonly retry?: boolean;
  /** Begin another reminder, rather than finish the latest. */
  readonly next?: boolean;
  readonly attachSheets?: boolean;
}

export interface Mailing {
  readonly papers: Papers;
  readonly options: MailingOptions;
  /** 0 for invitations. */
  readonly reminder: number;
  readonly due: readonly Member[];
  /** Those who have no sheet, and are left out only because their address was refused or their mail may have gone. */
  readonly heldBack: number;
}

const EXAMPLE_CODE = "XXXXX-XXXXX-XXXXX-XXXXX-XXXXX";

/** Whom a mail would still help. It refuses once nobody can vote any more, by the box's clock. */
export async function stillToVote(desk: OfficeContext, kind: Occasion["kind"]): Promise<(member: Member) => boolean> {
  const { now, closes, phase } = await fetchStatus(desk);
  if (phase !== "open" || now >= closes) throw new OfficeError("Voting has ended, so no more mail is sent.");
  const voted = new Set(kind === "reminder" ? (await desk.box.turnout(desk.office.manifest.id)).voted : []);
  return ({ number = 0 }) => !voted.has(number);
}

export async function planMailing(desk: OfficeContext, options: MailingOptions): Promise<Mailing> {
  const { kind, voters, retry, next, attachSheets } = options;
  await currentStatus(desk);
  const papers = papersOf(desk);
  if (certificatePolicyOf(papers.manifest) && options.template?.text.includes("{code}"))
    throw new OfficeError(
      "The template cannot be used. Voters sign in with certificates, so there is no {code}. Use {link}.",
    );
  const latest = (await desk.store.setting<number>("reminder")) ?? 0;
  const reminder = kind === "invitation" ? 0 : next ? latest + 1 : Math.max(latest, 1);
  const members = await membersOf(desk);
  const named = voters && findMembers(members, voters);
  const unfit = named?.find(({ listed, enrolled }) => !listed.email || !enrolled)?.listed;
  if (unfit) throw new OfficeError(`${unfit.id} has no ${unfit.email ? "code on the roll yet" : "address"}.`);

  const needsIt = await stillToVote(desk, kind);
  const way = wayOf(reminder);
  const unsent = members.filter(
    // A voter who was given a code on paper only may have asked that it never be mailed.
    (member) =>
      member.enrolled &&
      member.listed.email &&
      needsIt(member) &&
      member.deliveries.get(way)?.state !== "sent" &&
      (kind === "invitation" ? !member.withheld : member.deliveries.get(INVITATION)?.state === "sent"),
  );
  const isHeldBack = ({ deliveries }: Member): boolean =>
    !retry && (deliveries.get(way)?.state === "sending" || isAddressRefused(deliveries.get(way)));
  const due = named ?? unsent.filter((member) => !isHeldBack(member));
  const sheetless = due.filter(({ deliveries }) => !deliveries.has(PAPER)).length;
  if (papers.manifest.codeService && kind === "invitation" && !attachSheets && sheetless > 0) {
    throw new OfficeError(
      `Voters who have no code sheet yet: ${sheetless}. Print the sheets first (ostrakon codes print FOLDER), or mail them with --attach-sheets. A device that can read a voter's mail can then fake that voter's return codes.`,
    );
  }
  const heldBack = named ? 0 : unsent.filter((member) => isHeldBack(member) && !member.deliveries.has(PAPER)).length;
  return { papers, options, reminder, due, heldBack };
}

/** Whether it is no news and no loss if this mail fails: it has failed before, and the voter has a sheet. */
export const isCoveredByPaper = ({ options, reminder }: Mailing, { deliveries }: Member): boolean =>
  !options.voters && deliveries.has(PAPER) && deliveries.has(wayOf(reminder));

export const occasionOf = ({ papers, options: { kind, template, attachSheets } }: Mailing): Occasion => ({
  kind,
  template,
  sheetAttached: attachSheets === true && papers.manifest.codeService !== undefined,
});

/** The first mail, with Xs for its code. */
export function sampleLetter(mailing: Mailing): Letter | undefined {
  const { papers, due } = mailing;
  const first = due.at(0);
  return first && letterFor(papers, first, papers.codeOf(first) && EXAMPLE_CODE, occasionOf(mailing));
}
