/** Which steps the election still allows. The office goes by its own messages, and so can refuse in its own words. */
import type { Manifest2, Status } from "@ostrakon/protocol";
import type { OfficeContext } from "./context.js";
import { SIGNED_CLOSE } from "./lost-close.js";
import { OfficeError, type OfficeProblem } from "./office-error.js";
import { reconcile } from "./reconcile.js";

/** The steps that format 1 lacks. Each has its words under `not-in-format-1` in the catalogue. */
export type Deed =
  "update" | "remove" | "annul" | "correct" | "withdraw" | "notice" | "cancel" | "start" | "revocations" | "waive";

export interface ConfirmOptions {
  /** Hears what a step will do before it does anything. With false, the step fails with the problem `declined`. */
  readonly confirm?: (consequences: readonly OfficeProblem[]) => boolean | Promise<boolean>;
}

export async function demandConsent({ confirm }: ConfirmOptions, ...consequences: OfficeProblem[]): Promise<void> {
  if (confirm && !(await confirm(consequences))) throw new OfficeError("declined");
}

export function demandFormat2({ manifest }: Pick<OfficeContext, "manifest">, deed: Deed): Manifest2 {
  if (manifest.format === 1) throw new OfficeError("not-in-format-1", { deed });
  return manifest;
}

/** Reconciles, and refuses if the office may sign no new message. It needs the lock `board`. */
export async function prepareMessage(context: OfficeContext): Promise<Status> {
  const { signer, store } = context;
  const status = await reconcile(context);
  if (signer.has("cancel")) throw new OfficeError("cancelled");
  // The box may have kept that close. Any other message would take its number, and lead to a second closed board.
  if (!signer.closedBoard && (await store.readSetting(SIGNED_CLOSE))) throw new OfficeError("close-signed");
  return status;
}

/** As `prepareMessage`, for what only format 2 has, and only before the close. */
export async function prepareDeed(context: OfficeContext, deed: Deed): Promise<Status> {
  demandFormat2(context, deed);
  const status = await prepareMessage(context);
  if (context.signer.closedBoard) throw new OfficeError("closed-for-good");
  return status;
}
