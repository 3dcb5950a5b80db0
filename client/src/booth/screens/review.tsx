import type { JSX } from "preact";
import type { Contest } from "@ostrakon/protocol";
import { translate, Translated } from "../../look/translated.js";
import type { SignedIn } from "../session/api.js";
import { words } from "../words.js";
import { Form, Heading, OptionName, ProblemAlert, Tracker, type ScreenProps } from "./parts.js";

function Summary({ booth, manifest, contest, at }: ScreenProps & { contest: Contest; at: number }): JSX.Element {
  const chosen = contest.options.filter(({ id }) => booth.chosenIn(contest).includes(id));
  return (
    <section class="card">
      <header>
        <h2>
          <Translated manifest={manifest} text={contest.title} />
        </h2>
        <button
          type="button"
          class="plain"
          disabled={booth.busy.value}
          onClick={() => {
            booth.go(at);
          }}
        >
          {words.change}
          <span class="unseen">: {translate(manifest, contest.title)}</span>
        </button>
      </header>
      {chosen.length === 0 ? (
        <p class="soft">{words.blank}</p>
      ) : (
        <ul>
          {chosen.map((option) => (
            <li key={option.id}>
              <OptionName manifest={manifest} option={option} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}

export function Review({ booth, manifest, voter }: ScreenProps & { voter: SignedIn }): JSX.Element {
  const steps = voter.contests.length + 1;
  const sealed = booth.sealed.value;
  return (
    <Form onSubmit={() => booth.cast()}>
      <p class="soft">{words.step(steps, steps)}</p>
      <Heading>{words.review}</Heading>
      <p>
        {words.notCastYet} {voter.hasVoted && words.hasVoted} {manifest.codeService && words.onlyOnce}
      </p>
      {voter.contests.map((contest, at) => (
        <Summary key={contest.id} booth={booth} manifest={manifest} contest={contest} at={at} />
      ))}
      <ProblemAlert booth={booth} />
      <div class="actions">
        <button type="submit" class="main" aria-disabled={booth.busy.value}>
          {booth.busy.value ? words.casting : manifest.codeService ? words.send : words.cast}
        </button>
      </div>
      {sealed ? (
        <p class="soft">
          {words.tracker}: <Tracker tracker={sealed.tracker} />
        </p>
      ) : (
        <label class="soft">
          {words.preparing}
          <progress value={booth.progress.value} />
        </label>
      )}
    </Form>
  );
}
