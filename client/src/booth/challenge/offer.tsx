/** The part of a challenge that every voter loads: the button on the review. */
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Booth } from "../booth.js";
import type { Sealed } from "../session/api.js";
import { words } from "../words.js";
import type { ChallengeProps, ChallengeScreen } from "./screen.js";

const screen = signal<typeof ChallengeScreen | undefined>(undefined);

async function challenge(booth: Booth, tracker: string): Promise<void> {
  // Load the screen before the ballot is discarded, so that a lost connection costs the voter nothing.
  const loaded = await import("./screen.js").catch(() => undefined);
  await loaded?.followLanguage();
  screen.value = loaded?.ChallengeScreen;
  booth.dispatch(loaded ? { type: "challenge", tracker } : { type: "fail", failure: { problem: "unreachable" } });
}

/** The hint is not folded away: unfolding it would warn a cheating booth before the voter has noted the tracker. */
export function ChallengeOffer({ booth, sealed }: { booth: Booth; sealed?: Sealed }): JSX.Element | null {
  if (!sealed?.challengeable) return null;
  return (
    <>
      <p id="challenge-hint" class="soft">
        {words.challengeHint}
      </p>
      <p>
        <button type="button" aria-describedby="challenge-hint" onClick={() => void challenge(booth, sealed.tracker)}>
          {words.challenge}
        </button>
      </p>
    </>
  );
}

export function Challenge(props: ChallengeProps): JSX.Element | undefined {
  const Screen = screen.value;
  return Screen && <Screen {...props} />;
}
