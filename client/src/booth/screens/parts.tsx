import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Contest, Manifest } from "@ostrakon/protocol";
import { translate, Translated } from "../../look/translated.js";
import type { Booth } from "../booth.js";
import { words } from "../words.js";

export interface ScreenProps {
  readonly booth: Booth;
  readonly manifest: Manifest;
}

/** Takes the focus when its screen appears, so that a screen reader starts there. */
export function Heading({ children }: { children: ComponentChildren }): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  // After the frame, since focusing forces a layout, which would lengthen the task that drew the screen.
  useEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  return (
    <h1 ref={heading} tabIndex={-1}>
      {children}
    </h1>
  );
}

/** Takes the focus each time `occurrence` changes. */
export function Alert({ occurrence, children }: { occurrence: object; children: ComponentChildren }): JSX.Element {
  const alert = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => alert.current?.focus(), [occurrence]);
  return (
    <p id="problem" class="notice problem" role="alert" ref={alert} tabIndex={-1}>
      {children}
    </p>
  );
}

export function ProblemAlert({ booth }: { booth: Booth }): JSX.Element | null {
  const occurrence = booth.problem.value;
  return occurrence ? <Alert occurrence={occurrence}>{words.problems[occurrence.problem]}</Alert> : null;
}

export function Form({ onSubmit, children }: { onSubmit: () => unknown; children: ComponentChildren }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  return (
    <form noValidate onSubmit={submit}>
      {children}
    </form>
  );
}

/** With its party, since two candidates may share a name. */
export const OptionName = ({
  manifest,
  option,
}: {
  manifest: Manifest;
  option: Contest["options"][number];
}): JSX.Element => (
  <>
    <Translated manifest={manifest} text={option.name} />
    {option.party && <span class="soft"> ({translate(manifest, option.party)})</span>}
  </>
);

interface CodeFieldProps {
  readonly booth: Booth;
  readonly code: Signal<string>;
  readonly label: string;
  readonly hint: string;
}

export function CodeField({ booth, code, label, hint }: CodeFieldProps): JSX.Element {
  const failed = booth.problem.value !== undefined;
  return (
    <div class="field">
      <label for="code">{label}</label>
      <p id="code-hint" class="soft">
        {hint}
      </p>
      <input
        id="code"
        class="code"
        type="text"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        aria-invalid={failed}
        aria-describedby={failed ? "problem code-hint" : "code-hint"}
        value={code.value}
        onInput={({ currentTarget }) => (code.value = currentTarget.value)}
      />
    </div>
  );
}

/** In groups of eight, which are easier to compare. */
export const Tracker = ({ tracker }: { tracker: string }): JSX.Element => (
  <code>{tracker.match(/.{8}/g)?.join(" ")}</code>
);
