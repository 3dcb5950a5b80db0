import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Comparison } from "@ostrakon/protocol/verification";
import { Alert } from "../../ui/focus.js";
import { Field, Form } from "../../ui/form.js";
import type { Answer } from "../check.js";
import { words } from "../words.js";

interface Props<Found extends Comparison> {
  readonly id: string;
  readonly label: string;
  readonly hint?: string;
  readonly button: string;
  readonly answer: Answer<Found>;
  readonly messages: Readonly<Record<Found, string>>;
  readonly compare: (field: HTMLInputElement) => Promise<void>;
}

/** A field for something that the voter knows, and whether the ballot agrees with it. */
export function ComparisonForm<Found extends Comparison>(props: Props<Found>): JSX.Element {
  const { id, label, hint, button, answer, messages, compare } = props;
  const field = useRef<HTMLInputElement>(null);
  const agrees = answer?.found === "same-election" || answer?.found === "same-voter";
  const isUnreadable = answer?.found === "unreadable";
  const alertId = `${id}-problem`;
  const message = answer && messages[answer.found];

  async function submit(): Promise<void> {
    if (field.current) await compare(field.current);
  }

  return (
    <Form onSubmit={submit}>
      <Field
        id={id}
        label={label}
        hint={hint}
        invalid={isUnreadable}
        alertId={alertId}
        ref={field}
        type="text"
        dir="ltr"
        autocomplete="off"
        autocapitalize="none"
        spellcheck={false}
      />
      {answer && !agrees && (
        <Alert id={alertId} occurrence={answer}>
          {message} {!isUnreadable && words.advice}
        </Alert>
      )}
      <div role="status">{agrees && <p class="notice">{message}</p>}</div>
      <button type="submit">{button}</button>
    </Form>
  );
}
