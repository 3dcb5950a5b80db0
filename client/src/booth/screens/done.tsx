/** The last screens. */
import type { JSX } from "preact";
import { traitsOf } from "@ostrakon/protocol";
import { Heading } from "../../ui/focus.js";
import type { ScreenOf } from "../state.js";
import { voteStatusIn } from "../statements.js";
import { newVisitLink } from "../tab.js";
import { words } from "../words.js";
import { loadTrialParts } from "./lazy-trial.js";
import { News } from "./news.js";
import type { ScreenProps } from "./props.js";
import { PublicPageLink } from "./public-page.js";
import { ReceiptCard } from "./receipt.js";
import { VoteStatusNotice } from "./status.js";

export const SignInAgain = (): JSX.Element => (
  <p class="screen-only">
    <a href={newVisitLink()}>{words.signInAgain}</a>
  </p>
);

export function Done({ booth, manifest, screen }: ScreenProps & { screen: ScreenOf<"receipt"> }): JSX.Element {
  const { finalisationCode, isCodeLost, work } = screen;
  const status = voteStatusIn(booth.state);
  const trial = loadTrialParts(manifest);
  return (
    <>
      {status?.is === "counts" ? (
        <div class="success">
          <Heading>{words.done}</Heading>
          {status.vote.replacesEarlier && <p>{words.replaced}</p>}
          {!isCodeLost && <p class="screen-only">{finalisationCode ? words.doneWithCode : words.doneDetail}</p>}
        </div>
      ) : (
        <>
          <Heading>{words.confirmed}</Heading>
          <VoteStatusNotice booth={booth} />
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
      {traitsOf(manifest).hasReturnCodes && !finalisationCode && (
        <p class="notice screen-only">{isCodeLost ? words.finalisationLost : words.finalisationAgain}</p>
      )}
      <News booth={booth} manifest={manifest} />
      <ReceiptCard booth={booth} manifest={manifest} />
      <SignInAgain />
      {trial && work && <trial.TrialWork work={work} servers={manifest.expServers.length} />}
    </>
  );
}

export function Cancelled({ booth, manifest }: ScreenProps): JSX.Element {
  const reason = booth.state.overview?.cancellation?.reason;
  return (
    <>
      <Heading>{words.cancelled}</Heading>
      <VoteStatusNotice booth={booth}>{words.cancelledDetail}</VoteStatusNotice>
      {reason && (
        <p class="prose">
          {words.cancelledReason} <bdi>{reason}</bdi>
        </p>
      )}
      <News booth={booth} manifest={manifest} />
    </>
  );
}

export const Closed = ({ booth, manifest }: ScreenProps): JSX.Element => (
  <>
    <Heading>{words.closed}</Heading>
    <VoteStatusNotice booth={booth} />
    <News booth={booth} manifest={manifest} />
    <ReceiptCard booth={booth} manifest={manifest} />
    <PublicPageLink manifest={manifest} />
    <SignInAgain />
  </>
);
