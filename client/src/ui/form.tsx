import type { ComponentChildren, JSX } from "preact";
import { ALERT_ID } from "./focus.js";

/** The second half of a double click would land on the next screen's button, which may be the one that casts. */
function ignoreDoubleClick(event: MouseEvent): void {
  if (event.detail > 1 && (event.target as Element).closest("[type=submit]")) event.preventDefault();
}

export function Form({ onSubmit, children }: { onSubmit: () => unknown; children: ComponentChildren }): JSX.Element {
  const submit = (event: Event): void => {
    event.preventDefault();
    onSubmit();
  };
  // With autocomplete on, a browser writes the state of the inputs to disk, to restore its tabs.
  return (
    <form autocomplete="off" noValidate onSubmit={submit} onClick={ignoreDoubleClick}>
      {children}
    </form>
  );
}

type FieldProps = JSX.IntrinsicElements["input"] & {
  readonly id: string;
  readonly label: string;
  readonly hint?: string;
  readonly invalid?: boolean;
  /** The id of the `Alert` that says why it is invalid. */
  readonly alertId?: string;
};

/** An input under its label and its hint. All other properties, and `ref`, go to the input. */
export function Field({ label, hint, invalid = false, alertId = ALERT_ID, ...input }: FieldProps): JSX.Element {
  const hintId = `${input.id}-hint`;
  const describedBy = [invalid && alertId, hint && hintId].filter(Boolean).join(" ");
  return (
    <div class="field">
      <label for={input.id}>{label}</label>
      {hint && (
        <p id={hintId} class="soft">
          {hint}
        </p>
      )}
      <input {...input} aria-invalid={invalid} aria-describedby={describedBy || undefined} />
    </div>
  );
}
