import type { JSX } from "preact";
import { counted, timeInWords } from "@ostrakon/intl";
import { boardFileName, type Desk } from "../desk.js";

/** A box that is gone serves no page, so the closed board is safe only once it is in a file. */
const asksToSave = (desk: Desk): boolean => desk.report.value?.signed === true && !desk.hasSavedBoard.value;

/** Saving the copies of the board that this browser keeps. */
export function BoardCopy({ desk }: { desk: Desk }): JSX.Element | null {
  const files = desk.boardFiles.value;
  if (files.length === 0) return null;
  const isAsked = asksToSave(desk);
  const timezone = desk.invitation.value?.manifest.timezone ?? "UTC";
  return (
    <section class="card board-copy">
      <h2>{isAsked ? "Save your copy of the board now" : "Your copy of the board"}</h2>
      <p>
        The board is the public list of everything in this election, with every encrypted ballot. If the ballot box
        loses it, the box's operator can put it back from your copy, so that the votes can still be counted. The copy
        holds no secret.
      </p>
      {isAsked && <p>Keep the file with your key file. Without the ballot box, this page cannot be opened.</p>}
      {files.some(({ isStored }) => !isStored) && (
        <p class="notice">This browser could not store the whole copy. Save it before you close this page.</p>
      )}
      {files.map(({ entries, time }, i) => (
        <div key={i}>
          {i === 1 && (
            <p>This browser has kept more than one copy. If the operator asks for the board, send them all.</p>
          )}
          <button
            type="button"
            class={isAsked && i === 0 ? "main" : undefined}
            aria-describedby={`copy-${i}`}
            onClick={() => {
              desk.saveBoard(i);
            }}
          >
            {i === 0 ? "Save the board" : "Save another copy"}
          </button>
          <p id={`copy-${i}`} class="soft">
            {boardFileName(i)} has {counted(entries, "entry", "entries")}, up to {timeInWords(time, timezone)}.
          </p>
        </div>
      ))}
    </section>
  );
}
