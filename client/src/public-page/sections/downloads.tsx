import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { en } from "@ostrakon/locales/public";
import { tallyOf, type Findings, type Manifest } from "@ostrakon/protocol";
import { countFilesOf, type ExportedFile } from "@ostrakon/protocol/export";
import { download } from "../../ui/download.js";
import { Translated } from "../../ui/translated.js";

const words = en.downloads;

interface DownloadsProps {
  readonly manifest: Manifest;
  readonly findings: Findings;
  /** The rankings are not in the box's status, so the page has them only once it has verified the record. */
  readonly rankings?: readonly ExportedFile[];
}

function FileList({ manifest, findings, rankings }: DownloadsProps): JSX.Element {
  const counted = manifest.contests.filter(({ id }) => Object.hasOwn(findings.counts, id));
  const hasRankings = counted.some((contest) => contest.type === "ranked" && tallyOf(manifest, contest) === "shuffled");
  const button = ({ kind, name, text }: ExportedFile, titleId: string): JSX.Element => (
    <button
      key={kind}
      type="button"
      class="plain"
      aria-describedby={titleId}
      onClick={() => {
        download(name, kind === "rankings" ? "text/plain" : "text/csv", text);
      }}
    >
      {words.kinds[kind]}
    </button>
  );
  return (
    <>
      <ul>
        {counted.map((contest, i) => (
          <li key={contest.id}>
            <span id={`download-${i}`}>
              <Translated manifest={manifest} text={contest.title} />
            </span>
            {[
              ...countFilesOf(manifest, contest, findings),
              ...(rankings ?? []).filter((file) => file.contest === contest.id),
            ].map((file) => button(file, `download-${i}`))}
          </li>
        ))}
      </ul>
      {hasRankings && <p class="soft small">{rankings ? words.recount : words.verifyFirst}</p>}
    </>
  );
}

export function Downloads(props: DownloadsProps): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (Object.keys(props.findings.counts).length === 0) return null;
  return (
    <details
      class="downloads screen-only"
      onToggle={({ currentTarget }) => {
        setOpen(currentTarget.open);
      }}
    >
      <summary>{words.title}</summary>
      {isOpen && <FileList {...props} />}
    </details>
  );
}
