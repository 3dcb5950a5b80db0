/** What the ballot box's copy of the page shows first. It leads to the saved file, which the box cannot change. */
import type { JSX } from "preact";
import { en as pageWords } from "@ostrakon/locales/guardian-page";
import { Heading } from "../../ui/focus.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import type { PageState } from "../page-state.js";
import { Copyable } from "./copyable.js";
import { FailureAlert } from "./notices.js";

const words = pageWords.save;
const FILE = "ostrakon-guardian.html";

const withFile = (sentence: (params: { file: string }) => string): ReturnType<typeof fillSlot> =>
  fillSlot(sentence({ file: SLOT }), <code>{FILE}</code>);

/** The browser's own "Save page" would write the page as it is drawn, which has another hash. */
const SaveLink = ({ isMain }: { isMain: boolean }): JSX.Element => (
  <a class={isMain ? "button main" : "button"} href="./" download={FILE}>
    {words.download}
  </a>
);

const HashAdvice = (): JSX.Element => (
  <>
    <p>{words.compare}</p>
    <dl class="facts">
      <dt>Windows</dt>
      <dd>
        <code>certutil -hashfile {FILE} SHA256</code>
      </dd>
      <dt>macOS, Linux</dt>
      <dd>
        <code>shasum -a 256 {FILE}</code>
      </dd>
    </dl>
  </>
);

const FirstVisit = (): JSX.Element => (
  <>
    <p>{words.introduction}</p>
    <p class="notice">{withFile(words.savedBefore)}</p>
    <ol class="instructions">
      <li>
        <p>{words.keep}</p>
        <SaveLink isMain />
      </li>
      <li>
        <p>{words.check}</p>
        <details>
          <summary>{words.howToCheck}</summary>
          <HashAdvice />
        </details>
      </li>
      <li>
        <p>{words.copyLink}</p>
        <Copyable id="link" text={location.href} label={words.copy} />
      </li>
      <li>{withFile(words.open)}</li>
    </ol>
  </>
);

const LaterVisit = (): JSX.Element => (
  <>
    <p>{withFile(words.returnIntroduction)}</p>
    <p>{words.returnReason}</p>
    <details>
      <summary>{words.lost}</summary>
      <p>{words.lostAdvice}</p>
      <p>
        <SaveLink isMain={false} />
      </p>
      <HashAdvice />
    </details>
  </>
);

export function SavePage({ page }: { page: PageState }): JSX.Element {
  const isFirst = page.invitation.value?.appointed === false;
  const isFormat1 = location.hash.startsWith("#manifest=");
  return (
    <>
      <Heading>{isFirst ? words.heading : words.returnHeading}</Heading>
      <FailureAlert failure={page.failure.value} />
      {isFirst ? <FirstVisit /> : <LaterVisit />}
      {/* Such an election began when the page could not be saved, so its guardians' notes are in the box's origin. */}
      <details open={isFormat1 && !isFirst}>
        <summary>{isFormat1 ? words.begunHere : words.cannot}</summary>
        <p>{isFormat1 ? words.begunHereAdvice : words.cannotAdvice}</p>
        <button
          type="button"
          onClick={() => {
            page.trustBox();
          }}
        >
          {words.goOnHere}
        </button>
      </details>
    </>
  );
}
