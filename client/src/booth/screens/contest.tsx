import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Translated } from "../../look/translated.js";
import type { SignedIn } from "../session/api.js";
import { words } from "../words.js";
import { OptionList } from "./option-list.js";
import { Alert, Form, Heading, type ScreenProps } from "./parts.js";

export function ContestScreen({
  booth,
  manifest,
  voter,
  at,
}: ScreenProps & { voter: SignedIn; at: number }): JSX.Element {
  const contest = voter.contests[at];
  const { min, max } = contest.choose;
  const chosen = booth.chosenIn(contest);
  const objection = useSignal<{ readonly tooFew: boolean } | undefined>(undefined);

  function toggle(option: string, wanted: boolean): boolean {
    const others = max === 1 ? [] : booth.chosenIn(contest).filter((id) => id !== option);
    const allowed = !wanted || others.length < max;
    objection.value = allowed ? undefined : { tooFew: false };
    if (allowed) booth.choose(contest, wanted ? [...others, option] : others);
    return allowed;
  }

  function submit(): void {
    if (chosen.length < min) objection.value = { tooFew: true };
    else booth.proceed(at);
  }

  return (
    <Form onSubmit={submit}>
      {at === 0 && voter.hasVoted && <p class="notice">{words.hasVoted}</p>}
      <p class="soft">{words.step(at + 1, voter.contests.length + 1)}</p>
      <fieldset aria-describedby="rule">
        <legend>
          <Heading>
            <Translated manifest={manifest} text={contest.title} />
          </Heading>
        </legend>
        {contest.description && (
          <p class="prose">
            <Translated manifest={manifest} text={contest.description} />
          </p>
        )}
        <p id="rule">{words.rule(min, max)}</p>
        <OptionList manifest={manifest} contest={contest} chosen={chosen} toggle={toggle} />
        {max === 1 && min === 0 && chosen.length > 0 && (
          <button type="button" class="plain" onClick={() => toggle(chosen[0], false)}>
            {words.clear}
          </button>
        )}
      </fieldset>
      <div class="dock">
        {objection.value?.tooFew && <Alert occurrence={objection.value}>{words.tooFew(min)}</Alert>}
        {/* Moving the focus here would lose the voter's place in a long list. */}
        {objection.value?.tooFew === false && (
          <p class="notice problem" role="alert">
            {words.tooMany(max)}
          </p>
        )}
        <div class="actions">
          <button type="submit" class="main">
            {words.next}
          </button>
          {at > 0 && (
            <button
              type="button"
              class="plain"
              onClick={() => {
                booth.go(at - 1);
              }}
            >
              {words.back}
            </button>
          )}
          <span class="count" role="status">
            {words.chosen(chosen.length, max)}
          </span>
        </div>
      </div>
    </Form>
  );
}
