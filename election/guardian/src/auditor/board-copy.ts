/** The copy of the board that a guardian keeps, for a box that loses its own. */
import type { Board, BoardSource } from "@ostrakon/protocol";
import { updateBoardCopy, type BoardCopy } from "@ostrakon/transport";
import type { Notice, OnTask } from "../messages.js";
import type { AuditedLines } from "./audited-lines.js";

export interface CopyOutcome {
  /** The copy has entries that the board lacks. */
  readonly isAhead: boolean;
  readonly warning?: Notice;
}

/** Brings the copy up to the checked board. A failure is only a warning, since the count matters more. */
export async function updateCopy(
  copy: BoardCopy,
  { state, length }: Board,
  audited: AuditedLines,
  box: BoardSource,
  onTask?: OnTask,
): Promise<CopyOutcome> {
  const onProgress = (done: number): void => onTask?.({ code: "copying-board", params: {} }, done, length);
  try {
    // The copy is a second download, in which a box could give another board than the one that was checked.
    const kept = await updateBoardCopy(copy, state.setup.manifest, audited.guard(box), length, onProgress, {
      isAudited: true,
    });
    return { isAhead: kept === "box-behind" || kept === "contradicted" };
  } catch (error) {
    return { isAhead: false, warning: { code: "copy-behind", params: { detail: (error as Error).message } } };
  }
}
