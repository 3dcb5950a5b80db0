import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { en, loaders } from "@ostrakon/locales/challenge";
import { copyOrSelect } from "../../ui/clipboard.js";
import { Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { Tracker } from "../../ui/hash.js";
import { lazyWords } from "../../ui/lazy-words.js";
import type { Booth } from "../booth.js";
import { VoteStatusNotice } from "../screens/status.js";
import type { ScreenOf } from "../state.js";
import { QrCode } from "./qr-code.js";

export const { words, followLanguage } = lazyWords(en, loaders);

export interface ChallengeProps {
  readonly booth: Booth;
  readonly screen: ScreenOf<"challenge">;
}

/** The link is plain text, since a browser would write a field's value to disk, and keep a followed link in its history. */
function LinkToCopy({ link }: { link: string }): JSX.Element {
  const text = useRef<HTMLElement>(null);
  const [outcome, setOutcome] = useState<"copied" | "selected">();
  async function copy(): Promise<void> {
    if (text.current) setOutcome(await copyOrSelect(text.current));
  }
  return (
    <details>
      <summary>{words.noCamera}</summary>
      <p>
        {words.command} <code>ostrakon check-ballot</code>
      </p>
      <p dir="ltr">
        <code id="challenge-link" ref={text}>
          {link}
        </code>
      </p>
      <div class="actions">
        <button type="button" onClick={() => void copy()}>
          {words.copy}
        </button>
        <span role="status">{outcome && words[outcome]}</span>
      </div>
    </details>
  );
}

export function ChallengeScreen({ booth, screen: { tracker, link } }: ChallengeProps): JSX.Element {
  return (
    <Form onSubmit={booth.on({ type: "end-challenge" })}>
      <Heading>{words.heading}</Heading>
      <VoteStatusNotice booth={booth}>{words.discarded}</VoteStatusNotice>
      <section class="card">
        <h2>1. {words.scan}</h2>
        <p>{words.reveals}</p>
        {link ? (
          <>
            <p>
              <QrCode text={link} label={words.qrCode} />
            </p>
            <LinkToCopy link={link} />
          </>
        ) : (
          <progress aria-label={words.qrCode} />
        )}
      </section>
      <section class="card">
        <h2>2. {words.compare}</h2>
        <p>{words.compareDetail}</p>
        <p>
          <Tracker tracker={tracker} />
        </p>
        <p>{words.ifDifferent}</p>
      </section>
      <section class="card">
        <h2>3. {words.vote}</h2>
        <p>{words.fresh}</p>
        <button type="submit" class="main">
          {words.back}
        </button>
      </section>
    </Form>
  );
}
