/** What a change to the roll does to the voter's ballot. */
import type { OfficeContext } from "./context.js";
import type { Member } from "./members.js";

export interface BallotFate {
  /** Whether the voter had a ballot that counted. */
  readonly hadVoted: boolean;
  /** Whether that ballot no longer counts. */
  readonly annulled: boolean;
}

export const NO_BALLOT: BallotFate = { hadVoted: false, annulled: false };

/** With return codes, a ballot is `unconfirmed` until it counts. */
export async function fetchBallotState(
  { box, manifest, codeService }: OfficeContext,
  { credentials }: Member,
): Promise<"none" | "unconfirmed" | "counts"> {
  const credential = credentials.at(-1);
  const voter = credential === undefined ? undefined : await box.voter(manifest.id, credential);
  if (!voter?.tracker) return "none";
  return codeService && !voter.confirmed ? "unconfirmed" : "counts";
}

/**
 * What the latest change to this voter has done, as the board logs it. The voter may have voted while the officer was asked,
 * so `foreseen` stands only if that message was about other voters too.
 */
export async function fetchFate(
  context: OfficeContext,
  { changedBy }: Member,
  foreseen: BallotFate,
): Promise<BallotFate> {
  const changedAt = context.signer.messages[changedBy - 1]?.receipt?.position;
  const deed = (await context.box.changes(context.manifest.id)).find(({ position }) => position === changedAt);
  if (deed?.kind !== "roll" || deed.replaced + (deed.removed ?? 0) !== 1) return foreseen;
  const annulled = deed.annulled !== undefined;
  return { hadVoted: annulled || deed.hadVoted > 0, annulled };
}
