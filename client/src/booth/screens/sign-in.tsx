import type { JSX } from "preact";
import { credentialKindNameOf } from "@ostrakon/protocol";
import { Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { Translated } from "../../ui/translated.js";
import type { Booth } from "../booth.js";
import { CertificateFields, signInByCertificate } from "../certificate/lazy-form.js";
import type { Overview } from "../session/api.js";
import { isBusy } from "../state.js";
import { formatTime, words } from "../words.js";
import { loadTrialParts } from "./lazy-trial.js";
import { CodeField } from "./code-field.js";
import { News } from "./news.js";
import type { ScreenProps } from "./props.js";
import { PublicPageLink } from "./public-page.js";
import { ReceiptCard } from "./receipt.js";
import { ProblemAlert, VoteStatusNotice } from "./status.js";

const Description = ({ manifest }: Pick<ScreenProps, "manifest">): JSX.Element | null =>
  manifest.description ? (
    <p class="prose">
      <Translated manifest={manifest} text={manifest.description} />
    </p>
  ) : null;

export const NotOpen = ({ booth, manifest }: ScreenProps): JSX.Element => (
  <>
    <Heading>{words.notOpen}</Heading>
    <p>
      {manifest.format !== 1 && manifest.onCue
        ? words.opensOnCue
        : words.opensAt({ time: formatTime(manifest.opens, manifest.timezone) })}
    </p>
    <p>{words.opensByItself}</p>
    <Description manifest={manifest} />
    <News booth={booth} manifest={manifest} />
  </>
);

const CodeFields = ({ booth }: { booth: Booth }): JSX.Element => (
  <>
    <ProblemAlert booth={booth} />
    <CodeField booth={booth} code={booth.code} label={words.codeLabel} hint={words.codeHint} />
  </>
);

function signInByCode(booth: Booth): void {
  booth.dispatch({ type: "sign-in" });
}

/** Each credential kind's fields, and what submitting them does. */
const SIGN_IN_FORMS = {
  code: { Fields: CodeFields, signIn: signInByCode },
  certificate: { Fields: CertificateFields, signIn: signInByCertificate },
};

export function SignIn({ booth, overview }: { booth: Booth; overview: Overview }): JSX.Element {
  const { manifest, voting, closes } = overview;
  const [isClosed, busy] = [voting === "closed", isBusy(booth.state)];
  const { Fields, signIn } = SIGN_IN_FORMS[credentialKindNameOf(manifest)];
  const trial = loadTrialParts(manifest);
  return (
    <Form
      onSubmit={() => {
        signIn(booth);
      }}
    >
      <Heading>{isClosed ? words.closed : words.signIn}</Heading>
      <Description manifest={manifest} />
      <p class="soft">
        {isClosed ? words.closedLookUp : words.closesAt({ time: formatTime(closes, manifest.timezone) })}
      </p>
      <News booth={booth} manifest={manifest} />
      <VoteStatusNotice booth={booth} />
      <Fields booth={booth} />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={busy}>
          {busy ? words.signingIn : words.start}
        </button>
      </div>
      <ReceiptCard booth={booth} manifest={manifest} />
      {isClosed && <PublicPageLink manifest={manifest} />}
      {trial && <trial.TrialSwitches booth={booth} manifest={manifest} />}
    </Form>
  );
}
