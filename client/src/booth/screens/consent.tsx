import type { ComponentChildren, JSX } from "preact";
import { words } from "../words.js";

interface ConsentProps {
  readonly answer: (allowed: boolean) => void;
  /** A CSS selector for what takes the focus once the buttons are gone. */
  readonly focusNext: string;
  readonly children?: ComponentChildren;
}

/** Asks whether exp-servers may help. It appears by itself, so it is announced and does not take the focus. */
export function Consent({ answer, focusNext, children }: ConsentProps): JSX.Element {
  return (
    <div class="notice consent">
      {children}
      <p role="alert">{words.consent}</p>
      <div class="actions">
        {[true, false].map((allowed) => (
          <button
            key={String(allowed)}
            type="button"
            onClick={() => {
              answer(allowed);
              document.querySelector<HTMLElement>(focusNext)?.focus({ preventScroll: true });
            }}
          >
            {allowed ? words.consentYes : words.consentNo}
          </button>
        ))}
      </div>
    </div>
  );
}
