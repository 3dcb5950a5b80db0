/** The office signs one close. Counting two closed boards that differ in one ballot would give that vote away. */
import { boardSourceOf } from "@ostrakon/observer";
import { Chain, demand, hashOfReceipt, isOfficeMessage, parseEntry, receiptOf, Refusal } from "@ostrakon/protocol";
import { readCheckedEntries, readLineAt } from "@ostrakon/transport";
import { readLastCopiedEntry } from "./board-copy.js";
import type { OfficeContext } from "./context.js";
import { SIGNED_CLOSE, type SignedClose } from "./lost-close.js";
import { OfficeError, problemOf } from "./office-error.js";

/** Gives the copy's chain, if the box has signed all of it, and it has the office's messages and no ballot after the stop. */
async function checkCopy(context: OfficeContext): Promise<Chain> {
  const { manifest, signer, record } = context;
  const chain = new Chain(manifest);
  const report = context.progress("check-board");
  const total = 1 + ((await readLastCopiedEntry(context))?.position ?? 0);
  let [own, isStopped] = [0, false];
  for await (const { entry } of readCheckedEntries(chain, boardSourceOf(record)(0))) {
    const { kind, signature, position } = entry;
    if (isOfficeMessage(kind)) {
      const isOwn = signature === signer.messages.at(own++)?.message.signature;
      demand(isOwn, "mismatch", `Entry ${position} is not the office's own message.`);
    } else
      demand(!isStopped || kind === "confirmations", "closed", `Entry ${position} came after the voting had ended.`);
    isStopped ||= kind === "stop";
    report(chain.length, total);
  }
  demand(own === signer.acceptedCount, "incomplete", "It lacks some of the office's messages.");
  return chain;
}

async function signClose(context: OfficeContext): Promise<SignedClose> {
  const { signer, store, record } = context;
  const chain = await checkCopy(context).catch((error: unknown) => {
    throw error instanceof Refusal ? new OfficeError("board-unfit-to-close", { detail: error.message, record }) : error;
  });
  const close = { sequence: signer.acceptedCount + 1, previous: chain.hash, position: chain.length - 1 };
  await store.writeSetting(SIGNED_CLOSE, close);
  return close;
}

async function hasNamedEntry({ record }: OfficeContext, { position, previous }: SignedClose): Promise<boolean> {
  const line = await readLineAt(boardSourceOf(record), position);
  return line !== undefined && hashOfReceipt(receiptOf(parseEntry(line))) === previous;
}

/**
 * Sends the close that the office has signed. If there is none yet, `settleBoard` first posts all that comes before it, and
 * updates the copy. With `acceptLoss`, a close is given up if the board that it names is lost. The copy must be up to date.
 */
export async function sendOnlyClose(
  context: OfficeContext,
  settleBoard: () => Promise<void>,
  acceptLoss = false,
): Promise<void> {
  const { signer, store, record, warn } = context;
  let close = await store.readSetting<SignedClose>(SIGNED_CLOSE);
  if (!close || !(await hasNamedEntry(context, close))) {
    if (close && !acceptLoss) throw new OfficeError("closing-board-lost", { record });
    if (close) warn(problemOf("second-close"));
    await settleBoard();
    close = await signClose(context);
  }
  // The signature follows from the body, so with the same number this is the very same message each time.
  if (close.sequence !== signer.acceptedCount + 1) throw new OfficeError("closing-board-lost", { record });
  await signer.publish("close", { previous: close.previous }).catch((error: unknown) => {
    const { problem } = error instanceof OfficeError ? error : {};
    throw problem?.code === "box-refused"
      ? new OfficeError("close-refused", { detail: problem.params.detail, record })
      : error;
  });
}
