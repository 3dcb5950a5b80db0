import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { isPlain, traitsOf, type Contest, type Manifest } from "@ostrakon/protocol";
import { Alert, Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { Tracker } from "../../ui/hash.js";
import { Chosen } from "../../ui/options.js";
import { translate, Translated } from "../../ui/translated.js";
import { ChallengeOffer } from "../challenge/offer.js";
import { parts, WhatIsPublished } from "../parts/loaded.js";
import type { Sealed } from "../session/api.js";
import { isBusy, optionsChosenIn } from "../state.js";
import { voteStatusIn } from "../statements.js";
import { words } from "../words.js";
import { Consent } from "./consent.js";
import { News, WithdrawnChoices } from "./news.js";
import type { BallotProps, ScreenProps } from "./props.js";
import { StepBar } from "./step-bar.js";
import { hasNews, ProblemAlert, VoteStatusNotice } from "./status.js";

/** Weights may differ, and the totals are decrypted whatever they give away. Format 1 withholds nothing. */
const mayRevealVotes = (manifest: Manifest): boolean =>
  manifest.maxWeight > 1 &&
  (manifest.format === 1 || manifest.weightedTotals === "always" || manifest.minimumBallots === 1);

function Summary({ booth, manifest, contest, at }: ScreenProps & { contest: Contest; at: number }): JSX.Element {
  const PartSummary = isPlain(contest) ? undefined : parts.value?.PartSummary;
  return (
    <section class="card summary">
      <header>
        <h2>
          <Translated manifest={manifest} text={contest.title} />
        </h2>
        <button
          type="button"
          class="plain"
          disabled={isBusy(booth.state)}
          onClick={booth.on({ type: "go", place: at })}
        >
          {words.change}
          <span class="unseen">: {translate(manifest, contest.title)}</span>
        </button>
      </header>
      {PartSummary ? (
        <PartSummary booth={booth} manifest={manifest} contest={contest} />
      ) : (
        <>
          <Chosen manifest={manifest} options={optionsChosenIn(booth.state, contest)} blank={words.blank} />
          <WithdrawnChoices booth={booth} manifest={manifest} contest={contest} />
        </>
      )}
    </section>
  );
}

/** The tracker commits the device to this ballot, so it stands before the buttons that cast or check it. */
function Seal({ booth, sealed }: Pick<ScreenProps, "booth"> & { sealed?: Sealed }): JSX.Element {
  if (!sealed) {
    return (
      <label>
        {words.preparing}
        <progress value={booth.progress.value} />
      </label>
    );
  }
  return (
    <>
      <p>
        <strong>{words.tracker}</strong>
      </p>
      <Tracker tracker={sealed.tracker} />
      <p>{words.trackerHint}</p>
    </>
  );
}

export function Review({ booth, manifest, contests, sealed }: BallotProps & { sealed?: Sealed }): JSX.Element {
  const { state } = booth;
  const [consent, busy, status] = [booth.consent.value, isBusy(state), voteStatusIn(state)?.is];
  const seal = useRef<HTMLDivElement>(null);
  const unanswered = useSignal<object | undefined>(undefined);
  const hasFailed = !sealed && state.failure !== undefined;
  const isEarly = !sealed && !hasFailed;
  function submit(): void {
    if (consent) unanswered.value = {};
    else if (isEarly) seal.current?.focus();
    else booth.dispatch({ type: hasFailed ? "seal-again" : "cast" });
  }
  const action = hasFailed ? words.tryAgain : traitsOf(manifest).hasReturnCodes ? words.send : words.cast;
  const advice = traitsOf(manifest).hasReturnCodes
    ? `${words.onlyOnce} ${manifest.format === 1 ? "" : words.sameBrowser}`
    : status === "none" || status === "annulled"
      ? words.castBelow
      : words.mayReplace;
  return (
    <Form onSubmit={submit}>
      <StepBar step={contests.length + 1} contests={contests} />
      <Heading>{words.review}</Heading>
      <VoteStatusNotice booth={booth}>{!busy && !state.failure && advice}</VoteStatusNotice>
      {hasNews(state) && <ProblemAlert booth={booth} />}
      <News booth={booth} manifest={manifest} />
      {contests.map((contest, at) => (
        <Summary key={contest.id} booth={booth} manifest={manifest} contest={contest} at={at} />
      ))}
      {mayRevealVotes(manifest) && <p class="notice">{words.weightsMayShow}</p>}
      <WhatIsPublished booth={booth} manifest={manifest} />
      {consent && (
        <Consent answer={consent} focusNext=".seal">
          <h2>{words.consentAwaited}</h2>
          {unanswered.value && <Alert occurrence={unanswered.value}>{words.consentFirst}</Alert>}
        </Consent>
      )}
      <div class="seal" ref={seal} tabIndex={-1}>
        {!consent && !hasFailed && <Seal booth={booth} sealed={sealed} />}
      </div>
      <p class="unseen" role="status">
        {sealed && words.ready}
      </p>
      {!hasNews(state) && <ProblemAlert booth={booth} />}
      <div class="actions">
        <button type="submit" class="main" aria-disabled={busy || (isEarly && !consent)}>
          {busy ? words.casting : action}
        </button>
      </div>
      <ChallengeOffer booth={booth} sealed={sealed} />
    </Form>
  );
}
