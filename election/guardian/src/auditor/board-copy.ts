/** The copy of the board that a guardian keeps, for a box that loses its own. */
import { demand, hashOfReceipt, parseEntry, receiptOf, type Board, type BoardSource } from "@ostrakon/protocol";
import { updateBoardCopy, type BoardCopy } from "@ostrakon/transport";
import type { Notice, OnTask } from "../messages.js";

export interface CopyOutcome {
  /** The copy has entries that the board lacks. */
  readonly isAhead: boolean;
  readonly warning?: Notice;
}

/** Gives the hash of an entry of the checked board. */
type HashAt = (position: number) => string | undefined;

/** The copy is a second download, in which a box could give another board than the one that was checked. */
const onlyAudited = (hashAt: HashAt, source: BoardSource): BoardSource =>
  async function* (from) {
    let position = from;
    for await (const line of source(from)) {
      const fits = hashOfReceipt(receiptOf(parseEntry(line))) === hashAt(position++);
      demand(fits, "broken-chain", "The ballot box gave another board than the one that you have checked.");
      yield line;
    }
  };

/** Brings the copy up to the checked board. A failure is only a warning, since the count matters more. */
export async function updateCopy(
  copy: BoardCopy,
  { state, length }: Board,
  hashAt: HashAt,
  box: BoardSource,
  onTask?: OnTask,
): Promise<CopyOutcome> {
  try {
    const kept = await updateBoardCopy(copy, state.setup.manifest, onlyAudited(hashAt, box), length, (done) => {
      onTask?.({ code: "copying-board", params: {} }, done, length);
    });
    return { isAhead: kept === "box-behind" || kept === "contradicted" };
  } catch (error) {
    return { isAhead: false, warning: { code: "copy-behind", params: { detail: (error as Error).message } } };
  }
}
