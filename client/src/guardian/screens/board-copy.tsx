import type { JSX } from "preact";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { boardFileName, type PageState } from "../page-state.js";

const words = pageWords.copy;

/** A box that is gone serves no page, so the closed board is safe only once it is in a file. */
const needsSaving = (page: PageState): boolean => page.report.value?.signed === true && !page.hasSavedBoard.value;

/** Saving the copies of the board that this browser keeps. */
export function BoardCopy({ page }: { page: PageState }): JSX.Element | null {
  const files = page.boardFiles.value;
  if (files.length === 0) return null;
  const isUrgent = needsSaving(page);
  const timeZone = page.invitation.value?.manifest.timezone ?? "UTC";
  return (
    <section class="card board-copy">
      <h2>{isUrgent ? words.urgentHeading : words.heading}</h2>
      <p>{words.introduction}</p>
      {isUrgent && <p>{words.keep}</p>}
      {files.some(({ isStored }) => !isStored) && <p class="notice">{words.unstored}</p>}
      {files.map(({ entries, time }, i) => (
        <div key={i}>
          {i === 1 && <p>{words.several}</p>}
          <button
            type="button"
            class={isUrgent && i === 0 ? "main" : undefined}
            aria-describedby={`copy-${i}`}
            onClick={() => {
              page.saveBoard(i);
            }}
          >
            {i === 0 ? words.save : words.saveAnother}
          </button>
          <p id={`copy-${i}`} class="soft">
            {words.contents({ file: boardFileName(i), entries, time: { instant: time, timeZone } })}
          </p>
        </div>
      ))}
    </section>
  );
}
