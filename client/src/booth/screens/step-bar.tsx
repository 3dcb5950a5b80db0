import type { JSX } from "preact";
import type { Contest } from "@ostrakon/protocol";
import { words } from "../words.js";

/** Each contest is a step, and so is the review. The bar is never full, since that would say that the vote is cast. */
export function StepBar({ step, contests }: { step: number; contests: readonly Contest[] }): JSX.Element {
  const steps = contests.length + 1;
  return (
    <p class="steps">
      {words.step({ step, steps })}
      <span class="track">
        <span style={{ inlineSize: `${(100 * (step - 0.5)) / steps}%` }} />
      </span>
    </p>
  );
}
