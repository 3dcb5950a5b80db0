import type { ComponentChildren, JSX } from "preact";
import { timeInWords } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/public";
import type { Manifest } from "@ostrakon/protocol";
import { Hash } from "../../ui/hash.js";
import type { PublicPage } from "../page.js";
import type { Statement } from "../verification/statement.js";
import type { Shown } from "../status-poller.js";

export interface SectionProps {
  readonly page: PublicPage;
  readonly shown: Shown;
}

export type Fact = readonly [term: string, value: ComponentChildren];

interface CardProps {
  readonly id: string;
  readonly title: string;
  /** Shows the card only on the screen, or only in the printed minutes. */
  readonly only?: "screen" | "paper";
  readonly children: ComponentChildren;
}

export const Card = ({ id, title, only, children }: CardProps): JSX.Element => (
  <section class={only ? `card ${only}-only` : "card"} aria-labelledby={id}>
    <h2 id={id}>{title}</h2>
    {children}
  </section>
);

export const Time = ({ manifest, instant }: { manifest: Manifest; instant: string }): JSX.Element => (
  <time dateTime={instant}>{timeInWords(instant, manifest.timezone)}</time>
);

interface HashWithNoteProps {
  readonly hash: string;
  readonly note: ComponentChildren;
  readonly tone?: Statement["tone"];
}

export const HashWithNote = ({ hash, note, tone }: HashWithNoteProps): JSX.Element => (
  <>
    <Hash hash={hash} />
    <p class={tone ? `standing ${tone}` : "standing"}>{note}</p>
  </>
);

export const StatementBox = ({
  tone,
  headline,
  details,
  children,
}: Statement & { children?: ComponentChildren }): JSX.Element => (
  <div class={`finding ${tone}`}>
    <p class="headline">{headline}</p>
    {details.map((detail) => (
      <p key={detail}>{detail}</p>
    ))}
    {children}
  </div>
);

export const PrintButton = (): JSX.Element => (
  <div class="actions screen-only">
    <button
      type="button"
      onClick={() => {
        print();
      }}
    >
      {en.result.print}
    </button>
  </div>
);

/** The browser's own file field cannot be made to fit a narrow screen, so its label stands in for it. */
export function FileButton({ label, onFile }: { label: string; onFile: (file: File) => unknown }): JSX.Element {
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const file = currentTarget.files?.item(0);
    if (file) onFile(file);
    // Otherwise choosing the same file again would do nothing.
    currentTarget.value = "";
  };
  return (
    <label class="file">
      <input type="file" class="unseen" onChange={take} />
      {label}
    </label>
  );
}
