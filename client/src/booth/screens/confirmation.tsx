/** With return codes: the screens between sending a ballot and its counting. */
import type { JSX } from "preact";
import type { Contest } from "@ostrakon/protocol";
import { Heading } from "../../ui/focus.js";
import { Form } from "../../ui/form.js";
import { OptionName } from "../../ui/options.js";
import { Translated } from "../../ui/translated.js";
import { isBusy, optionsChosenIn, type ScreenOf } from "../state.js";
import { voteStatusIn } from "../statements.js";
import { words } from "../words.js";
import { CodeField } from "./code-field.js";
import { SignInAgain } from "./done.js";
import { News, WithdrawnChoices } from "./news.js";
import type { BallotProps, ScreenProps } from "./props.js";
import { ReceiptCard } from "./receipt.js";
import { hasNews, ProblemAlert, VoteStatusNotice } from "./status.js";

interface CodesProps extends ScreenProps {
  readonly contest: Contest;
  readonly codes: readonly string[];
  /** False after a new sign-in, when the device no longer knows which choice each code is for. */
  readonly labelled: boolean;
}

function ContestCodes({ booth, manifest, contest, codes, labelled }: CodesProps): JSX.Element {
  const chosen = optionsChosenIn(booth.state, contest);
  function label(slot: number): JSX.Element | string {
    if (!labelled) return words.nthCode({ nth: slot + 1 });
    const option = chosen.at(slot);
    return option ? (
      <OptionName manifest={manifest} option={option} />
    ) : (
      <i>{words.nthFiller({ nth: slot - chosen.length + 1 })}</i>
    );
  }
  return (
    <section class="card">
      <h2>
        <Translated manifest={manifest} text={contest.title} />
      </h2>
      <dl class="codes">
        {codes.map((code, slot) => (
          <div key={slot}>
            <dt>{label(slot)}</dt>
            <dd>
              <code>{code}</code>
            </dd>
          </div>
        ))}
      </dl>
      {labelled && <WithdrawnChoices booth={booth} manifest={manifest} contest={contest} />}
    </section>
  );
}

function ConfirmationCode({ booth, action }: Pick<ScreenProps, "booth"> & { action: string }): JSX.Element {
  return (
    <>
      {!hasNews(booth.state) && <ProblemAlert booth={booth} />}
      <CodeField
        booth={booth}
        code={booth.confirmationCode}
        label={words.confirmationLabel}
        hint={words.confirmationHint}
      />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={isBusy(booth.state)}>
          {isBusy(booth.state) ? words.casting : action}
        </button>
      </div>
    </>
  );
}

export const Confirmed = ({ booth, manifest }: ScreenProps): JSX.Element => (
  <Form onSubmit={booth.on({ type: "confirm" })}>
    <Heading>{words.confirmed}</Heading>
    {!booth.state.failure && <p>{words.confirmedDetail}</p>}
    <ConfirmationCode booth={booth} action={words.showFinalisation} />
    <ReceiptCard booth={booth} manifest={manifest} />
  </Form>
);

export function Codes({ booth, manifest, contests, screen }: BallotProps & { screen: ScreenOf<"codes"> }): JSX.Element {
  const { codes } = screen;
  const labelled = screen.work !== undefined;
  if (!codes) {
    const problem = booth.state.failure?.problem;
    return (
      <Form key="waiting" onSubmit={booth.on({ type: "fetch-codes" })}>
        <Heading>{words.ballotSent}</Heading>
        <VoteStatusNotice booth={booth} />
        <ProblemAlert booth={booth} />
        {screen.isBusy ? (
          <p role="status">{words.fetchingCodes}</p>
        ) : problem === "no-codes" || problem === "no-ticket" ? (
          <SignInAgain />
        ) : (
          <div class="actions">
            <button type="submit" class="main">
              {words.tryAgain}
            </button>
          </div>
        )}
      </Form>
    );
  }
  const advice = labelled ? words.compareDetail : words.compareAgain;
  return (
    <Form key="codes" onSubmit={booth.on({ type: "confirm" })}>
      <Heading>{words.compare}</Heading>
      <VoteStatusNotice booth={booth}>{voteStatusIn(booth.state)?.is === "none" && advice}</VoteStatusNotice>
      {hasNews(booth.state) && <ProblemAlert booth={booth} />}
      <News booth={booth} manifest={manifest} />
      {contests.map((contest, i) => (
        <ContestCodes
          key={contest.id}
          booth={booth}
          manifest={manifest}
          contest={contest}
          codes={codes[i]}
          labelled={labelled}
        />
      ))}
      <p class="warning">
        <strong>{words.ifWrong}</strong> {manifest.format !== 1 && words.newSheet}
      </p>
      <ConfirmationCode booth={booth} action={words.confirm} />
    </Form>
  );
}
