import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { Field } from "../../ui/form.js";
import type { Booth } from "../booth.js";
import { hasWrongCode } from "./status.js";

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
