/** Erasing what return codes no longer need. The board has the deed by then, so a failure of the service only warns. */
import type { Receipt } from "@ostrakon/protocol";
import { changeStoredElection, tryOrWarn, type OfficeContext } from "./context.js";

/** It names every void sheet, so that it makes up for an earlier failure. */
export const eraseVoidTables = (context: OfficeContext): Promise<void> =>
  tryOrWarn(context, "tables-not-erased", async ({ signer, store }) => {
    // The service has erased all its tables at the stop.
    if (!signer.has("stop")) await signer.returnCodes?.eraseTables(await store.listVoidCredentials());
  });

/** With that seed, whoever took the folder could make every code sheet again. */
export async function eraseSheetSeed(context: OfficeContext): Promise<void> {
  if (!context.signer.sheetSeed) return;
  await changeStoredElection(context, (stored) => ({ ...stored, sheetSeed: undefined }));
  // If a reader is in the way, closing the database does the same.
  if (context.codeService) await context.store.scrub();
}

/** `receipt` is that of the stop or the cancellation. */
export const endService = (context: OfficeContext, receipt: Receipt): Promise<void> =>
  tryOrWarn(context, "service-not-ended", async ({ signer }) => signer.returnCodes?.endService(receipt));
