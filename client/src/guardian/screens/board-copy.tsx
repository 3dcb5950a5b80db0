/** Saving the copies of boards that this browser keeps. */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import type { Manifest } from "@ostrakon/protocol";
import { download } from "../../ui/download.js";
import { Translated } from "../../ui/translated.js";
import type { Attendance } from "../attendance.js";
import type { PageState } from "../page-state.js";
import type { BoardFile } from "../session/board-copies.js";

const words = pageWords.copy;

/** The elections whose board the guardian has saved since signing it. */
const saved = signal<readonly string[]>([]);

const electionsIn = (files: readonly BoardFile[]): string[] => [...new Set(files.map(({ election }) => election))];

const fileName = (election: string, index: number): string =>
  `board-${election.slice(0, 8)}${index === 0 ? "" : `-${index + 1}`}.jsonl`;

interface FilesProps {
  /** Any elections' files, of which this shows those of one. */
  readonly all: readonly BoardFile[];
  readonly election: string;
  readonly manifest: Manifest | undefined;
  /** The first file has a board that the guardian has signed and not saved. */
  readonly isUrgent?: boolean;
}

function Files({ all, election, manifest, isUrgent = false }: FilesProps): JSX.Element {
  const files = all.filter((file) => file.election === election);
  const timeZone = manifest?.timezone ?? "UTC";
  return (
    <div class="board-files">
      {files.some(({ isStored }) => !isStored) && <p class="notice">{words.unstored}</p>}
      {files.map(({ entries, time, text }, i) => (
        <div key={i}>
          {i === 1 && <p>{words.several}</p>}
          <button
            type="button"
            class={isUrgent && i === 0 ? "main" : undefined}
            aria-describedby={`copy-${election}-${i}`}
            onClick={() => {
              download(fileName(election, i), "application/jsonl", text);
              if (isUrgent && i === 0) saved.value = [...saved.value, election];
            }}
          >
            {i === 0 ? words.save : words.saveAnother}
          </button>
          <p id={`copy-${election}-${i}`} class="soft">
            {words.contents({ file: fileName(election, i), entries, time: { instant: time, timeZone } })}
          </p>
        </div>
      ))}
    </div>
  );
}

/** The copies of the election on the screen, and those that this guardian has of the team's others. */
export function BoardCopy({ page, attendance }: { page: PageState; attendance: Attendance }): JSX.Element | null {
  const { key, current, elections, report, manifest } = attendance;
  const all = page.boardFiles.value;
  const election = all.find((file) => file.election === current.value)?.election;
  const others = electionsIn(all.filter((file) => file.owner === key.owner && file.election !== election));
  if (!election && others.length === 0) return null;
  // Browsers clear their storage, so the closed board is safe only once it is in a file.
  const isUrgent = election !== undefined && report.value?.signed === true && !saved.value.includes(election);
  return (
    <section class="card">
      <h2>{isUrgent ? words.urgentHeading : words.heading}</h2>
      <p>{words.introduction}</p>
      {isUrgent && <p>{words.keep}</p>}
      {election && <Files all={all} election={election} manifest={manifest} isUrgent={isUrgent} />}
      {others.length > 0 && (
        <details open={!election || all.some((file) => !file.isStored && others.includes(file.election))}>
          <summary>{election ? words.others : words.stored}</summary>
          {others.map((id) => {
            const listed = elections.value?.find((each) => each.id === id)?.manifest;
            return (
              <div key={id}>
                {listed && (
                  <h3>
                    <Translated manifest={listed} text={listed.title} />
                  </h3>
                )}
                {!listed && elections.value && <p class="notice">{words.unlisted}</p>}
                <Files all={all} election={id} manifest={listed} />
              </div>
            );
          })}
        </details>
      )}
    </section>
  );
}

/** All copies in this browser, for a guardian who has neither the key file nor the box. */
export function StoredCopies({ page }: { page: PageState }): JSX.Element | null {
  const all = page.boardFiles.value;
  if (all.length === 0) return null;
  return (
    <details>
      <summary>{words.stored}</summary>
      <p>{words.introduction}</p>
      {electionsIn(all).map((id) => (
        <Files key={id} all={all} election={id} manifest={undefined} />
      ))}
    </details>
  );
}
