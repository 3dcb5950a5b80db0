import type { JSX } from "preact";
import type { Contest } from "@ostrakon/protocol";
import { OptionName } from "../../ui/options.js";
import { fillSlot, SLOT } from "../../ui/slot.js";
import { Translated } from "../../ui/translated.js";
import { withdrawnFrom } from "../news.js";
import { chosenIn } from "../state.js";
import { formatTime, words } from "../words.js";
import type { ScreenProps } from "./props.js";

/** The office's withdrawals and notices. Before the sign-in, those of every contest. */
export function News({ booth: { state }, manifest }: ScreenProps): JSX.Element | null {
  const withdrawals = (state.contests ?? manifest.contests).flatMap((contest) =>
    withdrawnFrom(state, contest).map((option) => (
      <p key={`${contest.id} ${option.id}`}>
        <small>
          <Translated manifest={manifest} text={contest.title} />
        </small>
        {fillSlot(words.hasWithdrawn({ option: SLOT }), <OptionName manifest={manifest} option={option} />)}
      </p>
    )),
  );
  const notices = (state.overview?.news.notices ?? []).map(({ time, text }, i) => (
    <p key={i} class="prose">
      <small>{formatTime(time, manifest.timezone)}</small>
      <Translated manifest={manifest} text={text} />
    </p>
  ));
  if (withdrawals.length + notices.length === 0) return null;
  return (
    <section class="notice news screen-only">
      <h2>{words.news}</h2>
      {withdrawals}
      {notices}
    </section>
  );
}

interface WithdrawnChoicesProps extends ScreenProps {
  readonly contest: Contest;
  readonly warn?: (params: { option: string }) => string;
}

/** Stands under the voter's choices in one contest. */
export function WithdrawnChoices({ booth: { state }, manifest, contest, warn }: WithdrawnChoicesProps): JSX.Element {
  const chosen = withdrawnFrom(state, contest).filter(({ id }) => chosenIn(state, contest).includes(id));
  return (
    <>
      {chosen.map((option) => (
        <div key={option.id} class="notice withdrawn">
          {fillSlot(
            (warn ?? words.choseWithdrawn)({ option: SLOT }),
            <OptionName manifest={manifest} option={option} />,
          )}
        </div>
      ))}
    </>
  );
}
