/** Planning invitations and reminders: who is due for one, and what it says. */
import { fetchStatus, type OfficeContext } from "../context.js";
import { fetchNotVoted, findMembers, readMembers, type Member } from "../members.js";
import { OfficeError } from "../office-error.js";
import { reconcileIfNeeded } from "../reconcile.js";
import { Batch } from "./batch.js";
import { letterFor, type Letter, type Occasion } from "./letter.js";
import { papersOf, type Papers } from "./papers.js";
import { INVITATION, isAddressRefused, PAPER, wayOf } from "./standing.js";

export type MailKind = Occasion["kind"];

export interface MailingOptions {
  readonly template?: Letter;
  /** Mail only these voters, even if they have had the mail. */
  readonly voters?: readonly string[];
  /** Also mail those whose mail was refused, or may have gone already. */
  readonly retry?: boolean;
  /** Begin another reminder, rather than finish the latest. */
  readonly next?: boolean;
  readonly attachSheets?: boolean;
}

export interface Mailing {
  readonly papers: Papers;
  readonly occasion: Occasion;
  /** The reminder's number, or 0 for invitations. */
  readonly reminder: number;
  readonly due: Batch;
  /** When each of them was last tried, in milliseconds, or 0. */
  readonly lastTries: readonly number[];
  /** Whether the officer has named the voters. */
  readonly isNamed: boolean;
  /** How many voters without a sheet are left out only because their address was refused or their mail may have gone. */
  readonly heldBack: number;
}

export interface MailPreview extends Pick<Mailing, "reminder" | "heldBack"> {
  readonly due: number;
  /** The first mail, with Xs in place of its code. */
  readonly sample?: Letter & { readonly to: string };
}

const EXAMPLE_CODE = "XXXXX-XXXXX-XXXXX-XXXXX-XXXXX";

/** Resolves to a test of whether a mail would still help a voter. It refuses once the box takes no more ballots. */
export async function fetchRecipientFilter(
  context: OfficeContext,
  kind: MailKind,
): Promise<(member: Member) => boolean> {
  const { now, closes, phase } = await fetchStatus(context);
  if (phase !== "open" || now >= closes) throw new OfficeError("voting-ended");
  return kind === "reminder" ? fetchNotVoted(context) : () => true;
}

export async function planMailing(context: OfficeContext, kind: MailKind, options: MailingOptions): Promise<Mailing> {
  const { template, voters, retry, next, attachSheets = false } = options;
  await reconcileIfNeeded(context);
  const papers = papersOf(context);
  if (context.certificates && template?.text.includes("{code}")) throw new OfficeError("template-has-code");
  const latest = (await context.store.readSetting<number>("reminder")) ?? 0;
  const reminder = kind === "invitation" ? 0 : next ? latest + 1 : Math.max(latest, 1);
  const named = voters && (await findMembers(context, voters));
  const unfit = named?.find(({ listed, enrolled }) => !listed.email || !enrolled)?.listed;
  if (unfit) throw new OfficeError(unfit.email ? "voter-not-enrolled" : "voter-without-address", { id: unfit.id });

  const needsMail = await fetchRecipientFilter(context, kind);
  const way = wayOf(reminder);
  // A voter who was given a code on paper only may have asked that it never be mailed.
  const isUnsent = (member: Member): boolean =>
    member.enrolled &&
    member.listed.email !== "" &&
    needsMail(member) &&
    member.deliveries.get(way)?.state !== "sent" &&
    (kind === "invitation" ? !member.withheld : member.deliveries.get(INVITATION)?.state === "sent");
  const isHeldBack = ({ deliveries }: Member): boolean =>
    !retry && (deliveries.get(way)?.state === "sending" || isAddressRefused(deliveries.get(way)));
  const [due, lastTries] = [new Batch(context.store), [] as number[]];
  let [count, heldBack] = [0, 0];
  for await (const page of named ? [named] : readMembers(context)) {
    for (const member of named ?? page.filter(isUnsent)) {
      const lacksSheet = Number(!member.deliveries.has(PAPER));
      if (!named && isHeldBack(member)) heldBack += lacksSheet;
      else {
        due.add(member);
        lastTries.push(Date.parse(member.deliveries.get(way)?.time ?? "") || 0);
        count += lacksSheet;
      }
    }
  }
  const hasSheets = context.codeService !== undefined;
  if (hasSheets && kind === "invitation" && !attachSheets && count > 0)
    throw new OfficeError("sheets-missing", { count });
  const occasion = { kind, template, sheetAttached: hasSheets && attachSheets };
  return { papers, occasion, reminder, due, lastTries, isNamed: named !== undefined, heldBack };
}

/** Whether a failure of this mail does not matter, because it has failed before and the voter has a sheet. */
export const isCoveredByPaper = ({ isNamed, reminder }: Mailing, { deliveries }: Member): boolean =>
  !isNamed && deliveries.has(PAPER) && deliveries.has(wayOf(reminder));

export async function previewOf({ papers, occasion, reminder, due, heldBack }: Mailing): Promise<MailPreview> {
  let first: Member | undefined;
  for await ([first] of due.read(1)) break;
  const letter = first && letterFor(papers, first, papers.codeOf(first) && EXAMPLE_CODE, occasion);
  return { reminder, due: due.length, heldBack, sample: first && letter && { to: first.listed.email, ...letter } };
}
