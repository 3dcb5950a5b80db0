import type { JSX } from "preact";
import { certificatePolicyOf } from "@ostrakon/protocol";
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

export const NotOpen = ({ manifest }: Pick<ScreenProps, "manifest">): JSX.Element => (
  <>
    <Heading>{words.notOpen}</Heading>
    <p>{words.opensAt({ time: formatTime(manifest.opens, manifest.timezone) })}</p>
    <p>{words.opensByItself}</p>
    <Description manifest={manifest} />
  </>
);

export function SignIn({ booth, overview }: { booth: Booth; overview: Overview }): JSX.Element {
  const { manifest, voting, closes } = overview;
  const [isClosed, busy] = [voting === "closed", isBusy(booth.state)];
  const byCertificate = certificatePolicyOf(manifest) !== undefined;
  const trial = loadTrialParts(manifest);
  function submit(): void {
    if (byCertificate) signInByCertificate(booth);
    else booth.dispatch({ type: "sign-in" });
  }
  return (
    <Form onSubmit={submit}>
      <Heading>{isClosed ? words.closed : words.signIn}</Heading>
      <Description manifest={manifest} />
      <p class="soft">
        {isClosed ? words.closedLookUp : words.closesAt({ time: formatTime(closes, manifest.timezone) })}
      </p>
      <VoteStatusNotice booth={booth} />
      {byCertificate ? (
        <CertificateFields booth={booth} />
      ) : (
        <>
          <ProblemAlert booth={booth} />
          <CodeField booth={booth} code={booth.code} label={words.codeLabel} hint={words.codeHint} />
        </>
      )}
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
