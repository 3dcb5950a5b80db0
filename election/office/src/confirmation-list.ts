/** With return codes, the code service's list of confirmations comes between the stop and the close. */
import { boardSourceOf } from "@ostrakon/observer";
import { parseEntry, type Receipt } from "@ostrakon/protocol";
import type { ListPart } from "@ostrakon/protocol/return-codes";
import { UnavailableError } from "@ostrakon/transport";
import { fetchStatus, type OfficeContext } from "./context.js";
import { OfficeError, problemOf } from "./office-error.js";

/** Whether the office's copy of the board has the list's last part. The service is then no longer needed. */
async function isListWhole({ record }: OfficeContext, stop: Receipt): Promise<boolean> {
  for await (const line of boardSourceOf(record)(stop.position + 1)) {
    const { kind, body } = parseEntry(line);
    const part = kind === "confirmations" ? (body as ListPart["body"]) : undefined;
    if (part && part.from + part.trackers.length === part.total) return true;
  }
  return false;
}

/** Resolves to what has kept the list off the board, if anything has. */
async function tryToPublish(
  context: OfficeContext,
  stop: Receipt,
): Promise<{ isRefused: boolean; detail: string } | undefined> {
  try {
    const refused = await context.signer.returnCodes?.publishConfirmations(stop);
    return refused && { isRefused: true, detail: refused.detail };
  } catch (error) {
    if (!(error instanceof UnavailableError)) throw error;
    // If it is the box that does not answer, this throws, and nothing is waived.
    await fetchStatus(context);
    return { isRefused: false, detail: error.message };
  }
}

/** Puts the list on the board. Only if that fails does `mayWaive` let the office go on without it. */
export async function publishConfirmations(context: OfficeContext, stop: Receipt, mayWaive = false): Promise<void> {
  const { signer, codeService, record, warn } = context;
  if (!codeService || signer.has("waiver") || (await isListWhole(context, stop))) return;
  const failure = await tryToPublish(context, stop);
  if (!failure) return;
  const { isRefused, detail } = failure;
  if (!mayWaive && isRefused) throw new OfficeError("confirmations-refused", { detail, record });
  if (!mayWaive) throw new OfficeError("confirmations-unavailable", { detail });
  await signer.publish("waiver", {});
  warn(problemOf("confirmations-waived", { detail }));
}
