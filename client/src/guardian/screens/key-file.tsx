/** Taking the officer's link, making a key file, and loading one. */
import type { JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { lostKeyAdvice, PASSWORD_LENGTH } from "@ostrakon/guardian";
import { describe } from "@ostrakon/intl";
import { en } from "@ostrakon/locales/guardian";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { Heading } from "../../ui/focus.js";
import { Field, Form } from "../../ui/form.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import type { PageState, Screen } from "../page-state.js";
import { FactTable, FailureAlert, Warnings } from "./notices.js";

/** The code of a problem with a field begins with the field's id. */
const isAtFault = (page: PageState, id: string): boolean =>
  page.failure.value?.problem.code.startsWith(`${id}-`) ?? false;

const field = (page: PageState, id: string) => ({ id, invalid: isAtFault(page, id) });

const valueOf = ({ current }: RefObject<HTMLInputElement | null>): string => current?.value ?? "";

function Detour({ page, to, children }: { page: PageState; to: Screen; children: string }): JSX.Element {
  return (
    <button
      type="button"
      class="plain"
      onClick={() => {
        page.show(to);
      }}
    >
      {children}
    </button>
  );
}

export function PasteLink({ page }: { page: PageState }): JSX.Element {
  const words = pageWords.link;
  const link = useRef<HTMLInputElement>(null);
  const invalid = page.failure.value !== undefined;
  return (
    <Form onSubmit={() => page.takeLink(valueOf(link))}>
      <Heading>{words.heading}</Heading>
      <p>{words.introduction}</p>
      <FailureAlert failure={page.failure.value} />
      <Field id="link" label={words.link} type="text" spellcheck={false} invalid={invalid} ref={link} />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={page.busy.value}>
          {page.busy.value ? words.submitting : words.submit}
        </button>
        <Detour page={page} to="load">
          {pageWords.join.toLoad}
        </Detour>
      </div>
    </Form>
  );
}

export function Join({ page }: { page: PageState }): JSX.Element | null {
  const words = pageWords.join;
  const name = useRef<HTMLInputElement>(null);
  const password = useRef<HTMLInputElement>(null);
  const repeated = useRef<HTMLInputElement>(null);
  const invitation = page.invitation.value;
  if (!invitation) return null;
  const secret = { type: "password", autocomplete: "new-password" } as const;
  return (
    <Form onSubmit={() => page.join(invitation, valueOf(name), valueOf(password), valueOf(repeated))}>
      <Heading>{words.heading}</Heading>
      <p>{words.introduction}</p>
      <div class="card">
        <FactTable facts={invitation.facts} />
      </div>
      <Warnings warnings={invitation.warnings} />
      <FailureAlert failure={page.failure.value} />
      <Field
        {...field(page, "name")}
        label={words.name}
        hint={words.nameHint}
        type="text"
        autocomplete="name"
        ref={name}
      />
      <Field
        {...secret}
        {...field(page, "password")}
        label={words.password}
        hint={words.passwordHint({ min: PASSWORD_LENGTH.min })}
        ref={password}
      />
      <Field {...secret} {...field(page, "repeated")} label={words.repeated} ref={repeated} />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={page.busy.value}>
          {page.busy.value ? words.submitting : words.submit}
        </button>
        <Detour page={page} to="load">
          {words.toLoad}
        </Detour>
      </div>
    </Form>
  );
}

export function Load({ page }: { page: PageState }): JSX.Element {
  const words = pageWords.load;
  const file = useRef<HTMLInputElement>(null);
  const password = useRef<HTMLInputElement>(null);
  const made = page.newKeyFile.value;
  const isNew = made !== undefined;
  return (
    <Form onSubmit={() => page.load(file.current?.files?.[0], valueOf(password))}>
      <Heading>{isNew ? words.newHeading : words.heading}</Heading>
      <p>{isNew ? words.newIntroduction({ file: made.name }) : words.introduction}</p>
      <FailureAlert failure={page.failure.value} />
      <Field {...field(page, "key-file")} label={words.file} type="file" ref={file} />
      <Field
        {...field(page, "password")}
        label={words.password}
        type="password"
        autocomplete="current-password"
        ref={password}
      />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={page.busy.value}>
          {page.busy.value ? words.submitting : words.submit}
        </button>
        {isNew && (
          <button
            type="button"
            class="plain"
            onClick={() => {
              page.saveKeyFile();
            }}
          >
            {words.downloadAgain}
          </button>
        )}
        {page.invitation.value?.appointed === false ? (
          <Detour page={page} to="join">
            {isNew ? words.toJoinAgain : words.toJoin}
          </Detour>
        ) : (
          page.place !== "box" && (
            <Detour page={page} to="link">
              {words.toLink}
            </Detour>
          )
        )}
      </div>
      <details open={isAtFault(page, "key-file") || isAtFault(page, "password")}>
        <summary>{words.lost}</summary>
        <p>{fillSlot(words.search({ prefix: SLOT }), <code>guardian-key</code>)}</p>
        <p>
          {lostKeyAdvice(page.invitation.value)
            .map((advice) => describe(en, advice))
            .join(" ")}
        </p>
      </details>
    </Form>
  );
}
