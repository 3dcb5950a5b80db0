/** What several of the booth's screens have. What other pages have too is in `ui/`. */
import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Contest, Manifest } from "@ostrakon/protocol";
import { Field } from "../../ui/form.js";
import type { Booth } from "../booth.js";
import { words } from "../words.js";
import { hasWrongCode } from "./status.js";

export interface ScreenProps {
  readonly booth: Booth;
  readonly manifest: Manifest;
}

/** For the screens of a voter who has signed in. */
export interface BallotProps extends ScreenProps {
  readonly contests: readonly Contest[];
}

/** The contests, and then the review. The bar is never full, since that would say that the vote is cast. */
export function Steps({ step, contests }: { step: number; contests: readonly Contest[] }): JSX.Element {
  const steps = contests.length + 1;
  return (
    <p class="steps">
      {words.step({ step, steps })}
      <span class="track">
        <span style={{ inlineSize: `${(100 * (step - 0.5)) / steps}%` }} />
      </span>
    </p>
  );
}

interface CodeFieldProps {
  readonly booth: Booth;
  readonly code: Signal<string>;
  readonly label: string;
  readonly hint: string;
}

export function CodeField({ booth, code, label, hint }: CodeFieldProps): JSX.Element {
  return (
    <Field
      id="code"
      label={label}
      hint={hint}
      invalid={hasWrongCode(booth.state)}
      class="code"
      type="text"
      dir="ltr"
      autocomplete="off"
      autocapitalize="characters"
      autocorrect="off"
      enterkeyhint="go"
      spellcheck={false}
      value={code.value}
      onInput={({ currentTarget }) => (code.value = currentTarget.value)}
    />
  );
}
