/** Making a key file, and loading one. */
import type { JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { lostKeyAdvice, MIN_PASSWORD_LENGTH } from "@ostrakon/guardian";
import { Facts } from "../../ui/facts.js";
import { Heading } from "../../ui/focus.js";
import { Field, Form } from "../../ui/form.js";
import type { Desk } from "../desk.js";
import { ProblemAlert, Warnings } from "./notices.js";

/** A field's id, and whether the problem on the screen is about it. */
const named = (desk: Desk, id: string) => ({ id, invalid: desk.problem.value?.about === id });

const typed = ({ current }: RefObject<HTMLInputElement | null>): string => current?.value ?? "";

export function Join({ desk }: { desk: Desk }): JSX.Element {
  const name = useRef<HTMLInputElement>(null);
  const password = useRef<HTMLInputElement>(null);
  const repeated = useRef<HTMLInputElement>(null);
  const { facts = [], warnings = [] } = desk.invitation.value ?? {};
  const secret = { type: "password", autocomplete: "new-password" } as const;
  return (
    <Form onSubmit={() => desk.join(typed(name), typed(password), typed(repeated))}>
      <Heading>Become a guardian</Heading>
      <p>
        Each guardian holds a part of the key that opens the votes. You are needed twice: now, to make that key, and
        after voting closes, to decrypt.
      </p>
      <div class="card">
        <Facts facts={facts} />
      </div>
      <Warnings warnings={warnings} />
      <ProblemAlert desk={desk} />
      <Field
        {...named(desk, "name")}
        label="Your name"
        hint="Everybody will see it."
        type="text"
        autocomplete="name"
        ref={name}
      />
      <Field
        {...secret}
        {...named(desk, "password")}
        label="A password for your key file"
        hint={`${MIN_PASSWORD_LENGTH} characters or more. Nobody can reset it.`}
        ref={password}
      />
      <Field {...secret} {...named(desk, "repeated")} label="The password again" ref={repeated} />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={desk.busy.value}>
          {desk.busy.value ? "Making it…" : "Make my key file"}
        </button>
        <button
          type="button"
          class="plain"
          onClick={() => {
            desk.show("load");
          }}
        >
          I have a key file already
        </button>
      </div>
    </Form>
  );
}

export function Load({ desk }: { desk: Desk }): JSX.Element {
  const file = useRef<HTMLInputElement>(null);
  const password = useRef<HTMLInputElement>(null);
  const made = desk.made.value;
  const isNew = made !== undefined;
  const about = desk.problem.value?.about;
  return (
    <Form onSubmit={() => desk.load(file.current?.files?.[0], typed(password))}>
      <Heading>{isNew ? "Now load the file that you saved" : "Load your key file"}</Heading>
      <p>
        {isNew
          ? `Your browser has downloaded ${made.name}. Keep a copy elsewhere too. Loading it shows that it opens, and gives you your card for the officer.`
          : "Any copy of it will do, however old. It is opened on this device, and is not sent anywhere."}
      </p>
      <ProblemAlert desk={desk} />
      <Field {...named(desk, "file")} label="Key file" type="file" ref={file} />
      <Field
        {...named(desk, "password")}
        label="Password"
        type="password"
        autocomplete="current-password"
        ref={password}
      />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={desk.busy.value}>
          {desk.busy.value ? "Opening it…" : "Open my key file"}
        </button>
        {isNew && (
          <button
            type="button"
            class="plain"
            onClick={() => {
              desk.save();
            }}
          >
            Download the file again
          </button>
        )}
        {desk.invitation.value?.appointed === false && (
          <button
            type="button"
            class="plain"
            onClick={() => {
              desk.show("join");
            }}
          >
            {isNew ? "Make a new key file" : "I have no key file yet"}
          </button>
        )}
      </div>
      <details open={about === "file" || about === "password"}>
        <summary>I have lost my key file or password</summary>
        <p>
          Search your downloads, your other devices and your backups for a file whose name begins with{" "}
          <code>guardian-key</code>. Your browser or password manager may have kept the password.
        </p>
        <p>{lostKeyAdvice(desk.invitation.value)}</p>
      </details>
    </Form>
  );
}
