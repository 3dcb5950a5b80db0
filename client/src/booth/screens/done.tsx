/** The two last screens. */
import type { JSX } from "preact";
import { Heading } from "../../ui/focus.js";
import type { ScreenOf } from "../state.js";
import { standingIn } from "../statements.js";
import { newVisit } from "../tab.js";
import { words } from "../words.js";
import { trialPartsFor } from "./lazy-trial.js";
import type { ScreenProps } from "./parts.js";
import { PublicPageLink } from "./public-page.js";
import { ReceiptCard } from "./receipt.js";
import { StandingNotice } from "./status.js";

const SignInAgain = (): JSX.Element => (
  <p class="screen-only">
    <a href={newVisit()}>{words.signInAgain}</a>
  </p>
);

export function Done({ booth, manifest, screen }: ScreenProps & { screen: ScreenOf<"receipt"> }): JSX.Element {
  const { finalisationCode, work } = screen;
  const standing = standingIn(booth.state);
  const trial = trialPartsFor(manifest);
  return (
    <>
      {standing?.is === "counts" ? (
        <div class="success">
          <Heading>{words.done}</Heading>
          {standing.vote.replacesEarlier && <p>{words.replaced}</p>}
          <p class="screen-only">{finalisationCode ? words.doneWithCode : words.doneDetail}</p>
        </div>
      ) : (
        <>
          <Heading>{words.confirmed}</Heading>
          <StandingNotice booth={booth} />
        </>
      )}
      {finalisationCode && (
        <section class="card screen-only">
          <h2>{words.finalisation}</h2>
          <p>
            <code class="large" dir="ltr">
              {finalisationCode.replace(/^\d{4}/, "$& ")}
            </code>
          </p>
          <p>{words.finalisationDetail}</p>
        </section>
      )}
      {manifest.codeService && !finalisationCode && <p class="notice screen-only">{words.finalisationAgain}</p>}
      <ReceiptCard booth={booth} manifest={manifest} />
      <SignInAgain />
      {trial && work && <trial.TrialWork work={work} servers={manifest.expServers.length} />}
    </>
  );
}

export const Closed = ({ booth, manifest }: ScreenProps): JSX.Element => (
  <>
    <Heading>{words.closed}</Heading>
    <StandingNotice booth={booth} />
    <ReceiptCard booth={booth} manifest={manifest} />
    <PublicPageLink manifest={manifest} />
    <SignInAgain />
  </>
);
